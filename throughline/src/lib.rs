//! Tags that `cargo throughline` carries into the binary.
//!
//! ```
//! use throughline::tagged;
//!
//! #[throughline::tag("entry", "sum")]
//! fn sum(words: &[&str]) -> Result<u32, std::num::ParseIntError> {
//!     let mut total = 0;
//!     tagged!(("bound", 16), for word in words {
//!         total += tagged!(("input", "untrusted"), word.parse::<u32>()?);
//!     });
//!     Ok(total)
//! }
//! assert_eq!(sum(&["1", "2"]), Ok(3));
//! ```
//!
//! Both macros expand to the code that they are given, and nothing else. Under `cargo throughline`
//! they also write down where it stands.

mod literal;
mod site;
mod syntax;
mod tag;

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

use crate::site::Site;
use crate::tag::Tag;

/// `tagged!(("kind", VALUE, ...), EXPRESSION)` tags each instruction of the expression. If that
/// is a `for`, `while` or `loop`, it tags the loop and not its instructions.
///
/// A value is a string literal or an integer literal. Policies follow the kind: `"kind:inline"`.
#[proc_macro]
pub fn tagged(input: TokenStream) -> TokenStream {
    tag_expression(input).unwrap_or_else(Fault::into_error)
}

/// `#[throughline::tag("kind", VALUE, ...)]` tags a function, and not its instructions.
#[proc_macro_attribute]
pub fn tag(arguments: TokenStream, item: TokenStream) -> TokenStream {
    match tag_function(arguments, item.clone()) {
        Ok(()) => item,
        Err(fault) => TokenStream::from_iter([fault.into_error(), item]),
    }
}

fn tag_expression(input: TokenStream) -> Result<TokenStream, Fault> {
    let usage = || Fault::new(Span::call_site(), r#"expected `("kind", VALUE, ...), EXPRESSION`"#);
    let tokens = Vec::from_iter(input);
    let [written, comma, code @ ..] = &tokens[..] else { return Err(usage()) };
    let code = match code {
        [code @ .., last] if syntax::is_punct(last, ',') => code,
        code => code,
    };
    let tag = match &syntax::unwrapped(std::slice::from_ref(written))[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            Tag::parse(group.stream())?
        }
        _ => return Err(usage()),
    };
    if code.is_empty() || !syntax::is_punct(comma, ',') {
        return Err(usage());
    }
    site::record(|| Site::of_expression(&tag, code))?;
    Ok(code.iter().cloned().collect())
}

fn tag_function(arguments: TokenStream, item: TokenStream) -> Result<(), Fault> {
    let tag = Tag::parse(arguments)?;
    let (name, body) = syntax::function(item).ok_or_else(|| {
        let advice = "only a function with a body takes this attribute: use `tagged!` for code";
        Fault::new(Span::call_site(), advice)
    })?;
    site::record(|| Site::of_function(&tag, &name, &body))
}

struct Fault {
    span: Span,
    message: String,
}

impl Fault {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    fn into_error(self) -> TokenStream {
        let message = TokenTree::from(Literal::string(&self.message));
        let call: [TokenTree; 3] = [
            Ident::new("compile_error", self.span).into(),
            Punct::new('!', Spacing::Alone).into(),
            Group::new(Delimiter::Brace, message.into()).into(),
        ];
        TokenStream::from_iter(call.map(|mut token| {
            token.set_span(self.span);
            token
        }))
    }
}
