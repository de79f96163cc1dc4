//! The values of number and string tokens.

use std::num::IntErrorKind;

use bumpalo::Bump;

use super::{Extent, Parsed, mistake};
use crate::input::duration;

pub fn number(text: &str, at: Extent) -> Parsed<u128> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let error = match hexadecimal.map_or_else(|| text.parse(), |digits| u128::from_str_radix(digits, 16)) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    if *error.kind() == IntErrorKind::PosOverflow {
        mistake(at, "this number is too large", "a literal must be below 2^128")
    } else if text.matches('.').count() == 3 {
        mistake(at, "an address cannot be written bare", format!(r#"write `ip("{text}")`, or `cidr("{text}/…")`"#))
    } else if duration::parse(text).is_ok() {
        mistake(at, "a duration cannot be written bare", format!(r#"write `duration("{text}")`"#))
    } else if text.parse::<f64>().is_ok() {
        mistake(at, "floating-point numbers are not supported", "use whole numbers of a smaller unit")
    } else if let Some(digits) = text.strip_suffix(['u', 'U']) {
        mistake(at, "unsigned integers are not supported", format!("write `{digits}`"))
    } else {
        mistake(at, format!("`{text}` is not a number"), "write only digits; a name like this needs backticks")
    }
}

pub fn string<'a>(token: &'a str, at: Extent, arena: &'a Bump) -> Parsed<&'a str> {
    let (prefix, quoted) = token.split_at(token.bytes().take_while(u8::is_ascii_alphabetic).count());
    if prefix.contains(['b', 'B']) {
        return mistake(at, "bytes are not supported", "write a string, without the `b`");
    }
    let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
    let body = &quoted[quotes..quoted.len() - quotes];
    if !prefix.is_empty() || !body.contains('\\') {
        return Ok(body);
    }
    let (mut value, mut rest) = (String::new(), body);
    while let Some((plain, tail)) = rest.split_once('\\') {
        let Some((escaped, len)) = escape(tail) else {
            let start = at.end - quotes - tail.len() - 1;
            let at = Extent { start, end: start + 1 + tail.ceil_char_boundary(1) };
            return mistake(at, "this is not a valid escape", r"write `\\` for a backslash");
        };
        value.push_str(plain);
        value.push(escaped);
        rest = &tail[len..];
    }
    Ok(arena.alloc_str(&(value + rest)))
}

/// The character that a backslash before `text` stands for, and how much of `text` that takes.
fn escape(text: &str) -> Option<(char, usize)> {
    let code = |start: usize, end: usize, radix: u32| {
        let code = text.get(start..end)?.chars().try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?));
        Some((char::from_u32(code?)?, end))
    };
    match text.chars().next()? {
        c @ ('\\' | '?' | '"' | '\'' | '`') => Some((c, 1)),
        'x' | 'X' => code(1, 3, 16),
        'u' => code(1, 5, 16),
        'U' => code(1, 9, 16),
        '0'..='3' => code(0, 3, 8),
        letter => Some((char::from(b"\x07\x08\x0c\n\r\t\x0b"["abfnrtv".find(letter)?]), 1)),
    }
}
