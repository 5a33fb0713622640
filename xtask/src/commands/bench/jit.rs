//! `cargo xtask bench jit`: the memory of a JIT that compiles and removes one module for long.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::host::Host;
use crate::install::Install;
use crate::pipeline::Plan;

const ROUNDS: &str = "10000";
const MOST_PERCENT_MORE: f64 = 10.0;

const MODULE: &str = r#"
define i64 @sum(ptr %values, i64 %count, ptr %report) {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
  %place = getelementptr i64, ptr %values, i64 %index
  %value = load i64, ptr %place
  %more = add i64 %sum, %value
  call void %report(i64 %more)
  %next = add i64 %index, 1
  %done = icmp eq i64 %next, %count
  br i1 %done, label %exit, label %loop, !llvm.loop !0
exit:
  ret i64 %more
}
!0 = distinct !{!0, !1}
"#;
const PLAIN_LOOP: &str = r#"!1 = !{!"llvm.loop.mustprogress"}"#;
const TAGGED_LOOP: &str = r#"!1 = !{!"llvm.loop.tag", !"ir.id", !{i64 1}}"#;

pub fn run(plan: &Plan, install: &Install, jobs: usize) -> Result<()> {
    let (shell, folder) = (Shell::new()?, tempfile::tempdir()?);
    shell.change_dir(folder.path());
    shell.write_file("Loop.cpp", include_str!("../../../jit-loop/Loop.cpp"))?;
    let (compiler, prefix) = (Host::find(&plan.pin, &plan.config)?.compiler, &install.prefix);
    let (config, opt) = (install.tool("llvm-config"), install.tool("opt"));
    let libraries = cmd!(shell, "{config} --libs --system-libs orcjit irreader native").read()?;
    let libraries = libraries.split_whitespace();
    cmd!(shell, "{compiler} -std=c++17 -fno-rtti -I{prefix}/include Loop.cpp -o loop")
        .args([format!("-L{}/lib", prefix.display()), format!("-B{}/bin", prefix.display())])
        .args(libraries.chain(["-fuse-ld=lld"]))
        .quiet()
        .run()?;
    for (file, passes, of_loop) in
        [("plain.bc", "verify", PLAIN_LOOP), ("tagged.bc", "assign-ids", TAGGED_LOOP)]
    {
        let module = [MODULE, of_loop].concat();
        cmd!(shell, "{opt} -passes={passes} -o {file}").stdin(module).quiet().run()?;
    }

    let used = super::in_parallel(&["plain.bc", "tagged.bc"], jobs, |it| bytes(folder.path(), it));
    let used = used.into_iter().collect::<Result<Vec<_>>>()?;
    println!("After {ROUNDS} compiles  untagged    tagged");
    let mut worst = 0.0_f64;
    for (index, name) in ["heap in use", "peak resident"].into_iter().enumerate() {
        let [plain, tagged] = [0, 1].map(|run| used[run][index] / f64::from(1 << 20));
        let more = 100.0 * (tagged / plain - 1.0);
        println!("{name:20} {plain:5.1} MiB {tagged:5.1} MiB {more:+5.1}%");
        worst = worst.max(more);
    }
    ensure!(worst <= MOST_PERCENT_MORE, "tags take over {MOST_PERCENT_MORE}% more memory");
    Ok(())
}

fn bytes(folder: &Path, file: &str) -> Result<[f64; 2]> {
    let printed = duct::cmd!(folder.join("loop"), folder.join(file), ROUNDS).read()?;
    let (heap, resident) = printed.split_once(' ').context("the loop printed no two numbers")?;
    Ok([heap.parse()?, resident.parse()?])
}
