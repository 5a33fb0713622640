//! Stops the running tool when this process is stopped, so that no compiler outlives it.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};

use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

static TOOL: Mutex<Option<Pid>> = Mutex::new(None);
static HAS_ORPHANS: AtomicBool = AtomicBool::new(false);
/// Set in the handler itself: Ctrl-C reaches the tool too, which may end before `stop` runs.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether a tool was killed, so that its jobs may still be running.
pub fn has_orphans() -> bool {
    HAS_ORPHANS.load(Ordering::Relaxed)
}

/// To be dropped when the tool has ended. After an interrupt, that never returns.
pub struct Running;

impl Running {
    pub fn end(self, status: ExitStatus) {
        HAS_ORPHANS.fetch_or(status.signal().is_some(), Ordering::Relaxed);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        *tool() = None;
        while IS_INTERRUPTED.load(Ordering::SeqCst) {
            std::thread::park();
        }
    }
}

fn tool() -> MutexGuard<'static, Option<Pid>> {
    TOOL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start(command: &duct::Expression) -> io::Result<(duct::ReaderHandle, Running)> {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| watch().expect("these signals can be caught"));
    let command = command.before_spawn(|command| {
        // No handler sees `kill -9`. On SIGTERM, Ninja stops its jobs and removes their outputs.
        let follow_us = || Ok(process::set_parent_process_death_signal(Some(Signal::TERM))?);
        // SAFETY: the hook makes one system call, and neither allocates nor locks.
        unsafe { command.pre_exec(follow_us) };
        Ok(())
    });
    let mut tool = tool();
    let reader = command.reader()?;
    *tool = reader.pids().first().and_then(|&pid| Pid::from_raw(pid as i32));
    Ok((reader, Running))
}

fn watch() -> io::Result<()> {
    const STOPS: [i32; 2] = [SIGINT, SIGTERM];
    let mut signals = Signals::new(STOPS)?;
    for signal in STOPS {
        signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED))?;
    }
    std::thread::spawn(move || signals.forever().for_each(stop));
    Ok(())
}

fn stop(signal: i32) {
    let tool = tool();
    if let Some(pid) = *tool
        && process::kill_process(pid, Signal::TERM).is_ok()
    {
        process::waitpid(Some(pid), WaitOptions::empty()).ok();
    }
    eprintln!("Interrupted; the same command goes on from here");
    signal_hook::low_level::emulate_default_handler(signal).ok();
}
