//! `wasm-bindgen --target web INPUT --out-dir FOLDER`, without installing it, and with [`rewrite`].
//!
//! The command's version must match the library's exactly. Here one lock file chooses both.

mod rewrite;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, input, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: kerf2d-js-bindgen INPUT FOLDER");
    };
    let mut output = Bindgen::new()
        .input_path(input)
        .out_name("kerf2d")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    rewrite::rewrite_calls(output.wasm_mut());
    output.emit(folder)
}
