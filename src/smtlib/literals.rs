//! Numerals, bit-vector literals and strings.

use dashu_int::UBig;

use super::error::Parsed;
use super::formula::{Formulas, Node, Sort, Value};
use super::sexp::{Kind, Sexp};
use super::theory::{MOST_BITS, check_width};
use crate::term::MAX_STRING_LENGTH;

/// The last code point of SMT-LIB's alphabet.
pub(super) const LAST_CHARACTER: char = '\u{2FFFF}';

pub(super) fn atom(formulas: &mut Formulas, sexp: Sexp) -> Parsed<Node> {
    let text = sexp.text();
    match sexp.kind() {
        Kind::Numeral => Ok(formulas.int(number(sexp, text, 10)?)),
        kind @ (Kind::Hexadecimal | Kind::Binary) => {
            let digit_bits = if kind == Kind::Binary { 1 } else { 4 };
            let width = check_width((text.len() as u64 - 2) * digit_bits).map_err(|message| sexp.error(message))?;
            Ok(formulas.bits(width, number(sexp, &text[2..], 1 << digit_bits)?))
        }
        Kind::String => string(formulas, sexp, unescape(&unquote(sexp)?)),
        Kind::Decimal => Err(sexp.error(format!("`{text}` belongs to real arithmetic, which jointly does not decide"))),
        _ => Err(sexp.expected("a term")),
    }
}

/// `(_ bv5 8)` or `(_ char #x41)`.
pub(super) fn indexed(formulas: &mut Formulas, sexp: Sexp) -> Parsed<Node> {
    let name = sexp.items().nth(1).ok_or_else(|| sexp.expected("a term"))?.symbol()?;
    if let Some(refusal) = super::theory::refusal(name) {
        return Err(sexp.error(refusal));
    }
    let [_, _, index] = sexp.exactly("(_ bvVALUE WIDTH)")?;
    if name == "char" && index.kind() == Kind::Hexadecimal {
        let character = u32::from_str_radix(&index.text()[2..], 16).ok().and_then(char::from_u32);
        return string(formulas, sexp, character.map(String::from));
    }
    let digits = name.strip_prefix("bv").filter(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()));
    let value = number(sexp, digits.ok_or_else(|| sexp.expected("`(_ bvVALUE WIDTH)`"))?, 10)?;
    let width = check_width(index.numeral()?.into()).map_err(|message| index.error(message))?;
    Ok(formulas.bits(width, value.split_bits(width as usize).0))
}

fn number(sexp: Sexp, digits: &str, radix: u32) -> Parsed<UBig> {
    if digits.len() > MOST_BITS as usize {
        return Err(sexp.error(format!("this number has more than the limit of {MOST_BITS} digits")));
    }
    UBig::from_str_radix(digits, radix).map_err(|_| sexp.expected("a number"))
}

fn string(formulas: &mut Formulas, sexp: Sexp, text: Option<String>) -> Parsed<Node> {
    let fits = |text: &String| text.chars().all(|character| character <= LAST_CHARACTER);
    let text = text
        .filter(fits)
        .ok_or_else(|| sexp.error("jointly does not decide strings with surrogates or with code points past 2FFFF"))?;
    if text.chars().count() > MAX_STRING_LENGTH {
        return Err(sexp.error(format!("this string is longer than the limit of {MAX_STRING_LENGTH} characters")));
    }
    Ok(formulas.constant(Sort::String, Value::String(text.into())))
}

/// A string literal's text, as commands and options take it.
pub(super) fn unquote(sexp: Sexp) -> Parsed<String> {
    match sexp.kind() {
        Kind::String => Ok(sexp.text()[1..sexp.text().len() - 1].replace("\"\"", "\"")),
        _ => Err(sexp.expected("a string in double quotes")),
    }
}

/// Resolves `\u1234` and `\u{1}` to `\u{2FFFF}`. Any other backslash stands for itself. `None` for a surrogate.
fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split("\\u");
    let mut plain = parts.next()?.to_owned();
    for part in parts {
        let braced =
            part.strip_prefix('{').and_then(|rest| rest.split_once('}')).filter(|(digits, _)| digits.len() <= 5);
        let escape = braced
            .or_else(|| part.split_at_checked(4))
            .filter(|(digits, _)| digits.bytes().all(|d| d.is_ascii_hexdigit()));
        match escape.and_then(|(digits, rest)| Some((u32::from_str_radix(digits, 16).ok()?, rest))) {
            Some((code, rest)) if code <= LAST_CHARACTER as u32 => {
                plain.push(char::from_u32(code)?);
                plain.push_str(rest);
            }
            _ => plain.extend(["\\u", part]),
        }
    }
    Some(plain)
}
