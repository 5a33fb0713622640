//! Installs what a build lacks with apt, under the names that this distribution has.

use std::collections::BTreeSet;
use std::fmt;
use std::io::IsTerminal;

use anyhow::{Result, bail, ensure};

use crate::host::Requirement;
use crate::support::report::Log;

/// That of Ubuntu 22.04 and of Debian 12, unless a newer one is asked for by its number.
const OLDEST_CLANG: u32 = 14;

pub enum Package {
    Named(String),
    /// Such as `clang`. The pinned major version is best, and an older one serves.
    OfAnyLlvm(&'static str, u32),
    /// No other major version serves.
    OfThisLlvm(String, u32),
}

impl fmt::Display for Package {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) | Self::OfThisLlvm(name, _) => write!(out, "{name}"),
            Self::OfAnyLlvm(stem, major) => write!(out, "{stem}-{major}"),
        }
    }
}

pub fn majors_by_preference(pinned: u32) -> impl Iterator<Item = u32> {
    (OLDEST_CLANG..=pinned).rev()
}

/// The packages in apt's lists, which has none before its first update.
struct Lists(Option<BTreeSet<String>>);

impl Lists {
    fn read() -> Self {
        let names = duct::cmd!("apt-cache", "pkgnames").stderr_null().read().unwrap_or_default();
        let names = BTreeSet::from_iter(names.lines().map(str::to_owned));
        // Without lists it names what is installed.
        let clangs = names.iter().filter_map(|it| it.strip_prefix("clang-")?.parse::<u32>().ok());
        Self((clangs.count() > 1).then_some(names))
    }

    /// `None` if the distribution has nothing that serves.
    fn name_of(&self, package: &Package) -> Option<String> {
        let has = |name: &String| self.0.as_ref().is_none_or(|names| names.contains(name));
        match package {
            Package::Named(name) => Some(name.clone()),
            Package::OfThisLlvm(name, _) => Some(name.clone()).filter(has),
            Package::OfAnyLlvm(stem, pinned) => {
                // A versioned clang finds only the lld of its own version.
                let major = majors_by_preference(*pinned).find(|it| has(&format!("clang-{it}")));
                Some(major.map_or(stem.to_string(), |major| format!("{stem}-{major}")))
            }
        }
    }

    /// Where to get the first essential package that the distribution lacks.
    fn advice(&self, needs: &[Requirement]) -> Option<String> {
        missing(needs).filter(|need| !need.optional).find_map(|need| match &need.package {
            Package::OfThisLlvm(name, major) if self.name_of(&need.package).is_none() => {
                Some(format!("This distribution has no {name}. {}", upstream_packages(*major)))
            }
            _ => None,
        })
    }
}

fn upstream_packages(major: u32) -> String {
    format!("LLVM's own apt repository has it: add that for version {major}, as apt.llvm.org shows")
}

fn missing(needs: &[Requirement]) -> impl Iterator<Item = &Requirement> {
    needs.iter().filter(|need| need.found.is_none())
}

fn apt_get<'a>(args: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let sudo = (!rustix::process::geteuid().is_root()).then_some("sudo");
    sudo.into_iter().chain(["apt-get"]).chain(args).map(str::to_owned).collect()
}

fn install_command(needs: &[Requirement], lists: &Lists) -> Vec<String> {
    let mut words = apt_get(["install", "-y", "--no-install-recommends"]);
    words.extend(missing(needs).filter_map(|need| lists.name_of(&need.package)));
    words
}

pub fn missing_message(needs: &[Requirement]) -> String {
    let lists = Lists::read();
    let names = Vec::from_iter(missing(needs).map(|need| need.name.as_str())).join(", ");
    let fix = lists.advice(needs).unwrap_or_else(|| {
        let commands = [apt_get(["update"]), install_command(needs, &lists)];
        let place = if lists.0.is_some() { "" } else { " on Debian" };
        let line = commands.map(|words| words.join(" ")).join(" && ");
        format!("Pass --install-deps, or{place} run:\n  {line}")
    });
    format!("this machine lacks {names}.\n{fix}")
}

/// Installs what a build lacks if the user allowed it, or agrees on a terminal.
pub fn offer_install(needs: &[Requirement], allowed: bool, log: &Log) -> Result<()> {
    if !allowed {
        if !(std::io::stdin().is_terminal() && std::io::stderr().is_terminal()) {
            return Ok(());
        }
        eprint!("{}\nInstall them now? [y/N] ", missing_message(needs));
        let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(answer.trim().to_lowercase().starts_with('y'), "nothing was installed");
    }
    if which::which("apt-get").is_err() {
        bail!("there is no apt-get to install with, and {}", missing_message(needs));
    }
    let command = |words: &[String]| {
        duct::cmd(&words[0], &words[1..]).env("DEBIAN_FRONTEND", "noninteractive")
    };
    // One unreachable third-party list fails the update; the install says whether that matters.
    log.run("apt-get update", &command(&apt_get(["update"]))).ok();
    let lists = Lists::read();
    ensure!(lists.advice(needs).is_none(), missing_message(needs));
    let install = install_command(needs, &lists);
    log.stage("Installing", install.join(" "));
    log.run("apt-get install", &command(&install))?;

    for need in missing(needs) {
        if let Package::OfAnyLlvm("clang", major) = need.package
            && lists.name_of(&need.package) != Some(need.package.to_string())
        {
            eprintln!(
                "note: this distribution has no clang-{major}, which throughline-cc runs and the \
                 tests need. {}",
                upstream_packages(major)
            );
        }
    }
    Ok(())
}
