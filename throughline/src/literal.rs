//! The values of literals, which rustc has lexed already.

/// The bytes of a string literal, raw or not.
pub fn string(literal: &str) -> Option<Vec<u8>> {
    if let Some(raw) = literal.strip_prefix('r') {
        return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.into());
    }
    let mut rest = literal.strip_prefix('"')?.strip_suffix('"')?;
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text += plain;
        let (letter, after) = escape.split_at_checked(1)?;
        let (meaning, after) = match letter {
            "x" => after.split_at_checked(2).and_then(character)?,
            "u" => after.strip_prefix('{')?.split_once('}').and_then(character)?,
            "\n" => (None, after.trim_start_matches([' ', '\t', '\n', '\r'])),
            "n" => (Some('\n'), after),
            "r" => (Some('\r'), after),
            "t" => (Some('\t'), after),
            "0" => (Some('\0'), after),
            itself => (itself.chars().next(), after),
        };
        text.extend(meaning);
        rest = after;
    }
    Some((text + rest).into())
}

fn character<'a>((digits, rest): (&str, &'a str)) -> Option<(Option<char>, &'a str)> {
    let code = u32::from_str_radix(&digits.replace('_', ""), 16).ok()?;
    Some((Some(char::from_u32(code)?), rest))
}

/// As in C, a number from 2^63 on stands for its 64 bits.
pub fn integer(literal: &str) -> Option<i64> {
    let (is_negative, number) = literal.strip_prefix('-').map_or((false, literal), |it| (true, it));
    let number = number.split(['i', 'u']).next()?.replace('_', "");
    let (radix, digits) = match number.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, number.as_str()),
    };
    let size = u64::from_str_radix(digits, radix).ok()?;
    match is_negative {
        true => 0_i64.checked_sub_unsigned(size),
        false => Some(size.cast_signed()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_mean_what_they_mean_to_rustc() {
        macro_rules! check {
            ($($text:literal)*) => {$(assert_eq!(string(stringify!($text)), Some($text.into()));)*};
        }
        check!("" "é" "a\"b\\" "\n\r\t\0\'" "\x41b" "\u{1_F600}x" r"a\n" r##"#"# "## "a\
            b");
        for other in ["b\"a\"", "c\"a\"", "'a'", "1", "\"a\"suffix"] {
            assert_eq!(string(other), None, "{other}");
        }
    }

    #[test]
    fn integers_have_64_bits() {
        let read = ["1_000u16", "0xFF", "0o17", "0b11_i8", "-9223372036854775808"].map(integer);
        assert_eq!(read, [1000, 255, 15, 3, i64::MIN].map(Some));
        assert_eq!(integer("0xffff_ffff_ffff_ffff"), Some(-1));
        for other in ["1.5", "1e3", "1f32", "18446744073709551616", "-9223372036854775809", "'u'"] {
            assert_eq!(integer(other), None, "{other}");
        }
    }
}
