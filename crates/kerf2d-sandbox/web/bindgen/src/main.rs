//! Writes wasm-bindgen's glue for the sandbox, so that nobody has to install the matching version of its command.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, input, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: kerf2d-sandbox-bindgen INPUT FOLDER");
    };
    Bindgen::new()
        .input_path(input)
        .out_name("sandbox")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
