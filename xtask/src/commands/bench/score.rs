//! Judges final MIR against the marked IR, from the text alone.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::mark::{Carrier, Class, Origin};

const NAME: &str = r#"("[^"]*"|[-\w.$]+)"#;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ratio {
    pub part: usize,
    pub whole: usize,
}

impl Ratio {
    pub fn count(&mut self, holds: bool) {
        self.part += usize::from(holds);
        self.whole += 1;
    }

    pub fn value(self) -> f64 {
        self.part as f64 / self.whole.max(1) as f64
    }
}

#[derive(Default)]
pub struct Score {
    /// Machine calls, accesses, returns and conditional jumps with the mark of a possible origin.
    pub explained: Ratio,
    /// IR instructions that need code, and whose mark is on some.
    pub kept: Ratio,
    /// Machine calls and stores with a mark that cannot be theirs.
    pub misplaced: Ratio,
    /// Marks for each marked machine instruction.
    pub density: Ratio,
}

impl Score {
    pub fn add(&mut self, other: &Self) {
        let sums = [&mut self.explained, &mut self.kept, &mut self.misplaced, &mut self.density];
        for (sum, more) in
            sums.into_iter().zip([other.explained, other.kept, other.misplaced, other.density])
        {
            sum.part += more.part;
            sum.whole += more.whole;
        }
    }
}

/// The opcodes are those of X86, AArch64, Arm and RISC-V.
struct Patterns {
    node: Regex,
    holder: Regex,
    call: Regex,
    access: Regex,
    exit: Regex,
    jump: Regex,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    node: pattern(r#"(?m)^[- ']*(!\d+) = (?:distinct )?(?:!\{!"mark|!DILocation\(line: )(\d+)"#),
    holder: pattern(r"\b(?:tags\([^)]*\)|pcsections !\d+|debug-location !\d+)"),
    call: pattern(&format!(
        r"\b(?:CALL\w+|t?TAILJMP\w+|t?BL(?:_pred)?|TCRETURNdi|PseudoCALL|PseudoTAIL) (?:\d+ /\* CC::\w+ \*/, (?:\w+ )?\$\w+, )?(?:target-flags\(.*?\) )?@{NAME}"
    )),
    access: pattern(&format!(r"\b(load|store) [^,]*\b(?:from|into) (?:%ir\.{NAME}|@|`ptr )")),
    exit: pattern(
        r"^(?:frame-destroy )?(?:\$sp = )?(?:frame-destroy )?(?:RETI?\d*|PseudoRET|t?BX_RET|tPOP_RET|(?:t2)?LDMIA_RET)\b",
    ),
    jump: pattern(r"^(?:JCC_\d|(?:t2?)?Bcc|tCBN?Z|[CT]BN?Z[WX]|B(?:EQ|NE|LTU?|GEU?)) "),
});

/// What the judge may conclude from the marked IR about one machine function.
struct Expectation<'a> {
    function: &'a str,
    subjects: &'a HashSet<(&'a str, &'a str)>,
    /// After the optimizer: the module's functions. Their code may be anywhere by then, pointers
    /// have other names, and a call of a library function may have become any other work.
    inlinable: Option<&'a HashSet<&'a str>>,
}

/// For each node such as `!7` that is a mark, the index of its origin.
pub fn marks_in<'a>(mir: &'a str, origins: &[Origin]) -> HashMap<&'a str, usize> {
    (PATTERNS.node.captures_iter(mir))
        .map(|found| found.extract().1)
        .filter_map(|[node, number]| Some((node, number.parse::<usize>().ok()?.checked_sub(1)?)))
        .filter(|(_, index)| *index < origins.len())
        .collect()
}

pub fn score(origins: &[Origin], mir: &str, carrier: Carrier, is_optimized: bool) -> Score {
    let numbers = marks_in(mir, origins);
    let subjects: HashSet<(&str, &str)> = (origins.iter())
        .filter_map(|origin| match is_optimized {
            true => Some(("", origin.subject.as_deref().filter(|_| origin.class == Class::Call)?)),
            false => Some((origin.function.trim_matches('"'), origin.subject.as_deref()?)),
        })
        .collect();
    let defined: HashSet<&str> = origins.iter().map(|origin| origin.function.as_str()).collect();
    let holder_name = match carrier {
        Carrier::Tags => "tags",
        Carrier::PcSections => "pcsections",
        Carrier::DebugLines => "debug-location",
    };

    let mut score = Score::default();
    let mut arrived = vec![false; origins.len()];
    let (mut function, mut is_in_body) = ("", false);
    for line in mir.lines() {
        if !line.is_empty() && !line.starts_with(' ') {
            function =
                line.strip_prefix("name:").map_or(function, |name| name.trim().trim_matches('\''));
            is_in_body = line.starts_with("body:");
        } else if is_in_body {
            let holders = PATTERNS.holder.find_iter(line).map(|holder| holder.as_str());
            let words = holders.filter(|holder| holder.starts_with(holder_name));
            let words = words.flat_map(|holder| holder.split([' ', ',', ')']));
            let indices: Vec<usize> = words.filter_map(|word| numbers.get(word).copied()).collect();
            indices.iter().for_each(|&index| arrived[index] = true);
            let marks: Vec<&Origin> = indices.iter().map(|&index| &origins[index]).collect();
            let inlinable = is_optimized.then_some(&defined);
            let function = if is_optimized { "" } else { function };
            let expected = Expectation { function, subjects: &subjects, inlinable };
            judge(line.trim(), &marks, &expected, &mut score);
        }
    }
    for (origin, arrived) in origins.iter().zip(arrived) {
        if !matches!(origin.class, Class::Free | Class::Opaque) {
            score.kept.count(arrived);
        }
    }
    score
}

fn judge(text: &str, marks: &[&Origin], expected: &Expectation, score: &mut Score) {
    let is_subject = |name: &str| expected.subjects.contains(&(expected.function, name));
    let is_optimized = expected.inlinable.is_some();
    let is_library = |name: &str| expected.inlinable.is_some_and(|own| !own.contains(name));
    let has = |class: Class| marks.iter().any(|mark| mark.class == class);
    let has_about = |class: Class, subject: &str| {
        marks.iter().any(|mark| mark.class == class && mark.subject.as_deref() == Some(subject))
    };
    let callees = || {
        marks
            .iter()
            .filter(|mark| mark.class == Class::Call)
            .filter_map(|mark| mark.subject.as_deref())
    };
    let own_callees = || callees().filter(|name| !is_library(name));
    let has_strayed = !is_optimized
        && marks.iter().any(|mark| mark.function.trim_matches('"') != expected.function);
    score.density.part += marks.len();
    score.density.whole += usize::from(!marks.is_empty());

    if let Some(call) = PATTERNS.call.captures(text).filter(|call| is_subject(&call[1])) {
        let is_rewritten = is_optimized && has(Class::Call) && own_callees().next().is_none();
        score.explained.count(has_about(Class::Call, &call[1]) || is_rewritten);
        let has_other_callee = own_callees().any(|name| name != &call[1]);
        score
            .misplaced
            .count(has_strayed || has(Class::Store) && !is_optimized || has_other_callee);
    }
    let is_expanded_call =
        callees().any(|name| matches!(name, "memcmp" | "bcmp") || is_library(name));
    let memory = text.split_once(" :: ").map_or("", |parts| parts.1);
    for (verb, class) in [("load", Class::Load), ("store", Class::Store)] {
        let Some(access) = PATTERNS.access.captures_iter(memory).find(|access| &access[1] == verb)
        else {
            continue;
        };
        // A pointer that llc's own IR passes made is in no marked instruction.
        let is_own = match access
            .get(2)
            .map(|name| name.as_str())
            .filter(|name| !is_optimized && is_subject(name))
        {
            Some(pointer) => has_about(class, pointer),
            None => has(class),
        };
        score.explained.count(is_own || has(Class::Opaque) || is_expanded_call);
        if class == Class::Store {
            score
                .misplaced
                .count(has_strayed || has(Class::Return) || own_callees().next().is_some());
        }
    }
    if PATTERNS.exit.is_match(text) {
        score.explained.count(has(Class::Return));
    } else if PATTERNS.jump.is_match(text) {
        score.explained.count(
            [Class::Branch, Class::Computation, Class::Opaque, Class::Free].into_iter().any(has),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_on_the_wrong_instruction_counts_against_it() {
        let origins = [(Class::Store, Some("p")), (Class::Call, Some("g")), (Class::Return, None)]
            .map(|(class, subject)| Origin {
                function: "f".into(),
                class,
                is_access: class != Class::Return,
                is_claimed: false,
                subject: subject.map(str::to_owned),
            });
        let mir = r#"  !0 = !{!"mark1"}
  !1 = !{!"mark2"}
name: f
body: |
    MOV32mi $rdi, 1, tags("survival" !0) :: (store (s32) into %ir.p)
    CALL64pcrel32 @g, tags("survival" !0, "survival" !1)
    RET64
"#;
        let score = score(&origins, mir, Carrier::Tags, false);
        let ratio = |part, whole| Ratio { part, whole };
        assert_eq!([score.explained, score.kept], [ratio(2, 3); 2]);
        assert_eq!([score.misplaced, score.density], [ratio(1, 2), ratio(3, 2)]);
    }
}
