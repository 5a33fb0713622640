//! Downloads over HTTP, through the proxy that the environment names.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;
use ureq::tls::{RootCerts, TlsConfig};

use crate::support::report::Progress;

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
const LARGEST_DOWNLOAD: u64 = 16 << 30;

fn silence_limit() -> Result<Duration> {
    let Ok(text) = std::env::var("THROUGHLINE_HTTP_TIMEOUT") else { return Ok(SILENCE_LIMIT) };
    let seconds = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds
        .with_context(|| format!("THROUGHLINE_HTTP_TIMEOUT is `{text}`, not a number of seconds"))
}

pub fn download(url: &str, to: &Path) -> Result<()> {
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_resolve(Some(CONNECT_LIMIT))
        .timeout_connect(Some(CONNECT_LIMIT))
        .build()
        .into();
    let (request, silence) = (agent.get(url), silence_limit()?);

    // ureq can limit a body's whole time but not a silence in it, so a thread does the reading.
    let (sender, chunks) = mpsc::sync_channel(16);
    let reader = std::thread::spawn(move || -> Result<()> {
        let body = request.call()?.into_body();
        let total = body.content_length();
        let mut body = body.into_reader();
        loop {
            let mut chunk = vec![0; 1 << 16];
            let length = body.read(&mut chunk).context("the download was cut short")?;
            chunk.truncate(length);
            if length == 0 || sender.send((chunk, total)).is_err() {
                return Ok(());
            }
        }
    });

    let mut file = fs_err::File::create(to)?;
    let mut progress = Progress::new();
    let mut done = 0;
    loop {
        let (chunk, total) = match chunks.recv_timeout(silence) {
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
            other => other.with_context(|| {
                format!(
                    "the server was silent for {silence:?}; THROUGHLINE_HTTP_TIMEOUT allows more"
                )
            })?,
        };
        done += chunk.len() as u64;
        let limit = HumanBytes(LARGEST_DOWNLOAD);
        ensure!(
            total.unwrap_or(done) <= LARGEST_DOWNLOAD,
            "it is larger than the limit of {limit}"
        );
        file.write_all(&chunk)?;
        progress.update(done, total.unwrap_or(done));
    }
    reader.join().expect("the reader does not panic")
}
