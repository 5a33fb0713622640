//! What the user sees of a build: stages, progress, the log and the first error.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::support::exhaustion::Symptoms;
use crate::support::interrupt;

const EXCERPT_LINES: usize = 8;
const PLAIN_PROGRESS_EVERY: Duration = Duration::from_secs(30);

pub struct Log {
    file: fs_err::File,
}

impl Log {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { file: fs_err::File::create(path)? })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn stage(&self, verb: &str, detail: impl std::fmt::Display) {
        eprintln!("{verb:>12} {detail}");
        // A full disk is reported by the stage itself, with more to go on.
        writeln!(&self.file, "== {verb} {detail}").ok();
    }

    /// Runs a long command into the log, and shows Ninja's status lines as progress.
    pub fn run(&self, what: &str, command: &duct::Expression) -> Result<()> {
        let command = command.env("NINJA_STATUS", "[%f/%t] ").stdin_null().stderr_to_stdout();
        let (reader, running) = interrupt::start(&command.unchecked())
            .with_context(|| format!("cannot start {what}"))?;
        let mut progress: Option<Progress> = None;
        let (mut excerpt, mut symptoms) = (Excerpt::default(), Symptoms::default());
        for line in BufReader::new(&reader).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            writeln!(&self.file, "{line}").ok();
            let status = ninja_status(&line);
            symptoms.see(&line, status.is_some());
            match status {
                Some((done, total)) => {
                    progress.get_or_insert_with(Progress::new).update(done, total)
                }
                None => excerpt.push(&line),
            }
        }
        drop(progress);
        let status =
            reader.try_wait()?.with_context(|| format!("lost the output of {what}"))?.status;
        running.end(status);
        if status.success() {
            return Ok(());
        }
        if status.code().is_none() {
            excerpt.push(&status.to_string());
        }
        let lines = Vec::from(excerpt.lines).join("\n");
        let error = anyhow!("{what} failed:\n{lines}\nThe full log is {}", self.path().display());
        Err(symptoms.explain(error, self.path()))
    }
}

fn ninja_status(line: &str) -> Option<(u64, u64)> {
    let (done, total) = line.strip_prefix('[')?.split_once("] ")?.0.split_once('/')?;
    Some((done.parse().ok()?, total.parse().ok()?))
}

/// The first error with the lines after it, or else the last lines.
#[derive(Default)]
struct Excerpt {
    lines: VecDeque<String>,
    has_error: bool,
}

impl Excerpt {
    fn push(&mut self, line: &str) {
        let is_error =
            line.contains("error: ") || line.starts_with("CMake Error") || line.starts_with("E: ");
        if is_error && !self.has_error {
            self.has_error = true;
            self.lines.clear();
        }
        if self.lines.len() == EXCERPT_LINES {
            if self.has_error {
                return;
            }
            self.lines.pop_front();
        }
        self.lines.push_back(line.to_owned());
    }
}

/// A bar on a terminal, and a line now and then elsewhere.
pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner:>12} {bar:40} {percent}% {msg}");
        let bar = ProgressBar::new(1).with_style(style.expect("the template is valid"));
        Self { bar, last_line: Instant::now() }
    }

    pub fn update(&mut self, done: u64, total: u64) {
        // The mean over the whole run: single files differ too much for a recent rate.
        let share_left = total.saturating_sub(done) as f64 / done.max(1) as f64;
        let left = HumanDuration(self.bar.elapsed().mul_f64(share_left));
        let message = format!("{done}/{total}, about {left} left");
        if self.bar.is_hidden() && self.last_line.elapsed() >= PLAIN_PROGRESS_EVERY {
            self.last_line = Instant::now();
            eprintln!("{:12} {message}", "");
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
