use throughline_config::{Component, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The release that llvm-sys 221 declares, with the look-up in a JIT.
    let llvm = Search::new().api_version(3).llvm_version("22.1".parse()?).find()?;
    llvm.link(&[Component::ORC_JIT, Component::IR_READER, Component::target("X86")])?;
    Ok(())
}
