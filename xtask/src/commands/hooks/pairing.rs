//! The hooks that the patches name, and the tests that say that they guard them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::Regex;

use crate::request::series::Patch;
use crate::support::text;

/// Each hook that has a test, with the paths of its tests below `tests/`.
pub type Hooks = BTreeMap<String, Vec<PathBuf>>;

/// The lit tests' paths below `tests/`, and their text.
pub fn read_tests(root: &Path) -> Result<Vec<(PathBuf, String)>> {
    let folder = root.join("tests");
    let walk = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter();
    let mut tests = Vec::new();
    for entry in walk.filter_entry(|entry| entry.file_name() != "Inputs") {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "ll" || it == "mir" || it == "test") {
            tests.push((path.strip_prefix(&folder)?.to_owned(), text::read(&path)?));
        }
    }
    Ok(tests)
}

/// The hunks that change code in a `.cpp` file, or name a hook: where each is, and what it adds.
fn hunks_of(patch: &Patch) -> Vec<(String, String)> {
    let is_code = |line: &&str| !line[1..].trim().is_empty() && !line[1..].starts_with("#include");
    let mut hunks = Vec::new();
    for section in patch.text.split("\n+++ b/").skip(1) {
        let file = section.lines().next().unwrap_or_default();
        let section = section.split("\ndiff --git ").next().unwrap_or_default();
        let needs_test = |hunk: &&str| file.ends_with(".cpp") || hunk.contains("carry::Hook(\"");
        for hunk in section.split("\n@@ -").skip(1).filter(needs_test) {
            let changed = hunk.lines().filter(|line| line.starts_with(['+', '-'])).filter(is_code);
            if changed.clone().next().is_some() {
                let line = hunk.split([',', ' ']).next().unwrap_or_default();
                let added = changed.filter_map(|line| line.strip_prefix('+')).collect();
                hunks.push((format!("{file}:{line} in {}", patch.name), added));
            }
        }
    }
    hunks
}

/// Also returns a line for each fault that shows without running a test. A test lists the hooks
/// that only one line has after `GUARDS-N:`, where N is its `major` version.
pub fn pair(patches: &[Patch], tests: &[(PathBuf, String)], major: u32) -> (Hooks, Vec<String>) {
    let named = Regex::new(r#"\bHook\(\s*"([^"]+)"\)"#).expect("the pattern is valid");
    let (mut hooks, mut faults) = (Hooks::new(), Vec::new());
    for (place, added) in patches.iter().flat_map(hunks_of) {
        if !named.is_match(&added) {
            faults.push(format!("{place}: this hunk names no carry::Hook"));
        }
        for name in named.captures_iter(&added).map(|found| found[1].to_owned()) {
            if hooks.insert(name.clone(), Vec::new()).is_some() {
                faults.push(format!("{name}: two hooks have this name"));
            }
        }
    }
    let of_this_line = format!("GUARDS-{major}:");
    for (path, text) in tests {
        let lists = (text.lines()).filter_map(|line| {
            Some(line.split_once("GUARDS:").or(line.split_once(&of_this_line))?.1)
        });
        for name in lists.flat_map(str::split_whitespace) {
            match hooks.get_mut(name) {
                Some(guards) => guards.push(path.clone()),
                None => {
                    faults.push(format!("{name}: tests/{} guards no such hook", path.display()))
                }
            }
        }
    }
    let unguarded = hooks.iter().filter(|(_, guards)| guards.is_empty());
    faults.extend(unguarded.map(|(name, _)| format!("{name}: no test guards it")));
    hooks.retain(|_, guards| !guards.is_empty());
    (hooks, faults)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(file: &str, hunks: &[&str], test: &str) -> (Vec<String>, Vec<String>) {
        let hunks =
            hunks.iter().map(|lines| format!("@@ -7,2 +7,3 @@\n before\n{lines}\n after\n"));
        let text =
            format!("Subject: A\n---\n--- a/{file}\n+++ b/{file}\n{}", String::from_iter(hunks));
        let patch = Patch { name: "a.patch".to_owned(), text, label: String::new() };
        let (hooks, faults) = pair(&[patch], &[("t.ll".into(), test.to_owned())], 22);
        (hooks.into_keys().collect(), faults)
    }

    #[test]
    fn a_test_guards_the_hooks_that_it_lists() {
        let hunks = ["+#include \"A.h\"", "+f(Hook(\"a\"));", "+g(carry::Hook(\n+  \"b\"));"];
        let (hooks, faults) = check("A.cpp", &hunks, "; GUARDS: a b\r\n");
        assert_eq!(hooks, ["a", "b"]);
        assert_eq!(faults, [""; 0]);
    }

    #[test]
    fn a_guard_may_be_for_one_line() {
        let (hooks, faults) = check("A.cpp", &["+f(Hook(\"a\"));"], "GUARDS-22: a\nGUARDS-23: b");
        assert_eq!(hooks, ["a"]);
        assert_eq!(faults, [""; 0]);
    }

    #[test]
    fn a_hunk_of_code_needs_a_name_and_one_of_a_header_does_not() {
        for hunk in ["+f();", "-f(Hook(\"a\"));"] {
            let (_, faults) = check("A.cpp", &[hunk], "");
            assert_eq!(faults, ["A.cpp:7 in a.patch: this hunk names no carry::Hook"]);
        }
        assert_eq!(check("A.h", &["+int Field;"], "").1, [""; 0]);
        assert_eq!(check("A.h", &["+f(carry::Hook(\"a\"));"], "").1, ["a: no test guards it"]);
    }

    #[test]
    fn names_and_guards_must_match_one_to_one() {
        let (hooks, faults) =
            check("A.cpp", &["+f(Hook(\"a\"));", "+g(Hook(\"a\"));"], "GUARDS: b");
        assert_eq!(hooks, [""; 0]);
        let expected = [
            "a: two hooks have this name",
            "b: tests/t.ll guards no such hook",
            "a: no test guards it",
        ];
        assert_eq!(faults, expected);
    }
}
