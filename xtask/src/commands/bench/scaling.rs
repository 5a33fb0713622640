//! `cargo xtask bench scaling`: the inputs on which the cost of tags could go quadratic.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;

use super::Run;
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

fn function(body: &str) -> String {
    format!("define void @f(ptr %p0, i64 %x) {{\n{body}  ret void\n}}\n")
}

/// Each address is folded from all those before it.
fn pointer_chain(steps: usize) -> String {
    function(&repeat(steps, |i| {
        let next = i + 1;
        format!("  %p{next} = getelementptr i64, ptr %p{i}, i64 1\n  store i64 %x, ptr %p{next}\n")
    }))
}

fn zeros(stores: usize) -> String {
    function(&repeat(stores, |i| {
        format!("  %a{i} = getelementptr i32, ptr %p0, i64 {i}\n  store i32 0, ptr %a{i}\n")
    }))
}

fn loops(count: usize) -> String {
    let body = repeat(count, |i| {
        format!(
            "  br label %before{i}\nbefore{i}:\n  br label %loop{i}\nloop{i}:\n  \
             %i{i} = phi i64 [0, %before{i}], [%n{i}, %loop{i}]\n  \
             store volatile i64 %i{i}, ptr %p0\n  %n{i} = add i64 %i{i}, 1\n  \
             %c{i} = icmp slt i64 %n{i}, %x\n  br i1 %c{i}, label %loop{i}, label %after{i}\nafter{i}:\n"
        )
    });
    function(&body)
}

fn print_row(name: &str, plain: &Usage, tagged: &Usage) {
    let (time, memory) = (tagged.seconds / plain.seconds, tagged.bytes as f64 / plain.bytes as f64);
    let (seconds, mebibytes) = (plain.seconds, plain.bytes >> 20);
    println!("{name:32} {seconds:7.2} s {time:5.2}x {mebibytes:5} MiB {memory:5.2}x");
}

fn cost_of(tool: &Path, flags: &[&str], module: &[u8]) -> Result<Usage> {
    let mut input = tempfile::tempfile()?;
    input.write_all(module)?;
    Usage::least(|| {
        input.rewind()?;
        let mut command = Command::new(tool);
        command.args(["-mtriple=x86_64", "-O2"]).args(flags);
        command.stdin(input.try_clone()?).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(command)
    })
}

fn cost(install: &Install, flags: &[&str], module: &str) -> Result<Usage> {
    cost_of(&install.tool("llc"), &[&["-filetype=obj"], flags].concat(), module.as_bytes())
}

/// The time of opt and llc together, and the memory of the larger.
fn cost_through_opt(install: &Install, flags: &[&str], module: &str) -> Result<Usage> {
    let opt = install.tool("opt");
    let all_flags = [&["-mtriple=x86_64", "-O2", "-S"], flags].concat();
    let optimized = Run::of(&opt, &all_flags, module.as_bytes())?.text()?;
    let first = cost_of(&opt, flags, module.as_bytes())?;
    let second = cost(install, flags, &optimized)?;
    Ok(Usage { seconds: first.seconds + second.seconds, bytes: first.bytes.max(second.bytes) })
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

    let through_opt = [
        ("opt: a chain of 15,000 stores", pointer_chain(15_000), "-carry-section=file"),
        ("opt: 50,000 stores of zero", zeros(50_000), "-carry-section=file"),
        ("opt: the audit of 1,000 loops", loops(1_000), "-carry-audit=strict"),
    ];
    for (name, module, flag) in through_opt {
        let plain = cost_through_opt(install, &[], &module)?;
        let marked = marker.mark(&module, Carrier::Tags)?.text;
        print_row(name, &plain, &cost_through_opt(install, &[&carry, flag], &marked)?);
    }

    let kinds = 4000;
    let module = many_kinds(kinds, 1000);
    let carry = format!("-carry-metadata=k0{}", repeat(kinds - 1, |i| format!(",k{}", i + 1)));
    print_row("4,000 kinds", &cost(install, &[], &module)?, &cost(install, &[&carry], &module)?);
    Ok(())
}
