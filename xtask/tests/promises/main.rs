//! Checks the five promises on seeded random programs, with the installed opt and llc.

mod program;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::LazyLock;

use program::{Program, Work};
use regex::Regex;

const SEEDS: std::ops::Range<u64> = 0..3;
const FUNCTIONS: usize = 12;
const CARRY: &str = "-carry-metadata=plain,claim:all";

static TOOLS: LazyLock<PathBuf> = LazyLock::new(|| {
    let ask = || duct::cmd!(env!("CARGO_BIN_EXE_xtask"), "prefix").read().unwrap();
    PathBuf::from(std::env::var("THROUGHLINE_PREFIX").unwrap_or_else(|_| ask())).join("bin")
});

struct Instruction {
    text: String,
    plain: BTreeSet<usize>,
    claims: BTreeSet<usize>,
}

/// Runs llc, after opt if the first flag is a pipeline.
fn compile(flags: &[&str], more: &[&str], module: &str) -> String {
    if !flags[0].starts_with("-passes=") {
        return run("llc", &[flags, more].concat(), module);
    }
    let carry = more.iter().copied().filter(|flag| flag.starts_with("-carry-"));
    let opt_flags = Vec::from_iter(carry.chain([flags[0], flags[1], "-S"]));
    compile(&flags[1..], more, &run("opt", &opt_flags, module))
}

fn run(tool: &str, flags: &[&str], module: &str) -> String {
    let command = duct::cmd(TOOLS.join(tool), flags).stdin_bytes(module);
    let done = command.stdout_capture().stderr_capture().unchecked().run().unwrap();
    assert!(done.status.success(), "{}\n{module}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn final_instructions(flags: &[&str], carry: &str, module: &str) -> Vec<Instruction> {
    let mir = compile(flags, &[carry, "-stop-after=stack-frame-layout"], module);
    let node = Regex::new(r#"(!\d+) = !\{!"step(\d+)"\}"#).unwrap();
    let steps: HashMap<&str, usize> = node
        .captures_iter(&mir)
        .map(|c| c.extract().1)
        .map(|[n, s]| (n, s.parse().unwrap()))
        .collect();
    let (list, tag) =
        (Regex::new(r",? tags\(.*?\)").unwrap(), Regex::new(r#""(\w+)" (!\d+)"#).unwrap());
    let bodies = mir.split("\nbody:").skip(1).map(|rest| rest.split("\n...").next().unwrap());
    let parse = |line: &str| {
        let of = |kind| {
            tag.captures_iter(line).filter(|c| &c[1] == kind).map(|c| steps[&c[2]]).collect()
        };
        Instruction {
            text: list.replace(line, "").into_owned(),
            plain: of("plain"),
            claims: of("claim"),
        }
    };
    bodies.flat_map(str::lines).map(parse).collect()
}

/// The steps whose own work an instruction visibly does.
fn visible_steps(program: &Program, text: &str) -> BTreeSet<usize> {
    static SYMBOL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:from|into|CALL\w+|TAILJMP\w+) @s(\d+)").unwrap());
    let mut steps: BTreeSet<usize> =
        SYMBOL.captures_iter(text).map(|c| c[1].parse().unwrap()).collect();
    // A constant alone belongs to no instruction.
    if !text.contains(" MOV") {
        steps.extend((0..program.steps.len()).filter(|&step| {
            program.steps[step].work == Work::Immediate
                && text.contains(&format!(" {}", program::immediate(step)))
        }));
    }
    steps
}

fn tags_follow_the_work(program: &Program, code: &[Instruction]) {
    for Instruction { text, plain, .. } in code {
        let visible = visible_steps(program, text);
        assert!(visible.is_subset(plain), "{text} has only {plain:?}");
        let has_effect =
            |step: &&usize| matches!(program.steps[**step].work, Work::Store | Work::Call);
        if visible.iter().any(|step| has_effect(&step)) {
            let mut strays = plain.difference(&visible).filter(has_effect);
            assert_eq!(strays.next(), None, "on {text}");
        }
    }
}

fn check(flags: &[&str]) {
    for seed in SEEDS {
        println!("seed {seed}");
        let program = Program::generate(seed, FUNCTIONS);
        let mut rng = fastrand::Rng::with_seed(seed);
        let few: BTreeSet<usize> =
            (0..program.steps.len()).filter(|_| rng.usize(..4) == 0).collect();
        let all_tagged = program.text(|_| vec!["plain"]);
        let few_tagged =
            program.text(|step| if few.contains(&step) { vec!["plain", "claim"] } else { vec![] });

        let untagged = compile(flags, &[], &program.text(|_| vec![]));
        for module in [&all_tagged, &few_tagged] {
            let audited = compile(
                flags,
                &[CARRY, "-carry-audit=strict", "-carry-section=none", "-verify-machineinstrs"],
                module,
            );
            assert!(audited == untagged, "tags changed the code");
            let explained = [
                "-carry-metadata=plain:inline:value",
                "-carry-reasons",
                "-carry-audit=strict",
                "-carry-section=none",
            ];
            assert!(compile(flags, &explained, module) == untagged, "reasons changed the code");
        }

        let (with_all, with_few) = (
            final_instructions(flags, CARRY, &all_tagged),
            final_instructions(flags, CARRY, &few_tagged),
        );
        assert!(with_all.iter().any(|instruction| !instruction.plain.is_empty()));
        tags_follow_the_work(&program, &with_all);
        // With no `all` kind, untagged code is not tracked during selection.
        let rare: BTreeSet<usize> = few.iter().copied().step_by(3).collect();
        let rarely_tagged =
            program.text(|step| if rare.contains(&step) { vec!["plain"] } else { vec![] });
        let with_rare = final_instructions(flags, "-carry-metadata=plain", &rarely_tagged);
        assert_eq!(with_all.len(), with_rare.len());
        for (all, some) in with_all.iter().zip(&with_rare) {
            assert_eq!(&all.plain & &rare, some.plain, "other tags moved those of {}", all.text);
        }
        for (all, some) in with_all.iter().zip(&with_few) {
            assert_eq!(all.text, some.text);
            assert_eq!(&all.plain & &few, some.plain, "other tags moved those of {}", all.text);
            assert!(some.claims.is_subset(&some.plain), "{}", all.text);
            let mut accesses = visible_steps(&program, &all.text);
            accesses.retain(|step| program.steps[*step].work != Work::Immediate);
            if accesses.len() == 1 {
                assert!((&accesses & &few).is_subset(&some.claims), "{} lost its claim", all.text);
            }
        }
    }
}

/// Each instruction gets a line and a variable, and the objects must be equal to the byte.
#[test]
fn tags_do_not_change_debug_info() {
    for seed in SEEDS {
        let program = Program::generate(seed, FUNCTIONS);
        let object = |level: &str, kinds: &dyn Fn(usize) -> Vec<&'static str>, carry: &[&str]| {
            let module = run("opt", &["-passes=debugify", "-S"], &program.text(kinds));
            let flags = [&["-mtriple=x86_64-linux", level], carry].concat();
            let optimized = run("opt", &[&flags[..], &["-S"]].concat(), &module);
            let flags = [&flags[..], &["-filetype=obj", "-carry-section=none"]].concat();
            let llc = duct::cmd(TOOLS.join("llc"), flags).stdin_bytes(optimized);
            llc.stdout_capture().run().unwrap().stdout
        };
        for level in ["-O0", "-O2"] {
            let untagged = object(level, &|_| vec![], &[]);
            assert!(untagged.windows(11).any(|name| name == b".debug_line"));
            let tagged =
                object(level, &|step| ["plain", "claim"][..1 + step % 2].to_vec(), &[CARRY]);
            assert!(tagged == untagged, "seed {seed} at {level}");
        }
    }
}

macro_rules! configurations {
    ($($name:ident: $flags:literal,)*) => {
        $(#[test]
        fn $name() {
            check(&Vec::from_iter($flags.split(' ')));
        })*
    };
}

configurations! {
    promises_hold_at_o0: "-mtriple=x86_64 -O0",
    promises_hold_at_o1: "-mtriple=x86_64 -O1",
    promises_hold_at_o2: "-mtriple=x86_64 -O2",
    promises_hold_at_o3: "-mtriple=x86_64 -O3 -mcpu=skylake",
    promises_hold_through_opt_at_o1: "-passes=default<O1> -mtriple=x86_64 -O1",
    promises_hold_through_opt_at_o3: "-passes=default<O3> -mtriple=x86_64 -O3",
    promises_hold_through_lto: "-passes=lto-pre-link<O2>,lto<O2> -mtriple=x86_64 -O2",
    promises_hold_on_i386_at_o0: "-mtriple=i386 -O0",
    promises_hold_on_i386_at_o2: "-mtriple=i386 -O2",
    promises_hold_with_global_isel_at_o0: "-mtriple=x86_64 -O0 -global-isel -global-isel-abort=0",
    promises_hold_with_global_isel_at_o2: "-mtriple=x86_64 -O2 -global-isel -global-isel-abort=0",
}
