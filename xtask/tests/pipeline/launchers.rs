//! Real ccache, sccache and distcc, on two tiny C++ files. A test is skipped without its program.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::checkout::{Checkout, Outcome, assert_has, wait_until};
use crate::skipping::lacks;

fn checkout_with(compile: &str) -> Checkout {
    let checkout = Checkout::new();
    checkout.write(
        "throughline.toml",
        format!("profiles.dev.defines.TINY = true\n[compile]\n{compile}"),
    );
    checkout
}

/// Returns the output, and whether a precompiled header was used.
fn build(checkout: &Checkout, flags: &[&str]) -> (String, bool) {
    let output = checkout.run(&[&["build-llvm"], flags].concat()).ok();
    let symbols =
        Outcome::of(checkout.command("nm").arg(checkout.prefix().join("lib/libTiny.a"))).ok();
    assert!(symbols.contains("T _Z5firstv") && symbols.contains("T _Z6secondv"), "{symbols}");
    let work = checkout.path("cache/work").join(&checkout.names_in("cache/work")[0]);
    (
        output,
        fs_err::read_to_string(work.join("build/build.ninja")).unwrap().contains("-include-pch"),
    )
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

struct Worker {
    distccd: Child,
    host: String,
    folder: tempfile::TempDir,
}

impl Worker {
    fn start() -> Self {
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        let log = std::fs::File::create(folder.path().join("log")).unwrap();
        // The system's list lacks a compiler that was installed after distcc.
        let allowed = folder.path().join("compilers");
        let compilers = ["clang++-22", "clang++"].into_iter().flat_map(which::which);
        let lines = String::from_iter(compilers.map(|path| format!("{}\n", path.display())));
        fs_err::write(&allowed, lines).unwrap();
        let distccd = std::process::Command::new("distccd")
            .args(["--daemon", "--no-detach", "--log-stderr", "--log-level=info", "--jobs=2"])
            .args(["--listen=127.0.0.1", "--allow=127.0.0.1", &format!("--port={port}")])
            .env_remove("TMPDIR")
            .env("DISTCC_CMDLIST", allowed)
            .process_group(0)
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .unwrap();
        let worker = Self { distccd, host: format!("127.0.0.1:{port}"), folder };
        wait_until("distccd listens", || TcpStream::connect(&worker.host).is_ok());
        worker
    }

    fn wait_for_compiles(&self, count: usize) {
        let log = || fs_err::read_to_string(self.folder.path().join("log")).unwrap();
        wait_until("distccd logs its compiles", || log().matches("COMPILE_OK").count() == count);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        kill_process_group(Pid::from_child(&self.distccd), Signal::KILL).ok();
        self.distccd.wait().ok();
    }
}

#[test]
fn without_a_launcher_headers_are_precompiled() {
    assert!(build(&checkout_with(""), &[]).1);
}

#[test]
fn a_launcher_given_as_a_define_turns_them_off_too() {
    let checkout = Checkout::new();
    let profile = "[profiles.dev.defines]\nTINY = true\nCMAKE_CXX_COMPILER_LAUNCHER = 'env'";
    checkout.write("throughline.toml", profile);
    assert!(!build(&checkout, &[]).1);
}

#[test]
fn a_distcc_worker_does_the_compiling() {
    if lacks(&["distcc", "distccd"]) {
        return;
    }
    let worker = Worker::start();
    let (output, precompiled) =
        build(&checkout_with(&format!("distcc = ['{}/7']", worker.host)), &[]);
    assert!(!precompiled);
    for part in ["without precompiled headers", "with 7 jobs", "2 files on workers and 0 here"] {
        assert_has(&output, part);
    }
    worker.wait_for_compiles(2);
}

#[test]
fn a_worker_that_is_dead_or_dies_in_a_job_costs_only_time() {
    if lacks(&["distcc"]) {
        return;
    }
    // This one takes a job, reads into it, and hangs up.
    let dying = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = dying.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        dying.incoming().flatten().for_each(|mut job| drop(job.read(&mut [0; 64])))
    });
    for host in [address, format!("127.0.0.1:{}", free_port())] {
        let (output, _) = build(&checkout_with(""), &["--distcc", &host]);
        assert_has(&output, "0 files on workers and 2 here");
    }
}

#[test]
fn ccache_hands_its_misses_to_distcc_and_serves_a_cache_elsewhere() {
    if lacks(&["ccache", "distcc", "distccd"]) {
        return;
    }
    let (worker, store) = (Worker::start(), tempfile::tempdir().unwrap());
    for hits in [0, 2] {
        let mut checkout =
            checkout_with(&format!("cache = 'ccache'\ndistcc = ['{}']", worker.host));
        checkout.set("CCACHE_DIR", store.path());
        build(&checkout, &[]);
        let stats = Outcome::of(checkout.command("ccache").arg("--print-stats")).ok();
        assert_has(&stats, &format!("direct_cache_hit\t{hits}\n"));
        worker.wait_for_compiles(2);
    }
}

#[test]
fn sccache_serves_a_second_build() {
    if lacks(&["sccache"]) {
        return;
    }
    let mut checkout = checkout_with("cache = 'sccache'");
    checkout.set("SCCACHE_DIR", checkout.path("store"));
    checkout.set("SCCACHE_SERVER_PORT", free_port().to_string());
    checkout.set("SCCACHE_IDLE_TIMEOUT", "60");
    build(&checkout, &[]);
    checkout.run(&["clean", "work", "installs"]).ok();
    build(&checkout, &[]);
    let stats = Outcome::of(checkout.command("sccache").arg("--stop-server")).ok();
    assert!(regex::Regex::new(r"Cache hits +2\n").unwrap().is_match(&stats), "{stats}");
}

#[test]
fn settings_that_cannot_work_are_refused() {
    checkout_with("cache = 'cache'").build().fails_with(&["line 3", "`ccache` or `sccache`"]);
    checkout_with("cache = 'sccache'\ndistcc = ['127.0.0.1']").build().fails_with(&["use ccache"]);
}

#[test]
fn a_malformed_worker_is_refused() {
    if !lacks(&["distcc"]) {
        checkout_with("distcc = ['127.0.0.1:port']").build().fails_with(&["HOST[:PORT][/JOBS]"]);
    }
}
