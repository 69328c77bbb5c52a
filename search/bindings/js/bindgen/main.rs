//! Writes the JavaScript glue of a WebAssembly module, as `wasm-bindgen --target web` does. That
//! command takes minutes to build, most of them for a test runner and its web server.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, directory] = &arguments[..] else {
        return Err("usage: slidewise-bindgen MODULE DIRECTORY".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.input_path(module).out_name("slidewise").generate(directory)?)
}
