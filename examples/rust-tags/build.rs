use throughline_config::{Component, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The release that llvm-sys 221 declares.
    let llvm = Search::new().llvm_version("22.1".parse()?).find()?;
    llvm.link(&[Component::CORE, Component::ANALYSIS, Component::target("X86")])?;
    Ok(())
}
