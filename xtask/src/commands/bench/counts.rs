//! What valgrind counts of a command. Unlike time, it does not depend on what else the machine does.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The pass manager hashes addresses in the program there. So any relink moves the cost of these
/// by up to 0.6% of a compile, which is more than what is to be measured.
const SEARCH_FOR_ANALYSES: [&str; 4] = [
    "::findAnalysisPass(",
    "::verifyPreservedAnalysis(",
    "::initializeAnalysisImpl(",
    "DenseMapPair<void const*, llvm::Pass*>",
];

/// The instructions that the processor runs, in the command and in all that it starts.
pub fn instructions(command: &Command) -> Result<f64> {
    let profiles = profiles("cachegrind", &["--cache-sim=no"], command)?;
    profiles.iter().map(|profile| steady_count(profile)).sum()
}

/// The most bytes that the command has asked for and not yet freed.
pub fn peak_heap(command: &Command) -> Result<f64> {
    let profiles = profiles("massif", &["--depth=1", "--peak-inaccuracy=0.1"], command)?;
    largest_snapshot(&profiles.concat())
}

pub fn require_valgrind() -> Result<()> {
    which::which("valgrind").map(drop).context("costs are counted by valgrind: install that")
}

/// One for each process.
fn profiles(tool: &str, flags: &[&str], command: &Command) -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    let done = Command::new("valgrind")
        .args([&format!("--tool={tool}"), "--quiet", "--trace-children=yes"])
        .args(flags)
        .arg(format!("--{tool}-out-file={}/%p", folder.path().display()))
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null())
        .output()?;
    ensure!(
        done.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&done.stderr)
    );
    fs_err::read_dir(folder.path())?.map(|file| Ok(fs_err::read_to_string(file?.path())?)).collect()
}

fn steady_count(profile: &str) -> Result<f64> {
    let (mut total, mut is_steady) = (0.0, true);
    for line in profile.lines() {
        if let Some(function) = line.strip_prefix("fn=") {
            is_steady = !SEARCH_FOR_ANALYSES.iter().any(|name| function.contains(name));
        } else if is_steady && line.starts_with(|first: char| first.is_ascii_digit()) {
            let (_, count) = line.split_once(' ').context("valgrind's profile is malformed")?;
            total += count.trim().parse::<f64>()?;
        }
    }
    Ok(total)
}

fn largest_snapshot(profile: &str) -> Result<f64> {
    let sizes = profile.lines().filter_map(|line| line.strip_prefix("mem_heap_B="));
    let sizes: Vec<u64> = sizes.map(str::parse).collect::<Result<_, _>>()?;
    Ok(sizes.into_iter().max().context("valgrind saw no heap")? as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_count_is_of_all_functions_but_the_search_for_analyses() {
        let profile = "events: Ir\nfl=a.c\nfn=main\n3 10\n4 20\n\
                       fn=llvm::PMDataManager::findAnalysisPass(void const*, bool)\n0 500\n\
                       fn=llvm::PMDataManager::verifyPreservedAnalysis(llvm::Pass*)\n0 60\n\
                       fn=llvm::PMTopLevelManager::findAnalysisPassInfo(void const*)\n0 7\nsummary: 597\n";
        assert_eq!(super::steady_count(profile).unwrap(), 37.0);
    }

    #[test]
    fn the_peak_is_the_largest_snapshot_without_the_allocators_own_bytes() {
        let profile = "snapshot=0\nmem_heap_B=90\nmem_heap_extra_B=900\n\
                       snapshot=1\nmem_heap_B=400\nsnapshot=2\nmem_heap_B=50\n";
        assert_eq!(super::largest_snapshot(profile).unwrap(), 400.0);
    }
}
