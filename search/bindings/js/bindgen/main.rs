//! Writes the JavaScript glue of a WebAssembly module, as `wasm-bindgen --target web` does. That
//! command takes minutes to build, most of them for a test runner and its web server.
//!
//! It also makes every panic trap at once. This target has no standard error, so a panic would only
//! format a message that nobody can read, and then trap.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

/// The beginnings of the names of the standard library's functions that do nothing but panic.
const PANICS: [&str; 12] = [
    "alloc::raw_vec::capacity_overflow",
    "core::cell::panic_already",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::panicking::assert_failed",
    "core::panicking::panic",
    "core::result::unwrap_failed",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::index::slice_index_fail",
    "core::slice::sort::shared::smallsort::panic_on_ord_violation",
    "core::str::slice_error_fail",
    "std::thread::local::panic_access_error",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, directory] = &arguments[..] else {
        return Err("usage: slidewise-bindgen MODULE DIRECTORY".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.input_path(module).out_name("slidewise").generate_output()?;
    for function in output.wasm_mut().funcs.iter_mut() {
        let path = without_hashes(function.name.as_deref().unwrap_or_default());
        if PANICS.iter().any(|panic| path.starts_with(panic)) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(output.emit(directory)?)
}

/// Turns `core[2c4f]::option` into `core::option`.
fn without_hashes(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}
