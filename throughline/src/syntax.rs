//! The little of Rust's grammar that the macros need. A parser would cost each user's build.

use proc_macro::{Delimiter, Ident, TokenStream, TokenTree};

pub fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(word) if words.contains(&word.to_string().as_str()))
}

fn is_block(token: &TokenTree) -> bool {
    let inside = unwrapped(std::slice::from_ref(token));
    matches!(&inside[..], [TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace)
}

/// Without the unseen brackets around what `macro_rules!` passes on.
pub fn unwrapped(tokens: &[TokenTree]) -> Vec<TokenTree> {
    match tokens {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            unwrapped(&Vec::from_iter(group.stream()))
        }
        _ => tokens.to_vec(),
    }
}

/// The name and the body of a function's definition.
pub fn function(item: TokenStream) -> Option<(String, TokenTree)> {
    let tokens = unwrapped(&Vec::from_iter(item));
    let keyword = tokens.iter().position(|token| is_word(token, &["fn"]))?;
    let [TokenTree::Ident(name)] = &unwrapped(tokens.get(keyword + 1..keyword + 2)?)[..] else {
        return None;
    };
    let body = tokens.last().filter(|last| is_block(last))?;
    let body = unwrapped(std::slice::from_ref(body)).pop()?;
    Some((name.to_string().trim_start_matches("r#").to_owned(), body))
}

/// How many of the tokens are the loop that the first one begins.
fn length_of_loop(tokens: &[TokenTree]) -> Option<usize> {
    let [keyword, next, ..] = tokens else { return None };
    if !is_word(keyword, &["for", "while", "loop"]) || is_punct(next, '<') {
        return None;
    }
    let mut is_in_pattern = is_word(keyword, &["for"]);
    let mut blocks_in_head = 0;
    for (index, pair) in tokens.windows(2).enumerate() {
        let [before, token] = pair else { continue };
        // A block right after these is an operand, or a macro's input.
        let is_operand = is_word(before, &["in", "while", "match", "if"])
            || matches!(before, TokenTree::Punct(it) if !".?>".contains(it.as_char()));
        if is_in_pattern {
            is_in_pattern = !is_word(token, &["in"]) && !is_punct(token, '=');
        } else if is_word(token, &["let"]) {
            is_in_pattern = true;
        } else if is_word(token, &["match", "if", "else", "unsafe", "const", "async", "loop"]) {
            blocks_in_head += usize::from(!(is_word(before, &["else"]) && is_word(token, &["if"])));
        } else if is_block(token) && !is_operand {
            let Some(fewer) = blocks_in_head.checked_sub(1) else { return Some(index + 2) };
            blocks_in_head = fewer;
        }
    }
    None
}

/// The tokens of an expression that is one loop, without its label and attributes.
pub fn as_loop(expression: &[TokenTree]) -> Option<Vec<TokenTree>> {
    let tokens = unwrapped(expression);
    let mut rest = &tokens[..];
    loop {
        rest = match rest {
            [hash, _, rest @ ..] if is_punct(hash, '#') => rest,
            [quote, _, colon, rest @ ..] if is_punct(quote, '\'') && is_punct(colon, ':') => rest,
            _ => return (length_of_loop(rest)? == rest.len()).then(|| rest.to_vec()),
        };
    }
}

/// Calls `visit` with the tokens and with those inside each group, at any depth.
pub fn for_each_level(tokens: &[TokenTree], visit: &mut impl FnMut(&[TokenTree])) {
    visit(tokens);
    for token in tokens {
        if let TokenTree::Group(group) = token {
            for_each_level(&Vec::from_iter(group.stream()), visit);
        }
    }
}

/// The loops among the tokens of one level.
pub fn loops(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    (0..tokens.len()).filter_map(|at| Some(&tokens[at..][..length_of_loop(&tokens[at..])?]))
}

/// The uses of macros among the tokens of one level, path and all, with their names.
pub fn macro_calls(tokens: &[TokenTree]) -> impl Iterator<Item = (&[TokenTree], &Ident)> {
    tokens.windows(3).enumerate().filter_map(|(at, window)| {
        let [word @ TokenTree::Ident(name), bang, TokenTree::Group(_)] = window else {
            return None;
        };
        let mut start = at;
        while let [.., TokenTree::Ident(_), first, second] = &tokens[..start]
            && is_punct(first, ':')
            && is_punct(second, ':')
        {
            start -= 3;
        }
        let is_negation = is_word(word, &["if", "while", "match", "return", "break", "in"]);
        (is_punct(bang, '!') && !is_negation).then_some((&tokens[start..at + 3], name))
    })
}
