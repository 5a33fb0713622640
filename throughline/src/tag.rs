//! A tag as it is written: `"kind[:policy...]"`, then string and integer literals.

use std::fmt;

use proc_macro::{Span, TokenStream, TokenTree};

use crate::{Fault, literal, syntax};

pub struct Tag {
    kind: Vec<u8>,
    values: Vec<Value>,
}

enum Value {
    String(Vec<u8>),
    Integer(i64),
}

impl Tag {
    pub fn parse(tokens: TokenStream) -> Result<Self, Fault> {
        let tokens = Vec::from_iter(tokens);
        let mut parts = Vec::from_iter(tokens.split(|token| syntax::is_punct(token, ',')));
        parts.pop_if(|last| last.is_empty());
        let fault = |part: &[TokenTree], expected: &str| {
            Fault::new(part.first().map_or(Span::call_site(), TokenTree::span), expected)
        };
        let (first, rest) = parts.split_first().map_or((&[][..], &[][..]), |(a, b)| (*a, b));
        let kind = match value(first) {
            Some(Value::String(kind)) if !kind.is_empty() => kind,
            _ => return Err(fault(first, "expected the tag's kind, as a string literal")),
        };
        let expected = "expected a string literal or a 64-bit integer literal";
        let values = rest.iter().map(|part| value(part).ok_or_else(|| fault(part, expected)));
        Ok(Self { kind, values: values.collect::<Result<_, _>>()? })
    }

    pub fn is_claim(&self) -> bool {
        self.kind.split(|&byte| byte == b':').skip(1).any(|word| word == b"all")
    }
}

fn value(tokens: &[TokenTree]) -> Option<Value> {
    match &syntax::unwrapped(tokens)[..] {
        [TokenTree::Literal(written)] => {
            let text = written.to_string();
            let integer = || literal::integer(&text).map(Value::Integer);
            literal::string(&text).map(Value::String).or_else(integer)
        }
        [minus, size] if syntax::is_punct(minus, '-') => {
            literal::integer(&format!("-{size}")).map(Value::Integer)
        }
        _ => None,
    }
}

fn write_string(out: &mut fmt::Formatter, bytes: &[u8]) -> fmt::Result {
    out.write_str("\"")?;
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !b"\"\\".contains(&byte) => write!(out, "{}", char::from(byte))?,
            _ => write!(out, "\\{byte:03o}")?,
        }
    }
    out.write_str("\"")
}

/// In the syntax of the C pragma, which LLVM reads, and in printable ASCII.
impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_string(out, &self.kind)?;
        self.values.iter().try_for_each(|value| {
            out.write_str(", ")?;
            match value {
                Value::String(bytes) => write_string(out, bytes),
                Value::Integer(number) => write!(out, "{number}"),
            }
        })
    }
}
