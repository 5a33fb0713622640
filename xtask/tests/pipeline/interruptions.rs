//! Runs that are stopped, and runs that overlap.

use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::SystemTime;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::archives::{entry, xz};
use crate::checkout::{Checkout, XTASK, patch, wait_until};
use crate::servers::{response, serve_with};

/// Notes its process, and waits until the test lets it go or removes its folder.
const STALL: &str = r#"echo $$ >>"$COMPILE_LOG.stalled"
    while [ -e "$COMPILE_LOG.stalled" ]; do sleep 0.05; done"#;

/// A run in a process group of its own, as a shell starts it.
pub struct Run<'a> {
    child: Child,
    checkout: &'a Checkout,
    output: String,
}

impl<'a> Run<'a> {
    pub fn start(checkout: &'a Checkout, root: &Path, args: &[&str]) -> Self {
        let output = format!("output-{}", fastrand::u64(..));
        let file = std::fs::File::create(checkout.path(&output)).unwrap();
        // Tests that a script starts in the background would pass on an ignored SIGINT.
        let mut command = checkout.command("env");
        command.args(["--default-signal=INT", XTASK]);
        command.arg("--root").arg(root).args(args).process_group(0);
        let child = command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Self { child, checkout, output }
    }

    fn build(checkout: &'a Checkout) -> Self {
        Self::start(checkout, &checkout.path(""), &["build-llvm"])
    }

    fn output(&self) -> String {
        fs_err::read_to_string(self.checkout.path(&self.output)).unwrap()
    }

    pub fn wait_for(&self, text: &str) {
        wait_until(text, || self.output().contains(text));
    }

    fn stop(mut self, how: Stop) -> ExitStatus {
        let pid = Pid::from_child(&self.child);
        match how {
            Stop::CtrlC => kill_process_group(pid, Signal::INT),
            Stop::KillOne => kill_process(pid, Signal::KILL),
            Stop::KillAll => kill_process_group(pid, Signal::KILL),
        }
        .unwrap();
        self.child.wait().unwrap()
    }

    pub fn succeeds(mut self) {
        assert!(self.child.wait().unwrap().success(), "{}", self.output());
    }
}

#[derive(Clone, Copy)]
enum Stop {
    CtrlC,
    KillOne,
    KillAll,
}

const STOPS: [Stop; 3] = [Stop::CtrlC, Stop::KillOne, Stop::KillAll];

fn stalled(checkout: &Checkout) -> Vec<String> {
    let pids = fs_err::read_to_string(checkout.path("compiled.stalled")).unwrap_or_default();
    pids.lines().map(str::to_owned).collect()
}

pub fn stall_in(checkout: &mut Checkout, stage: &str) {
    checkout.hook(stage, STALL);
}

pub fn wait_for_stall(checkout: &Checkout) {
    wait_until("a stall", || !stalled(checkout).is_empty());
}

pub fn release(checkout: &Checkout) {
    fs_err::remove_file(checkout.path("compiled.stalled")).ok();
}

fn is_running(pid: &str) -> bool {
    fs_err::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// Stops a build in each way, once it `has_arrived`. Then it must recover.
fn survives(mut checkout: Checkout, has_arrived: impl Fn(&Checkout)) {
    for how in STOPS {
        let run = Run::build(&checkout);
        has_arrived(&checkout);
        assert!(run.stop(how).signal().is_some());
        let left = stalled(&checkout);
        release(&checkout);
        wait_until("the stalled tools end", || !left.iter().any(|pid| is_running(pid)));
        checkout.run(&["prefix"]).fails_with(&["no install matches"]);
    }
    checkout.env.clear();
    checkout.builds_right();
    assert_eq!(checkout.names_in("cache/installs").len(), 1);
    assert_eq!(checkout.names_in("cache/sources").len(), 1);
}

fn survives_in(stage: &str) {
    let mut checkout = Checkout::new();
    stall_in(&mut checkout, stage);
    // One at a time, so that no second job stalls after the first was let go.
    checkout.shadow(
        "ninja",
        r#"case "$3" in -j*) exec "$REAL" "$@" -j1;; *) exec "$REAL" "$@";; esac"#,
    );
    survives(checkout, wait_for_stall);
}

#[test]
fn stopped_while_fetching() {
    let checkout = Checkout::new();
    let (whole, mut held) = (response("200 OK", &checkout.archive), Vec::new());
    let marker = checkout.path("compiled.stalled");
    let server = serve_with(move |_, mut stream| match held.len() < STOPS.len() {
        true => {
            stream.write_all(&whole[..whole.len() / 2]).unwrap();
            fs_err::write(&marker, "server\n").unwrap();
            held.push(stream);
        }
        false => stream.write_all(&whole).unwrap(),
    });
    checkout.pin_urls(&[&(server + "/a.tar.xz")]);
    survives(checkout, wait_for_stall);
}

#[test]
fn stopped_while_unpacking() {
    let mut checkout = Checkout::new();
    let filler = xz(&entry(tar::EntryType::Regular, "filler", "", 64 << 20));
    checkout.archive = [filler, xz(&vec![0; 1 << 20]).repeat(64), checkout.archive].concat();
    checkout.pin_archive();
    for how in STOPS {
        stall_in(&mut checkout, "configure");
        let run = Run::build(&checkout);
        run.wait_for("Unpacking");
        run.stop(how);
        release(&checkout);
        checkout.env.clear();
        checkout.builds_right();
        checkout.run(&["clean", "sources", "work", "installs"]).ok();
    }
}

#[test]
fn stopped_while_patching() {
    let mut checkout = Checkout::new();
    checkout.shadow(
        "git",
        &format!("case \"$*\" in *--reject*) {STALL};; esac; exec \"$REAL\" \"$@\""),
    );
    checkout.set("TMPDIR", checkout.path(""));
    survives(checkout, wait_for_stall);
}

#[test]
fn stopped_while_configuring() {
    survives_in("configure");
}

#[test]
fn stopped_while_ninja_runs_cmake_again() {
    let checkout = Checkout::new();
    checkout.builds_right();
    let work = &checkout.names_in("cache/work")[0];
    fs_err::remove_file(checkout.path(&format!("cache/work/{work}/build/build.ninja"))).unwrap();
    checkout.run(&["clean", "installs"]).ok();
    checkout.builds_right();
}

#[test]
fn stopped_while_compiling() {
    survives_in("compile");
}

#[test]
fn stopped_while_installing() {
    survives_in("install");
}

#[test]
fn no_compiler_outlives_ctrl_c_or_a_killed_xtask() {
    let mut checkout = Checkout::new();
    stall_in(&mut checkout, "compile");
    for how in [Stop::CtrlC, Stop::KillOne] {
        let run = Run::start(&checkout, &checkout.path(""), &["build-llvm", "-j2"]);
        wait_until("two compiles", || stalled(&checkout).len() == 2);
        run.stop(how);
        // They are not let go: only a signal ends them.
        wait_until("the compilers end", || !stalled(&checkout).iter().any(|pid| is_running(pid)));
        release(&checkout);
    }
}

#[test]
fn a_compiler_that_was_left_behind_cannot_spoil_the_next_build() {
    let (mut checkout, mut next) = (Checkout::new(), Checkout::new());
    checkout.write("patches/edit.patch", patch("two", "old"));
    checkout.hook("compile", &format!("{STALL}; echo late >Core.o; exit 1"));
    let run = Run::start(&checkout, &checkout.path(""), &["build-llvm", "-j1"]);
    wait_for_stall(&checkout);
    // Killed outright, Ninja cannot stop its jobs.
    let children = format!("/proc/{0}/task/{0}/children", run.child.id());
    let ninja = fs_err::read_to_string(children).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(ninja).unwrap(), Signal::KILL).unwrap();
    run.wait_for("SIGKILL");
    run.stop(Stop::KillAll);

    next.set("THROUGHLINE_CACHE", checkout.path("cache"));
    let run = Run::build(&next);
    run.wait_for("Waiting for another run");
    release(&checkout);
    run.succeeds();
    next.builds_right();
}

#[test]
fn two_checkouts_at_once_each_get_their_own_tools() {
    let (mut first, mut second) = (Checkout::new(), Checkout::new());
    second.write("patches/edit.patch", patch("two", "second"));
    second.set("THROUGHLINE_CACHE", first.path("cache"));
    stall_in(&mut first, "link");
    let first_run = Run::build(&first);
    wait_for_stall(&first);
    let second_run = Run::build(&second);
    second_run.wait_for("Waiting for another run");
    release(&first);
    first_run.succeeds();
    second_run.succeeds();
    assert_eq!(first.installed("Core.o"), "one\npatched\nthree\n");
    assert_eq!(second.installed("Core.o"), "one\nsecond\nthree\n");
}

#[test]
fn a_test_run_keeps_its_own_tools_while_another_checkout_builds() {
    let (mut first, mut second) = (Checkout::new(), Checkout::new());
    second.set("THROUGHLINE_CACHE", first.path("cache"));
    first.builds_right();
    let prefix = first.prefix();
    // In place of the Rust tests and of lit: look at the tools, long after the run began.
    let look = r#"cp "$THROUGHLINE_PREFIX/lib/Core.o" seen; echo 'a: test'"#;
    first.shadow("cargo", &format!("case \"$*\" in *--list*) {STALL}; {look};; esac"));
    first.shadow("python3", r#"echo "$@" >lit-arguments"#);
    let run = Run::start(&first, &first.path(""), &["test"]);
    wait_for_stall(&first);

    // More installs than the cache keeps, all used later than the first's.
    for number in 0..8 {
        let install = first.path(&format!("cache/installs/{number:016}"));
        fs_err::create_dir(&install).unwrap();
        // By the tool's clock: the one that dates new files lags by some milliseconds.
        let used = std::fs::FileTimes::new().set_accessed(SystemTime::now());
        std::fs::File::open(install).unwrap().set_times(used).unwrap();
    }
    second.write("patches/edit.patch", patch("two", "second"));
    second.build().ok();
    assert_eq!(first.names_in("cache/installs").len(), 9);
    release(&first);
    run.succeeds();
    assert_eq!(fs_err::read_to_string(first.path("seen")).unwrap(), "one\npatched\nthree\n");
    let lit = fs_err::read_to_string(first.path("lit-arguments")).unwrap();
    assert!(lit.contains(&format!("prefix={}", prefix.display())), "{lit}");
}
