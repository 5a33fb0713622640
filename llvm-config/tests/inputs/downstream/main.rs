unsafe extern "C" {
    safe fn countCarriedKinds() -> usize;
}

fn main() {
    println!("shim: {} carried kind", countCarriedKinds());
    let arguments = ["-load", env!("PLUGIN"), "-mtriple=x86_64", "-filetype=null", "bump.ll"];
    assert!(std::process::Command::new(env!("LLC")).args(arguments).status().unwrap().success());
}
