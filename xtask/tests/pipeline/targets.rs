use crate::checkout::{Checkout, assert_has};

#[test]
fn an_added_target_compiles_only_its_own_files_and_only_once() {
    let checkout = Checkout::new();
    checkout.write("throughline.toml", "profiles.dev.defines.TINY = true");
    let build = |flags: &[&str]| {
        checkout.run(&[&["build-llvm"], flags].concat()).ok();
        checkout.last_log().matches("Building CXX").count()
    };
    assert!(build(&[]) > 1);
    checkout.compiled();
    assert_eq!(build(&["--target", "Toy"]), 1);
    assert_has(&checkout.last_log(), "Toy.cpp");
    assert_eq!(checkout.objects("Toy", &["--target", "Toy"]), ["Toy.cpp.o"]);

    // A define makes another install, for which CMake runs again.
    assert_eq!(build(&["-D", "VENDOR=away"]), 0);
    assert!(!checkout.prefix().join("lib/libToy.a").exists());
    assert_eq!(build(&["-D", "VENDOR=back", "--target", "Toy"]), 0);
    assert!(checkout.compiled().is_empty());
    assert_eq!(checkout.names_in("cache/work").len(), 1);
}
