//! Downloads from the machine's apt mirrors, with apt's own proxies and credentials.
//! It needs neither root nor package lists, and changes nothing in apt's state.

use std::path::Path;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

pub fn download(pool_path: &str, to: &Path) -> Result<()> {
    let shell = Shell::new()?;
    let listing = cmd!(shell, "apt-get indextargets --no-release-info --format '$(REPO_URI)'")
        .ignore_stderr()
        .read()
        .context("cannot list apt's mirrors")?;
    let mut failures = Vec::new();
    for mirror in debian_mirrors(&listing) {
        let url = format!("{}/{pool_path}", mirror.trim_end_matches('/'));
        let output = cmd!(
            shell,
            "/usr/lib/apt/apt-helper -o Acquire::Retries=0 -o Acquire::http::Timeout=10
             -o APT::Sandbox::User=root download-file {url} {to}"
        )
        .ignore_status()
        .output()?;
        if output.status.success() {
            return Ok(());
        }
        let reason = String::from_utf8_lossy(&output.stderr);
        failures.push(reason.lines().next().unwrap_or(&url).to_owned());
    }
    bail!("no apt mirror has it: {}", failures.join("; "))
}

/// Leaves third-party repositories out, if Debian's can be told by name.
fn debian_mirrors(listing: &str) -> Vec<&str> {
    let mut mirrors: Vec<&str> = listing.lines().collect();
    if listing.contains("debian") {
        mirrors.retain(|mirror| mirror.contains("debian"));
    }
    mirrors.sort_by_key(|mirror| (mirror.contains("security"), *mirror));
    mirrors.dedup();
    mirrors
}

#[cfg(test)]
mod tests {
    #[test]
    fn debians_main_mirror_is_first_and_each_is_tried_once() {
        let listing = "x://other/apt/\nx://m/debian-security/\nx://m/debian/\nx://m/debian/";
        assert_eq!(super::debian_mirrors(listing), ["x://m/debian/", "x://m/debian-security/"]);
    }
}
