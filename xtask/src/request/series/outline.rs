//! Tells a patch's prose from its diffs, and refuses what `git apply` would misplace or skip.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex::Regex;

/// Top folders of LLVM's tree whose names no project uses for a folder of its own.
const PROJECTS: &str = "bolt clang clang-tools-extra compiler-rt flang libc libcxx libcxxabi \
    libunwind lld lldb llvm mlir offload openmp polly third-party";
/// Folders of a project, which the tree does not have at its top.
const INSIDE_A_PROJECT: [&str; 6] = ["docs", "include", "lib", "test", "tools", "unittests"];

pub struct Outline<'a> {
    /// All that comes before the first diff.
    pub head: &'a str,
    /// What comes between diffs and after the last, such as the head of a second mail.
    pub later: Vec<String>,
    /// The first one, with its line.
    pub fault: Option<String>,
}

#[derive(PartialEq)]
enum Place {
    Prose,
    FileHeader,
    AfterHunk,
}

fn starts_file(lines: &[&str]) -> bool {
    match lines {
        [old, new, ..] if old.starts_with("--- ") && new.starts_with("+++ ") => true,
        [index, rule, ..] if index.starts_with("Index: ") && rule.starts_with("====") => true,
        [command, old, ..] if command.starts_with("diff ") && old.starts_with("--- ") => true,
        [line, ..] => line.starts_with("diff --git "),
        [] => false,
    }
}

/// The end of a mail from `git format-patch`.
fn is_signature(lines: &[&str]) -> bool {
    let is_text = |line: &str| !line.trim().is_empty() && !line.starts_with([' ', '+', '-', '@']);
    matches!(lines, ["-- " | "--", version, ..] if is_text(version) && !starts_file(&lines[1..]))
}

/// What `diff -r` prints in place of a diff, or a hunk of `diff -c`.
fn is_other_change(line: &str) -> bool {
    static LINES: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^(Only in \S+/\S*: \S+|Binary files .* differ|\*\*\* \d+(,\d+)? \*\*\*\*)$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    LINES.is_match(line)
}

fn check_file_header(line: &str, before: &str) -> Result<()> {
    const NO_PREFIX: &str = "its paths must start with a/ and b/, and go from the top of LLVM's \
        tree: make it again without --no-prefix and --relative";
    if let Some(names) = line.strip_prefix("diff --git ") {
        let halves = names.split_at_checked(names.len() / 2);
        ensure!(halves.is_none_or(|(old, new)| Some(old) != new.strip_prefix(' ')), NO_PREFIX);
    }
    if let Some(new) = line.strip_prefix("+++ ").filter(|_| before.starts_with("--- /dev/null")) {
        let is_project = |name: &str| PROJECTS.split(' ').any(|project| project == name);
        if let [prefix, top, rest @ ..] = &Vec::from_iter(new.trim_matches('"').split('/'))[..] {
            let is_misplaced = (is_project(prefix) && !is_project(top))
                || (INSIDE_A_PROJECT.contains(top) && !rest.is_empty());
            ensure!(!is_misplaced, NO_PREFIX);
        }
    }
    let names_file = line.starts_with("--- ") || line.starts_with("+++ ");
    ensure!(
        !(names_file && line.ends_with(' ') && !line.contains('\t')),
        "there are spaces after the file's name"
    );
    let has_mode = ["new file mode ", "new mode ", "index "].iter().any(|it| line.starts_with(it));
    ensure!(
        !(has_mode && (line.ends_with(" 120000") || line.ends_with(" 160000"))),
        "it has a symbolic link or a submodule, and a build takes only files"
    );
    Ok(())
}

/// How many of `lines` the hunk takes that starts at the first.
fn hunk_length(lines: &[&str]) -> Result<usize> {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@").expect("the pattern is valid")
    });
    let Some(header) = HEADER.captures(lines[0]) else { bail!("this is no header of a hunk") };
    let number = |at| header.get(at).map_or(Ok(1), |digits| digits.as_str().parse::<usize>());
    let (start, mut old, mut new) = (number(1)?, number(2)?, number(3)?);
    let (mut length, mut has_context) = (1, false);
    while old + new > 0 || lines.get(length).is_some_and(|line| line.starts_with('\\')) {
        let (from_old, from_new) = match lines.get(length).map(|line| line.chars().next()) {
            Some(Some(' ') | None) => (1, 1),
            Some(Some('-')) => (1, 0),
            Some(Some('+')) => (0, 1),
            Some(Some('\\')) => (0, 0),
            _ => (usize::MAX, 0),
        };
        ensure!(from_old <= old && from_new <= new, "this hunk does not have the lines it counts");
        (old, new, length) = (old - from_old, new - from_new, length + 1);
        has_context |= from_old + from_new == 2;
    }
    ensure!(
        has_context || start <= 1,
        "this hunk has no context, so nothing tells where it belongs: make it again without -U0"
    );
    Ok(length)
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let lines = Vec::from_iter(text.lines());
        let first = (0..lines.len()).find(|at| starts_file(&lines[*at..])).unwrap_or(lines.len());
        let head = &text[..text.split_inclusive('\n').take(first).map(str::len).sum()];
        let mut outline = Self { head, later: Vec::new(), fault: None };
        let (mut at, mut place) = (0, Place::Prose);
        while at < lines.len() {
            match outline.read(&lines, at, at < first, &mut place) {
                Ok(length) => at += length,
                Err(fault) => {
                    outline.fault = Some(format!("line {}: {fault}", at + 1));
                    break;
                }
            }
        }
        outline
    }

    /// Returns how many lines it has read.
    fn read(&mut self, all: &[&str], at: usize, in_head: bool, place: &mut Place) -> Result<usize> {
        let (lines, line) = (&all[at..], all[at]);
        if line.starts_with("@@") && (!in_head || line.starts_with("@@ -")) {
            ensure!(*place != Place::Prose, "this hunk belongs to no file");
            *place = Place::AfterHunk;
            return hunk_length(lines);
        }
        ensure!(
            !is_other_change(line),
            "this change is not in the patch as a unified diff: make it with `git diff --binary`"
        );
        ensure!(!line.contains('\0'), "its text holds a zero byte");
        if starts_file(lines) {
            *place = Place::FileHeader;
        } else if *place != Place::Prose && is_signature(lines) {
            *place = Place::AfterHunk;
            return Ok(2);
        } else if *place == Place::AfterHunk {
            ensure!(
                !line.starts_with(['+', '-']),
                "this line is past the end of its hunk: correct the counts in the `@@` line above"
            );
        }
        let starts_prose = match place {
            Place::FileHeader => line.starts_with("From "),
            Place::AfterHunk => !line.is_empty() && !line.starts_with(' '),
            Place::Prose => false,
        };
        if starts_prose {
            *place = Place::Prose;
            self.later.push(String::new());
        }
        match (&*place, self.later.last_mut()) {
            (Place::FileHeader, _) => check_file_header(line, all[at.saturating_sub(1)])?,
            (Place::Prose, Some(prose)) => *prose += &format!("{line}\n"),
            _ => {}
        }
        Ok(1)
    }
}
