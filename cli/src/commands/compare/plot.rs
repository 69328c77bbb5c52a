//! `--plot`: the picture in the format that its file's name asks for.

use std::path::Path;

use slidewise_search::frontend::OutputFile;

use crate::output::file;
use crate::process::error::Error;

/// Checks the name, and that the file can be written. A name without an extension, such as
/// `/dev/stdout`, gets SVG.
pub(super) fn prepare(path: &Path) -> Result<OutputFile, Error> {
    match file::extension(path).as_str() {
        "png" if !cfg!(feature = "png") => Err(Error::invalid(
            "this build writes no PNG: name an .svg file, or add `--features png` to the \
             `cargo install` command",
        )),
        "" | "svg" | "png" => file::prepare(path),
        other => Err(Error::invalid(format!(
            "--plot writes .svg or .png, not .{other}; --report writes a web page"
        ))),
    }
}

pub(super) fn write(file: &OutputFile, svg: &str) -> Result<(), Error> {
    #[cfg(feature = "png")]
    if file::extension(file.path()) == "png" {
        let png = png(svg).map_err(|error| Error::invalid(format!("--plot: {error}")))?;
        return file.write(&png).map_err(Error::file("write", file.path()));
    }
    file::write(file, svg)
}

/// The font is built in, so the picture is the same on a machine that has none.
#[cfg(feature = "png")]
fn png(svg: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    use resvg::{tiny_skia, usvg};

    /// Pixels for each unit of the SVG, which makes 300 dpi across a page.
    const SCALE: f32 = 2.0;
    let mut options = usvg::Options::default();
    let font = usvg::fontdb::Source::Binary(std::sync::Arc::new(dejavu::sans::regular()));
    options.fontdb_mut().load_font_source(font);
    let tree = usvg::Tree::from_str(svg, &options)?;
    let pixels = |length: f32| (SCALE * length).ceil() as u32;
    let (width, height) = (pixels(tree.size().width()), pixels(tree.size().height()));
    let mut pixmap = tiny_skia::Pixmap::new(width, height).ok_or("the picture is too large")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}
