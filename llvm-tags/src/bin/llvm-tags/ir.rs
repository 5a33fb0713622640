//! Just enough of textual IR to find each instruction's tags and source line.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, ensure};
use llvm_tags::{Expansion, Result, Value};

use crate::source::SourceLine;

const SET_MARKER: &str = r#"!"llvm.carry.set""#;

pub struct Function<'a> {
    pub name: String,
    pub lines: Vec<&'a str>,
}

pub struct Module<'a> {
    pub functions: Vec<Function<'a>>,
    nodes: HashMap<&'a str, &'a str>,
}

/// The lines of one instruction. A `switch`, `invoke`, `callbr` or `landingpad` has several.
pub struct Instruction<'a>(&'a [&'a str]);

pub fn read(path: &Path) -> anyhow::Result<String> {
    let bytes = fs_err::read(path)?;
    ensure!(!bytes.starts_with(b"BC\xc0\xde"), "this is bitcode: run llvm-dis on it first");
    String::from_utf8(bytes).context("this is not UTF-8 text")
}

/// The pieces between the commas that are outside quotes and brackets, up to a comment.
fn pieces(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut end) = (Vec::new(), 0, text.len());
    let (mut depth, mut is_quoted) = (0_usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => found.push(&text[std::mem::replace(&mut start, at + 1)..at]),
            b';' => {
                end = at;
                break;
            }
            _ => {}
        }
    }
    found.push(&text[start..end]);
    found.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// Undoes IR's `\\` and `\XX`.
fn unescaped(text: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((plain, after)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let code = after.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(code.unwrap_or(b'\\'));
        rest = if code.is_some() { &after[2..] } else { after.strip_prefix('\\').unwrap_or(after) };
    }
    bytes.extend(rest.bytes());
    bytes
}

/// The name that `text` starts with, quoted or not.
fn name_at(text: &str) -> String {
    let name = match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => text.split(['(', ' ']).next(),
    };
    String::from_utf8_lossy(&unescaped(name.unwrap_or_default())).into_owned()
}

fn constant(text: &str) -> Option<Value<'_>> {
    let (ty, word) = text.split_once(' ')?;
    let word = word.trim();
    if let Some(global) = word.strip_prefix('@') {
        return Some(Value::Symbol(name_at(global).into()));
    }
    if matches!(ty, "float" | "double") {
        let number = match word.strip_prefix("0x") {
            Some(bits) => f64::from_bits(u64::from_str_radix(bits, 16).ok()?),
            None => word.parse().ok()?,
        };
        return number.is_finite().then_some(Value::Real(number));
    }
    let width: u32 = ty.strip_prefix('i')?.parse().ok()?;
    Some(match (word, word.parse::<i128>()) {
        ("true" | "false", _) => Value::Integer((word == "true").into()),
        // IR takes 255 for an i8, and means -1.
        (_, Ok(number)) if (2..=64).contains(&width) => {
            Value::Integer((number as i64) << (64 - width) >> (64 - width))
        }
        _ => word.parse().map_or(Value::Decimal(word.into()), Value::Integer),
    })
}

impl Function<'_> {
    /// Labels, comments and the like come too, as instructions with no tags.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut is_in_switch = false;
        let body = self.lines.get(1..).unwrap_or_default();
        let groups = body.chunk_by(move |before, line| {
            let (before, word) =
                (before.trim(), line.split([' ', '\t', ',']).find(|w| !w.is_empty()));
            is_in_switch = (is_in_switch && !before.starts_with(']'))
                || (before.starts_with("switch ") && before.ends_with('['));
            is_in_switch || matches!(word, Some("to" | "cleanup" | "catch" | "filter"))
        });
        groups.map(Instruction)
    }
}

impl<'a> Instruction<'a> {
    /// The one with the attachments.
    pub fn last_line(&self) -> &'a str {
        self.0.last().copied().unwrap_or_default()
    }

    /// On one line, without attachments and comments.
    pub fn text(&self) -> String {
        let code = |line: &&str| {
            Vec::from_iter(pieces(line).into_iter().filter(|piece| !piece.starts_with('!')))
                .join(", ")
        };
        Vec::from_iter(self.0.iter().map(code)).join(" ")
    }
}

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut module = Self { functions: Vec::new(), nodes: HashMap::new() };
        let mut is_in_function = false;
        for line in text.trim_start_matches('\u{feff}').lines() {
            let words = line.trim();
            if let Some((_, name)) = words.strip_prefix("define ").and_then(|w| w.split_once('@')) {
                module.functions.push(Function { name: name_at(name), lines: Vec::new() });
                is_in_function = true;
            }
            if let Some(function) = module.functions.last_mut().filter(|_| is_in_function) {
                function.lines.push(line);
                is_in_function = !words.starts_with('}');
            } else if let Some((id, node)) =
                words.split_once('=').filter(|_| words.starts_with('!'))
            {
                let node = pieces(node).first().copied().unwrap_or_default();
                module.nodes.insert(id.trim(), node.trim_start_matches("distinct").trim());
            }
        }
        module
    }

    fn operands(&self, node: &'a str) -> Option<Vec<&'a str>> {
        let text = self.nodes.get(node).copied().unwrap_or(node);
        Some(pieces(text.strip_prefix("!{")?.strip_suffix('}')?))
    }

    /// The line's attachments of the wanted kinds, sets flattened.
    pub fn tags(&self, line: &'a str, kinds: &HashSet<String>) -> Result<Vec<(String, Value<'a>)>> {
        let mut tags = Vec::new();
        let attachments = pieces(line).into_iter().filter_map(|piece| piece.strip_prefix('!'));
        for (kind, node) in attachments.filter_map(|text| text.split_once(char::is_whitespace)) {
            let (kind, mut seen) = (name_at(kind), HashSet::new());
            let mut pending = Vec::from_iter(kinds.contains(&kind).then_some(node.trim()));
            while let Some(node) = pending.pop() {
                match self.operands(node) {
                    _ if !seen.insert(node) => {}
                    Some(set) if set.first() == Some(&SET_MARKER) => pending.extend(&set[1..]),
                    Some(_) => {
                        tags.push((kind.clone(), self.value(node, &mut Expansion::default())?))
                    }
                    None => tags.push((kind.clone(), Value::Node(vec![self.opaque(node)]))),
                }
            }
        }
        Ok(tags)
    }

    /// The entries of named metadata, such as `!llvm.ids`.
    pub fn named(&self, name: &'a str) -> Result<Vec<Value<'a>>> {
        let entries = self.operands(name).unwrap_or_default().into_iter();
        entries.map(|entry| self.value(entry, &mut Expansion::default())).collect()
    }

    /// A field of a debug-info node, such as the `line` of a `!DILocation`.
    fn field(&self, node: &'a str, name: &str) -> Option<&'a str> {
        let text = self.nodes.get(node).copied().unwrap_or(node);
        let fields = pieces(text.split_once('(')?.1.strip_suffix(')')?);
        fields
            .into_iter()
            .find_map(|field| Some(field.strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    /// Line 0 stands for code that has none.
    pub fn source_line(&self, instruction: &Instruction<'a>) -> Option<SourceLine> {
        let attachments = pieces(instruction.last_line());
        let place = attachments.into_iter().find_map(|piece| piece.strip_prefix("!dbg "))?.trim();
        let number = |name| self.field(place, name).and_then(|text| text.parse().ok());
        let file = self.field(self.field(place, "scope")?, "file")?;
        let path = |name| self.field(file, name).map(name_at).unwrap_or_default().into();
        Some(SourceLine {
            file: path("filename"),
            directory: path("directory"),
            line: number("line").filter(|line| *line != 0)?,
            column: number("column").unwrap_or_default(),
        })
    }

    fn opaque(&self, text: &'a str) -> Value<'a> {
        Value::Text(self.nodes.get(text).copied().unwrap_or(text).into())
    }

    fn value(&self, text: &'a str, tree: &mut Expansion<&'a str>) -> Result<Value<'a>> {
        if let Some(operands) = self.operands(text) {
            let mut rest = operands.iter().copied();
            return tree.node(text, operands.len(), |tree| {
                self.value(rest.next().unwrap_or_default(), tree)
            });
        }
        Ok(match text.strip_prefix("!\"").and_then(|rest| rest.strip_suffix('"')) {
            Some(string) => Value::String(unescaped(string).into()),
            None if text == "null" => Value::Null,
            None => constant(text).unwrap_or_else(|| self.opaque(text)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attachments_read_as_the_section_holds_them() {
        let text = "\u{feff}define void @\"f g\"() {\r\n  ret void, !dbg !9, !k !0 ; , !k !3\r\n}\r\n\
                    !0 = !{!\"llvm.carry.set\", !1, !0}\r\n\
                    !1 = distinct !{!1, !\"a,\\22;\", i8 255, i1 true, null, ptr @x, !{double 0.5}}\r\n";
        let module = Module::parse(text);
        let function = &module.functions[0];
        assert_eq!((&*function.name, function.lines.len()), ("f g", 3));
        let tags = module.tags(function.lines[1], &HashSet::from(["k".to_owned()])).unwrap();
        let printed = Vec::from_iter(tags.iter().map(|(kind, value)| format!("{kind} {value}")));
        assert_eq!(printed, [r#"k [{"cycle":1},"a,\";",-1,1,null,{"symbol":"x"},[0.5]]"#]);
    }

    #[test]
    fn instructions_of_several_lines_read_as_one() {
        let text = r#"define void @f(i32 %x) {
  switch i32 %x, label %catch [
    i32 0, label %cleanup
    i32 1, label %cleanup
  ], !dbg !0
cleanup:
  invoke void @"g, !h"(i32 1, i32 2)
          to label %catch unwind label %catch, !k !0 ; why
catch:
  %p = landingpad { ptr, i32 }
          cleanup, !k !0
}
!0 = !DILocation(line: 7, column: 3, scope: !1)
!1 = distinct !DILexicalBlock(scope: !3, file: !2, line: 6)
!2 = !DIFile(filename: "a, (b).c", directory: "/d")
"#;
        let module = Module::parse(text);
        let all = Vec::from_iter(module.functions[0].instructions());
        let expected = [
            "switch i32 %x, label %catch [ i32 0, label %cleanup i32 1, label %cleanup ]",
            "cleanup:",
            r#"invoke void @"g, !h"(i32 1, i32 2) to label %catch unwind label %catch"#,
            "catch:",
            "%p = landingpad { ptr, i32 } cleanup",
            "}",
        ];
        assert_eq!(Vec::from_iter(all.iter().map(Instruction::text)), expected);
        assert_eq!(module.source_line(&all[0]).unwrap().to_string(), "a, (b).c:7:3");
        assert!(module.source_line(&all[2]).is_none());
    }
}
