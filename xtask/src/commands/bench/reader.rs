//! `cargo xtask bench reader`: `llvm-tags` on a million records.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::mark::{self, Carrier, Marker};
use super::usage::Usage;
use crate::install::Install;

const FUNCTIONS: usize = 100;
const STORES: usize = 99;
/// Linking one object many times costs far less than compiling a million instructions.
const COPIES: usize = 100;
const RECORDS: usize = COPIES * FUNCTIONS * (STORES + 1);
const LOOKUPS: usize = 100_000;

pub fn run(install: &Install, marker: &Marker) -> Result<()> {
    let body = "  store volatile i32 0, ptr %p\n".repeat(STORES);
    let function = |i| format!("define internal void @f{i}(ptr %p) {{\n{body}  ret void\n}}\n");
    let module = marker.mark(&String::from_iter((0..FUNCTIONS).map(function)), Carrier::Tags)?.text;

    let (shell, folder) = (Shell::new()?, tempfile::tempdir()?);
    shell.change_dir(folder.path());
    let [llc, linker, reader] = ["llc", "ld.lld", "llvm-tags"].map(|name| install.tool(name));
    let kind = mark::KIND;
    cmd!(shell, "{llc} -mtriple=x86_64-linux -carry-metadata={kind} -filetype=obj -o one.o")
        .stdin(module)
        .quiet()
        .run()?;
    let copies = ["one.o"; COPIES];
    cmd!(shell, "{linker} -shared {copies...} -o all.so").quiet().run()?;
    let lines = cmd!(shell, "{reader} dump all.so").read()?.lines().count();
    ensure!(lines == RECORDS + 1, "the dump has {lines} lines");

    let mut places = tempfile::tempfile()?;
    let offsets = (0..LOOKUPS).map(|i| format!("{:x}\n", i * 7919 % (RECORDS * 6)));
    places.write_all(String::from_iter(offsets).as_bytes())?;
    println!("{RECORDS} records; lookup asks for {LOOKUPS} file offsets");
    for words in [&["dump"][..], &["dump", "--json"], &["lookup", "--file-offset"]] {
        let used = Usage::least(|| {
            places.rewind()?;
            let mut command = Command::new(&reader);
            command.args(words).arg(folder.path().join("all.so"));
            command.stdin(places.try_clone()?).stdout(Stdio::null());
            Ok(command)
        })?;
        println!("{:22} {:5.2} s {:4} MiB", words.join(" "), used.seconds, used.bytes >> 20);
    }
    Ok(())
}
