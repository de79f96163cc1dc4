//! Sorts, names and values as SMT-LIB spells them.

use std::borrow::Cow;

use dashu_int::IBig;
use logos::Logos;

use super::formula::{Formulas, Sort, Value};
use super::sexp::Kind;
use crate::term::smtlib::string_literal;

pub(super) fn sort(formulas: &Formulas, sort: Sort) -> String {
    match sort {
        Sort::BitVec(width) => format!("(_ BitVec {width})"),
        Sort::Declared(place) => formulas.sorts[place as usize].clone(),
        plain => format!("{plain:?}"),
    }
}

/// A name that was read from a script, so that it holds no bar.
pub(super) fn symbol(name: &str) -> Cow<'_, str> {
    const RESERVED: [&str; 9] = ["!", "_", "as", "exists", "forall", "lambda", "let", "match", "par"];
    let mut tokens = Kind::lexer(name);
    let is_simple = tokens.next() == Some(Ok(Kind::Symbol)) && tokens.slice() == name;
    let is_standard = !name.starts_with(|first: char| first.is_ascii_digit()) && !name.contains(['\'', '#']);
    if is_simple && is_standard && !RESERVED.contains(&name) { name.into() } else { format!("|{name}|").into() }
}

pub(super) fn value(formulas: &Formulas, of: Sort, value: &Value) -> String {
    let width = if let Sort::BitVec(width) = of { width as usize } else { 0 };
    let padded = |digits: String, count: usize| "0".repeat(count - digits.len()) + &digits;
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(number) if *number < IBig::ZERO => format!("(- {})", -number),
        Value::Int(number) => number.to_string(),
        Value::Bits(bits) if width % 4 == 0 => format!("#x{}", padded(format!("{bits:x}"), width / 4)),
        Value::Bits(bits) => format!("#b{}", padded(format!("{bits:b}"), width)),
        Value::String(text) => string_literal(text).expect("models keep to the standard's alphabet"),
        Value::Element(number) => {
            let sort = sort(formulas, of);
            let name = format!("@{}_{number}", sort.replace(['|', '(', ')', ' '], ""));
            format!("(as {} {sort})", symbol(&name))
        }
    }
}

/// A message as a string literal on one line.
pub(super) fn message(text: &str) -> String {
    format!("\"{}\"", crate::input::printable(text).replace('"', "\"\""))
}
