//! Writes down where tagged code stands, as one line of JSON for each use of a macro.
//!
//! `cargo throughline` names the file, and reads it in its `sites.rs`.

use std::fmt;
use std::io::Write;

use proc_macro::{Span, TokenTree};

use crate::tag::Tag;
use crate::{Fault, syntax};

/// Raised when `cargo throughline` could misread a line.
const FORMAT: u32 = 1;

/// Lines and columns count from 1, the columns in characters. The end is not part of it.
#[derive(Clone)]
struct Range {
    file: String,
    start: (usize, usize),
    end: (usize, usize),
}

pub struct Site {
    subject: &'static str,
    tag: String,
    /// The use of the macro.
    at: Range,
    ranges: Vec<Range>,
    /// For a loop: the loops and the macros that are written inside it.
    inner: Vec<Range>,
    /// For a function its name, and for other code the names of the macros in it.
    names: Vec<String>,
}

impl Range {
    fn of(span: Span) -> Self {
        let path = span.local_file().and_then(|path| std::path::absolute(path).ok());
        Self {
            file: path.map(|path| path.to_string_lossy().into_owned()).unwrap_or_default(),
            start: (span.line(), span.column()),
            end: (span.end().line(), span.end().column()),
        }
    }

    fn of_all(tokens: &[TokenTree]) -> Option<Self> {
        let (first, last) = (Self::of(tokens.first()?.span()), Self::of(tokens.last()?.span()));
        Some(Self { end: if last.file == first.file { last.end } else { first.end }, ..first })
    }

    fn contains(&self, other: &Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

impl Site {
    fn new(subject: &'static str, tag: &Tag, code: &[TokenTree]) -> Self {
        let at = Range::of(Span::call_site());
        let mut ranges = Vec::<Range>::new();
        // A token that another macro passed in stands where that one is used.
        syntax::for_each_level(code, &mut |tokens| {
            for range in tokens.iter().map(|token| Range::of(token.span())) {
                // A procedural macro gives all that it writes one place, tagged or not.
                let is_shared = range.contains(&at);
                if !is_shared && !ranges.iter().any(|known| known.contains(&range)) {
                    ranges.push(range);
                }
            }
        });
        Self { subject, tag: tag.to_string(), at, ranges, inner: Vec::new(), names: Vec::new() }
    }

    pub fn of_function(tag: &Tag, name: &str, body: &TokenTree) -> Result<Self, Fault> {
        let mut site = Self::new("function", tag, std::slice::from_ref(body));
        site.names.push(name.to_owned());
        Ok(site)
    }

    pub fn of_expression(tag: &Tag, code: &[TokenTree]) -> Result<Self, Fault> {
        let whole_loop = syntax::as_loop(code);
        let mut site = Self::new(if whole_loop.is_some() { "loop" } else { "code" }, tag, code);
        if let Some(whole_loop) = whole_loop {
            syntax::for_each_level(&whole_loop[1..], &mut |tokens| {
                let macros = syntax::macro_calls(tokens).map(|(call, _)| call);
                site.inner.extend(syntax::loops(tokens).chain(macros).filter_map(Range::of_all));
            });
        } else {
            syntax::for_each_level(code, &mut |tokens| {
                site.names.extend(syntax::macro_calls(tokens).map(|(_, name)| name.to_string()));
            });
        }
        if tag.is_claim() && !site.ranges.iter().all(|range| site.at.contains(range)) {
            let why = "a claim cannot be put on code that another macro passes in, since that may \
                       use the code elsewhere too: write `tagged!` around the code itself";
            return Err(Fault::new(Span::call_site(), why));
        }
        Ok(site)
    }
}

/// Under plain Cargo it does nothing.
pub fn record(site: impl FnOnce() -> Result<Site, Fault>) -> Result<(), Fault> {
    let Some(path) = std::env::var_os("THROUGHLINE_SITES") else { return Ok(()) };
    let line = format!("{}\n", site()?);
    let file = std::fs::File::options().append(true).open(&path);
    file.and_then(|mut file| file.write_all(line.as_bytes())).map_err(|error| {
        Fault::new(Span::call_site(), format!("cannot write to {}: {error}", path.display()))
    })
}

struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("\"")?;
        self.0.chars().try_for_each(|letter| match letter {
            '"' | '\\' | ..' ' => write!(out, "\\u{:04x}", u32::from(letter)),
            _ => write!(out, "{letter}"),
        })?;
        out.write_str("\"")
    }
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(","))
}

impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [start, end] = [self.start, self.end].map(|(line, column)| list([line, column]));
        write!(out, r#"{{"file":{},"start":{start},"end":{end}}}"#, Quoted(&self.file))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { subject, at, .. } = self;
        let (tag, names) = (Quoted(&self.tag), list(self.names.iter().map(|name| Quoted(name))));
        let (ranges, inner) = (list(&self.ranges), list(&self.inner));
        write!(out, r#"{{"format":{FORMAT},"subject":"{subject}","tag":{tag},"at":{at},"#)?;
        write!(out, r#""ranges":{ranges},"inner":{inner},"names":{names}}}"#)
    }
}
