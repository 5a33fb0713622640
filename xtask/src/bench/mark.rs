//! Gives each instruction of a module its own number, in one of three carriers.

use std::fmt::Write;
use std::sync::LazyLock;

use regex::Regex;

pub const KIND: &str = "survival";

/// Above any number that `opt` gives to a node of the input.
const FIRST_FREE_NODE: usize = 100_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Tags,
    PcSections,
    DebugLines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Load,
    Store,
    Call,
    Return,
    Branch,
    /// An intrinsic, an atomic or inline assembly: it may become any kind of access.
    Opaque,
    Computation,
    /// Such as a phi or a cast, which often needs no code.
    Free,
}

#[derive(Debug, PartialEq)]
pub struct Origin {
    pub function: String,
    pub class: Class,
    /// The callee, or the pointer of a load or a store, without its sigil.
    pub subject: Option<String>,
}

pub struct Marked {
    pub text: String,
    /// The instruction with the number `n` is at `n - 1`.
    pub origins: Vec<Origin>,
}

pub const NAME: &str = r#"("[^"]*"|[-\w.$]+)"#;

fn origin_of(instruction: &str, function: &str) -> Origin {
    static OPCODE: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"^ *(?:%{NAME} = )?(?:\w*tail )?(\w+)")));
    static POINTER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(", ptr %{NAME}")));
    static CALLEE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"([@%]){NAME}\(")));

    let opcode = OPCODE.captures(instruction).and_then(|found| found.get(2));
    let pointer = || POINTER.captures(instruction).map(|found| found[1].to_owned());
    let (class, subject) = match opcode.map_or("", |opcode| opcode.as_str()) {
        "load" => (Class::Load, pointer()),
        "store" => (Class::Store, pointer()),
        "call" | "invoke" => match CALLEE.captures(instruction) {
            Some(callee) if !callee[2].starts_with("llvm.") && !instruction.contains(" asm ") => {
                (Class::Call, (&callee[1] == "@").then(|| callee[2].to_owned()))
            }
            _ => (Class::Opaque, None),
        },
        "atomicrmw" | "cmpxchg" | "va_arg" | "callbr" => (Class::Opaque, None),
        "ret" => (Class::Return, None),
        "br" if instruction.contains("br i1 ") => (Class::Branch, None),
        "switch" | "indirectbr" => (Class::Branch, None),
        "getelementptr" | "select" | "icmp" | "fcmp" | "add" | "sub" | "mul" | "udiv" | "sdiv"
        | "urem" | "srem" | "shl" | "lshr" | "ashr" | "and" | "or" | "xor" | "fadd" | "fsub"
        | "fmul" | "fdiv" | "frem" | "fneg" => (Class::Computation, None),
        _ => (Class::Free, None),
    };
    Origin { function: function.to_owned(), class, subject }
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[derive(Default)]
struct Nodes {
    text: String,
    count: usize,
}

impl Nodes {
    fn add(&mut self, node: impl std::fmt::Display) -> String {
        self.count += 1;
        let name = format!("!{}", FIRST_FREE_NODE + self.count);
        writeln!(self.text, "{name} = {node}").expect("a string takes any text");
        name
    }

    /// Returns the fields that a subprogram needs.
    fn add_compile_unit(&mut self) -> String {
        let file = self.add(r#"!DIFile(filename: "marked", directory: "")"#);
        let unit = self.add(format!(
            "distinct !DICompileUnit(language: DW_LANG_C, file: {file}, emissionKind: LineTablesOnly)"
        ));
        let version = self.add(r#"!{i32 2, !"Debug Info Version", i32 3}"#);
        self.text += &format!("!llvm.dbg.cu = !{{{unit}}}\n!llvm.module.flags = !{{{version}}}\n");
        format!("file: {file}, unit: {unit}, type: !DISubroutineType(types: !{{}})")
    }
}

/// `module` is as `opt` prints it; for debug lines, with its own debug info stripped.
pub fn mark(module: &str, carrier: Carrier) -> Marked {
    mark_every(1, module, carrier)
}

/// Marks only the instructions whose number is a multiple of `step`.
pub fn mark_every(step: usize, module: &str, carrier: Carrier) -> Marked {
    static FUNCTION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^define .*?@{NAME}\(")));
    let mut marked = Marked { text: String::new(), origins: Vec::new() };
    let mut nodes = Nodes::default();
    let unit = (carrier == Carrier::DebugLines).then(|| nodes.add_compile_unit());
    let (mut function, mut scope) = (None, String::new());
    // Switches, invokes and landing pads span several lines.
    let continues = |line: &&str| {
        line.starts_with("  ]") || (line.starts_with("    ") && !line.starts_with("    #dbg_"))
    };

    let mut lines = module.lines().peekable();
    while let Some(first) = lines.next() {
        let mut line = first.to_owned();
        if let Some(found) = FUNCTION.captures(first) {
            function = Some(found[1].to_owned());
            if let Some(unit) = &unit {
                scope = nodes
                    .add(format!("distinct !DISubprogram({unit}, spFlags: DISPFlagDefinition)"));
                line = format!("{} !dbg {scope} {{", first.trim_end_matches('{'));
            }
        } else if first == "}" {
            function = None;
        } else if let Some(function) = &function
            && first.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ';']))
        {
            while let Some(next) = lines.next_if(continues) {
                line = line + "\n" + next;
            }
            marked.origins.push(origin_of(&line, function));
            let number = marked.origins.len();
            let (kind, node) = match carrier {
                Carrier::Tags => (KIND, format!("!{{!\"mark{number}\"}}")),
                Carrier::PcSections => ("pcsections", format!("!{{!\"mark{number}\"}}")),
                Carrier::DebugLines => {
                    ("dbg", format!("!DILocation(line: {number}, scope: {scope})"))
                }
            };
            if number.is_multiple_of(step) {
                line += &format!(", !{kind} {}", nodes.add(node));
            }
        }
        marked.text += &(line + "\n");
    }
    marked.text += &nodes.text;
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_instruction_gets_one_mark_at_its_end() {
        let module = "define void @f(ptr %p) {\nbb:\n  %v = load i32, ptr %p\n  switch i32 %v, label %bb [\n    i32 1, label %bb\n  ]\nx:\n  tail call void @g()\n  ret void\n}\n";
        let marked = mark(module, Carrier::Tags);
        let found: Vec<_> =
            marked.origins.iter().map(|o| (o.class, o.subject.as_deref())).collect();
        let expected = [
            (Class::Load, Some("p")),
            (Class::Branch, None),
            (Class::Call, Some("g")),
            (Class::Return, None),
        ];
        assert_eq!(found, expected);
        assert!(marked.text.contains("label %bb\n  ], !survival !100000002\n"), "{}", marked.text);
        let few = mark_every(3, module, Carrier::Tags).text;
        assert_eq!(
            Vec::from_iter(few.lines().filter(|it| it.contains("!survival"))),
            ["  tail call void @g(), !survival !100000001"]
        );
    }
}
