use std::path::Path;

use throughline_config::{Component, compile_plugin, compile_shim};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let llvm = throughline_config::find()?;
    let plugin = Path::new(&std::env::var("OUT_DIR")?).join("my plugin.so");
    compile_plugin(llvm.cxx_build().file("plugin.cpp"), &plugin)?;
    compile_shim(llvm.cxx_build().file("shim.cpp"), "shim")?;
    llvm.link(&[Component::CORE])?;
    println!("cargo::rustc-env=PLUGIN={}", plugin.display());
    println!("cargo::rustc-env=LLC={}", llvm.tool("llc").display());
    Ok(())
}
