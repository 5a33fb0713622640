//! Downloads over HTTP, through the proxy that the environment names.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use ureq::tls::{RootCerts, TlsConfig};

use crate::report::Progress;

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
const SILENCE_LIMIT: Duration = Duration::from_secs(15);

pub fn download(url: &str, to: &Path) -> Result<()> {
    let agent: ureq::Agent = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_resolve(Some(CONNECT_LIMIT))
        .timeout_connect(Some(CONNECT_LIMIT))
        .build()
        .into();
    let request = agent.get(url);

    // ureq can limit a body's whole time but not a silence in it, so a thread does the reading.
    let (sender, chunks) = mpsc::sync_channel(16);
    let reader = std::thread::spawn(move || -> Result<()> {
        let body = request.call()?.into_body();
        let total = body.content_length();
        let mut body = body.into_reader();
        loop {
            let mut chunk = vec![0; 1 << 16];
            let length = body.read(&mut chunk)?;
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
        let (chunk, total) = match chunks.recv_timeout(SILENCE_LIMIT) {
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
            other => other.context("the server stopped answering")?,
        };
        file.write_all(&chunk)?;
        done += chunk.len() as u64;
        progress.update(done, total.unwrap_or(done));
    }
    reader.join().expect("the reader does not panic")
}
