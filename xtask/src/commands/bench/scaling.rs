//! `cargo xtask bench scaling`: the inputs on which the cost of tags could go quadratic.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use anyhow::Result;

use super::mark::{self, Carrier, Marker};
use super::usage::Usage;
use crate::install::Install;

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// Chains of work over a few addresses, so that folds and CSE keep meeting the same nodes.
/// One long chain would make LLVM's two-address pass quadratic, which hides the cost of tags.
fn long_block(instructions: usize) -> String {
    let steps = instructions / 4;
    let body = repeat(steps, |i| {
        let (slot, next) = (i % 64, i + 1);
        let last = if slot == 0 { 0 } else { i };
        format!(
            "  %a{i} = getelementptr i32, ptr %p, i64 {slot}\n  %l{i} = load volatile i32, ptr %a{i}\n  \
             %v{next} = xor i32 %v{last}, %l{i}\n  store volatile i32 %v{next}, ptr %p\n"
        )
    });
    format!("define i32 @f(ptr %p, i32 %v0) {{\n{body}  ret i32 %v{steps}\n}}\n")
}

fn switch(cases: usize, block: impl Fn(usize) -> String) -> String {
    let labels = repeat(cases, |i| format!("    i32 {}, label %c{i}\n", i * 3));
    let blocks = repeat(cases, |i| format!("c{i}:\n{}  br label %end\n", block(i)));
    format!(
        "declare void @g(ptr)\ndefine void @f(ptr %p, i32 %v) {{\n  switch i32 %v, label %end [\n\
         {labels}  ]\n{blocks}end:\n  store volatile i32 0, ptr %p\n  ret void\n}}\n"
    )
}

/// Functions of 20 stores, in which each store has the next of the kinds.
fn many_kinds(kinds: usize, functions: usize) -> String {
    let function = |f: usize| {
        let store =
            |i| format!("  store volatile i32 {i}, ptr %p, !k{} !0\n", (f * 20 + i) % kinds);
        format!("define void @f{f}(ptr %p) {{\n{}  ret void\n}}\n", repeat(20, store))
    };
    repeat(functions, function) + "!0 = !{}\n"
}

fn print_row(name: &str, plain: &Usage, tagged: &Usage) {
    let (time, memory) = (tagged.seconds / plain.seconds, tagged.bytes as f64 / plain.bytes as f64);
    let (seconds, mebibytes) = (plain.seconds, plain.bytes >> 20);
    println!("{name:32} {seconds:7.2} s {time:5.2}x {mebibytes:5} MiB {memory:5.2}x");
}

fn cost(install: &Install, flags: &[&str], module: &str) -> Result<Usage> {
    let mut input = tempfile::tempfile()?;
    input.write_all(module.as_bytes())?;
    Usage::least(|| {
        input.rewind()?;
        let mut llc = Command::new(install.tool("llc"));
        llc.args(["-mtriple=x86_64", "-O2", "-filetype=obj"]).args(flags);
        llc.stdin(input.try_clone()?).stdout(Stdio::null());
        Ok(llc)
    })
}

pub fn run(install: &Install, marker: &Marker) -> Result<()> {
    let store = |i: usize| format!("  store volatile i32 {i}, ptr %p\n");
    let tail =
        "  call void @g(ptr %p)\n  store volatile i8 1, ptr %p\n  store volatile i8 2, ptr %p\n";
    let cases = [
        ("a block of 100,000 instructions", long_block(100_000)),
        ("a switch of 10,000 cases", switch(10_000, store)),
        ("10,000 merged tails", switch(10_000, |i| store(i) + tail)),
    ];
    println!("{:32} {:>9} {:>6} {:>9} {:>6}", "", "untagged", "time", "untagged", "memory");
    let carry = format!("-carry-metadata={}", mark::KIND);
    for (name, module) in cases {
        let plain = cost(install, &[], &module)?;
        let tagged = cost(install, &[&carry], &marker.mark(&module, Carrier::Tags)?.text)?;
        print_row(name, &plain, &tagged);
    }

    let kinds = 4000;
    let module = many_kinds(kinds, 1000);
    let carry = format!("-carry-metadata=k0{}", repeat(kinds - 1, |i| format!(",k{}", i + 1)));
    print_row("4,000 kinds", &cost(install, &[], &module)?, &cost(install, &[&carry], &module)?);
    Ok(())
}
