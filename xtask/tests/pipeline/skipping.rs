//! Tells `cargo xtask test` that the running test cannot be run on this machine.

use std::io::Write;

/// Under plain `cargo test` this fails the test, which would otherwise count as passed.
pub fn skip(needs: &str) {
    let Some(list) = std::env::var_os("THROUGHLINE_SKIPS") else {
        panic!("this test needs {needs}; only `cargo xtask test` can skip it");
    };
    let line = format!("{}: {needs}\n", std::thread::current().name().unwrap());
    let mut list = fs_err::OpenOptions::new().append(true).open(list).unwrap();
    list.write_all(line.as_bytes()).unwrap();
}

/// If so, the test is skipped, and must return.
pub fn lacks(programs: &[&str]) -> bool {
    let missing = Vec::from_iter(programs.iter().copied().filter(|it| which::which(it).is_err()));
    if !missing.is_empty() {
        skip(&missing.join(", "));
    }
    !missing.is_empty()
}
