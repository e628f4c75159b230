//! `bindgen MODULE FOLDER` writes the module as a browser loads it, and the JavaScript that binds it.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    wasm_bindgen_cli_support::Bindgen::new()
        .web(true)?
        .input_path(module)
        .omit_default_module_path(true)
        .remove_name_section(std::env::var_os("SAND_BINGO_KEEP_NAMES").is_none())
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
