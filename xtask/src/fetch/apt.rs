//! Downloads from the machine's apt mirrors, with apt's own proxies and credentials.
//! It needs neither root nor package lists, and changes nothing in apt's state.

use std::path::Path;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::fetch::network::Patience;

pub fn download(pool_path: &str, to: &Path) -> Result<()> {
    let (shell, patience) = (Shell::new()?, Patience::of_environment()?);
    let (retries, timeout) = (patience.retries, patience.timeout.as_secs().max(1));
    let options = [
        format!("-oAcquire::Retries={retries}"),
        format!("-oAcquire::http::Timeout={timeout}"),
        "-oAPT::Sandbox::User=root".to_owned(),
    ];
    let options = &options;
    let listing = cmd!(shell, "apt-get indextargets --no-release-info --format '$(REPO_URI)'")
        .ignore_stderr()
        .read()
        .context("cannot list apt's mirrors")?;
    let mut failures = Vec::new();
    for url in candidates(&listing, pool_path) {
        let output = cmd!(shell, "/usr/lib/apt/apt-helper {options...} download-file {url} {to}")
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

/// The likeliest first. Ubuntu takes Debian's source archives as they are, most into `universe`.
fn candidates(listing: &str, pool_path: &str) -> Vec<String> {
    let mut mirrors = Vec::from_iter(listing.lines().map(|it| it.trim_end_matches('/')));
    mirrors.sort_by_key(|mirror| {
        let is_distribution = ["debian", "ubuntu", "mirror+"].iter().any(|it| mirror.contains(it));
        (!is_distribution, mirror.contains("security"), *mirror)
    });
    mirrors.dedup();
    let mut urls = Vec::new();
    for mirror in mirrors {
        urls.push(format!("{mirror}/{pool_path}"));
        let in_main = pool_path.strip_prefix("pool/main/").filter(|_| !mirror.contains("debian"));
        urls.extend(in_main.map(|rest| format!("{mirror}/pool/universe/{rest}")));
    }
    urls
}

#[cfg(test)]
mod tests {
    use super::candidates;

    #[test]
    fn debians_main_mirror_is_first_and_each_is_tried_once() {
        let listing = "x://a/apt/\nx://m/debian-security/\nx://m/debian/\nx://m/debian/";
        let expected = ["x://m/debian/f", "x://m/debian-security/f", "x://a/apt/f"];
        assert_eq!(candidates(listing, "f"), expected);
    }

    #[test]
    fn ubuntus_universe_is_tried_also_beside_a_repository_that_is_named_for_debian() {
        let urls = candidates("x://m/ubuntu/\nx://vendor/debian/", "pool/main/f");
        let on_ubuntu = ["x://m/ubuntu/pool/main/f", "x://m/ubuntu/pool/universe/f"];
        assert_eq!(urls, [&on_ubuntu[..], &["x://vendor/debian/pool/main/f"]].concat());
    }
}
