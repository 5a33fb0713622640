//! How many compilers this process may run at once.

use std::path::Path;

/// In bytes: the machine's, or less if a cgroup says so.
pub fn memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    limits(&groups, "/sys/fs/cgroup".as_ref()).into_iter().fold(system.total_memory(), u64::min)
}

/// Those of the process's cgroup and of each above it, in either version of cgroups.
fn limits(groups: &str, mount: &Path) -> Vec<u64> {
    let mut files = Vec::new();
    for line in groups.lines() {
        let [_, controllers, group] = Vec::from_iter(line.splitn(3, ':'))[..] else { continue };
        let (root, names) = match controllers {
            "" => (mount.to_owned(), &["memory.max", "memory.high"][..]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join(controllers), &["memory.limit_in_bytes"][..])
            }
            _ => continue,
        };
        for folder in Path::new(group.trim_start_matches('/')).ancestors() {
            files.extend(names.iter().map(|name| root.join(folder).join(name)));
        }
    }
    // With no limit, the file says `max`.
    files
        .iter()
        .filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok())
        .collect()
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// LLVM's largest files take over 1 GiB each to compile.
pub fn jobs_for(cores: usize, memory: u64) -> usize {
    const MEMORY_PER_JOB: u64 = 3 << 29;
    cores.min((memory / MEMORY_PER_JOB) as usize).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_fit_cores_and_memory() {
        assert_eq!(jobs_for(2, 24 << 30), 2);
        assert_eq!(jobs_for(64, 6 << 30), 4);
        assert_eq!(jobs_for(8, 1 << 29), 1);
    }

    #[test]
    fn the_limits_of_the_own_cgroup_and_of_those_above_it_count() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("ci/job/memory.max", "max\n"),
            ("ci/job/memory.high", "7\n"),
            ("ci/memory.max", "5\n"),
            ("other/memory.max", "1\n"),
            ("memory/old/memory.limit_in_bytes", "3\n"),
        ] {
            crate::support::cache::write_whole(&mount.path().join(file), limit).unwrap();
        }
        assert_eq!(limits("0::/ci/job\n", mount.path()), [7, 5]);
        assert_eq!(limits("5:cpu:/other\n4:memory:/old/gone\n0::/\n", mount.path()), [3]);
    }
}
