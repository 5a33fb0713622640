//! Downloads over HTTP, which are tried again and go on where they stopped.

use std::fmt;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use indicatif::HumanBytes;
use reqwest::StatusCode;
use reqwest::blocking::{Client, Response};
use reqwest::header::RANGE;

use crate::fetch::network::{self, Patience};
use crate::support::report::Progress;

const LARGEST_DOWNLOAD: u64 = 16 << 30;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// The statuses after which `curl --retry` tries again.
const PASSING_STATUSES: [u16; 6] = [408, 429, 500, 502, 503, 504];

/// What to do about a server that has not answered at all.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum IfUnreachable {
    Retry,
    /// There is another place to try first. The error is then an [`Unreachable`].
    GiveUp,
}

#[derive(Debug)]
pub struct Unreachable;

impl fmt::Display for Unreachable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the server cannot be reached")
    }
}

struct Download<'a> {
    client: Client,
    url: &'a str,
    file: fs_err::File,
    length: u64,
    was_answered: bool,
    progress: Progress,
}

/// Appends to `to` what it still lacks.
pub fn download(url: &str, to: &Path, if_unreachable: IfUnreachable) -> Result<()> {
    let Patience { timeout, retries } = Patience::of_environment()?;
    let file = fs_err::OpenOptions::new().append(true).create(true).open(to)?;
    let (client, length) = (network::client(timeout)?, file.metadata()?.len());
    let progress = Progress::new();
    let mut download = Download { client, url, file, length, was_answered: false, progress };
    let (mut furthest, mut vain_tries) = (length, 0);
    loop {
        let Err(mut error) = download.get_the_rest() else { return Ok(()) };
        let fault = error.downcast_ref::<reqwest::Error>();
        let (may_pass, is_timeout) =
            fault.map(|it| (may_pass(it, &error), it.is_timeout())).unwrap_or_default();
        if is_timeout {
            let fix = "THROUGHLINE_HTTP_TIMEOUT allows more";
            error = error.context(format!("the server was silent for {timeout:?}; {fix}"));
        }
        if may_pass && !download.was_answered && if_unreachable == IfUnreachable::GiveUp {
            return Err(error.context(Unreachable));
        }
        // A try that got further than any before it does not count.
        if download.length > furthest {
            (furthest, vain_tries) = (download.length, 0);
        }
        if !may_pass || vain_tries == retries {
            return Err(error);
        }
        eprintln!("{:>12} {url}: {error:#}", "Retrying");
        std::thread::sleep(LONGEST_PAUSE.min(FIRST_PAUSE * 2u32.pow(vain_tries.min(8))));
        vain_tries += 1;
    }
}

impl Download<'_> {
    fn get_the_rest(&mut self) -> Result<()> {
        let mut request = self.client.get(self.url);
        if self.length > 0 {
            request = request.header(RANGE, format!("bytes={}-", self.length));
        }
        let response = request.send().map_err(reqwest::Error::without_url)?;
        self.was_answered = true;
        // There is no rest. Whether the file is right, its checksum tells.
        if self.length > 0 && response.status() == StatusCode::RANGE_NOT_SATISFIABLE {
            return Ok(());
        }
        let response = response.error_for_status().map_err(reqwest::Error::without_url)?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            self.file.set_len(0)?;
            self.length = 0;
        }
        self.append(response)
    }

    fn append(&mut self, mut response: Response) -> Result<()> {
        let promised = self.length.saturating_add(response.content_length().unwrap_or_default());
        let mut chunk = vec![0; 1 << 16];
        loop {
            let (total, limit) = (promised.max(self.length), HumanBytes(LARGEST_DOWNLOAD));
            ensure!(total <= LARGEST_DOWNLOAD, "it is larger than the limit of {limit}");
            let unwrapped = |error: io::Error| match error.downcast::<reqwest::Error>() {
                Ok(fault) => Error::from(fault),
                Err(other) => other.into(),
            };
            let read = response.read(&mut chunk).map_err(unwrapped);
            let length = read.context("the download was cut short")?;
            if length == 0 {
                return Ok(());
            }
            self.file.write_all(&chunk[..length])?;
            self.length += length as u64;
            self.progress.update(self.length, total.max(self.length));
        }
    }
}

fn may_pass(fault: &reqwest::Error, whole: &Error) -> bool {
    let is_distrusted = format!("{whole:#}").contains("certificate");
    match fault.status() {
        Some(status) => PASSING_STATUSES.contains(&status.as_u16()),
        None => !(fault.is_builder() || fault.is_redirect() || is_distrusted),
    }
}
