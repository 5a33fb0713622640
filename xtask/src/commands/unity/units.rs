//! What a build folder would compile, as Ninja tells it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::host::Host;
use crate::request::unity_list;

/// The files of a CMake target that have its usual flags. Only these can share a group.
pub struct Units {
    /// The compiler and its flags, without what names a file.
    pub command: Vec<String>,
    /// Any one of their objects, from the build folder.
    pub object: String,
    /// By their paths in the tree, in upstream's order.
    pub files: Vec<PathBuf>,
}

/// By the names of the targets that an install needs.
pub fn by_target(host: &Host, build: &Path, tree: &Path) -> Result<BTreeMap<String, Units>> {
    let ninja = duct::cmd!(&host.ninja, "-t", "commands", "distribution").dir(build);
    Ok(parse(&ninja.read().context("Ninja cannot list the build's commands")?, tree))
}

fn parse(commands: &str, tree: &Path) -> BTreeMap<String, Units> {
    let mut alike: BTreeMap<String, Vec<Units>> = BTreeMap::new();
    for (target, unit) in commands.lines().filter_map(|line| parse_command(line, tree)) {
        let sets = alike.entry(target).or_default();
        match sets.iter_mut().find(|set| set.command == unit.command) {
            Some(set) => set.files.extend(unit.files),
            None => sets.push(unit),
        }
    }
    let usual = |sets: Vec<Units>| sets.into_iter().max_by_key(|set| set.files.len());
    alike.into_iter().filter_map(|(target, sets)| Some((target, usual(sets)?))).collect()
}

fn parse_command(line: &str, tree: &Path) -> Option<(String, Units)> {
    let mut words = shlex::split(line)?.into_iter();
    let (mut command, mut object, mut source) = (Vec::new(), None, None);
    while let Some(word) = words.next() {
        match word.as_str() {
            "-o" => object = words.next(),
            "-c" => source = words.next(),
            "-MF" | "-MT" => drop(words.next()),
            "-MD" => {}
            _ => command.push(word),
        }
    }
    let (object, source) = (object?, source.filter(|it| it.ends_with(".cpp"))?);
    let target = object.split('/').find_map(|part| part.strip_suffix(".dir"))?.to_owned();
    let file = Path::new(&source).strip_prefix(tree).ok().filter(|it| unity_list::is_plain(it))?;
    Some((target, Units { command, object, files: vec![file.to_owned()] }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_targets_own_sources_with_its_usual_flags_count() {
        let compile = |flags: &str, file: &str| {
            let object = "lib/CMakeFiles/A.dir/any.o";
            format!("c++ {flags} -MD -MT {object} -MF {object}.d -o {object} -c \"{file}\"\n")
        };
        let commands = [
            compile("-O1 -ftrapping-math", "/my tree/lib/Odd.cpp"),
            compile("-O1", "/my tree/lib/One.cpp"),
            compile("-O1", "/my tree/lib/regex.c"),
            compile("-O1", "/build/Generated.cpp"),
            compile("-O1", "/my tree/lib/Two.cpp"),
            "cd /build && llvm-tblgen A.td -o A.inc\n".to_owned(),
        ];
        let targets = parse(&commands.concat(), "/my tree".as_ref());
        assert_eq!(Vec::from_iter(targets.keys()), ["A"]);
        assert_eq!(targets["A"].command, ["c++", "-O1"]);
        assert_eq!(targets["A"].files, ["lib/One.cpp", "lib/Two.cpp"].map(PathBuf::from));
    }
}
