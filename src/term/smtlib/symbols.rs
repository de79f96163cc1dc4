//! Users' text as SMT-LIB symbols and string literals.

use std::fmt::Write;
use std::io;

use rustc_hash::FxHashMap;

/// Reserved words, commands and theory symbols, of the standard and of Z3. Quoting would not set a name apart from
/// them, as `|and|` and `and` are one symbol.
const TAKEN: &str = "! _ as BINARY DECIMAL exists forall HEXADECIMAL lambda let match NUMERAL par STRING \
    assert check-sat check-sat-assuming declare-const declare-datatype declare-datatypes declare-fun declare-sort \
    declare-sort-parameter define-const define-fun define-fun-rec define-funs-rec define-sort echo exit get-assertions \
    get-assignment get-info get-model get-option get-proof get-unsat-assumptions get-unsat-core get-value pop push \
    reset reset-assertions set-info set-logic set-option \
    true false not => and or xor = distinct ite + - * / ** div mod abs <= < >= > divisible to_real to_int is_int \
    select store concat extract repeat zero_extend sign_extend rotate_left rotate_right int_to_bv ubv_to_int sbv_to_int \
    nat2bv int2bv char fp to_fp to_fp_unsigned NaN +oo -oo +zero -zero RNE RNA RTP RTN RTZ roundNearestTiesToEven \
    roundNearestTiesToAway roundTowardPositive roundTowardNegative roundTowardZero \
    rem implies iff if equals const default map pi euler nil cons insert head tail is-nil is-cons root-obj choice";

/// The starts of whole families of theory symbols, and of those that the standard keeps for solvers.
const TAKEN_PREFIXES: [&str; 10] = ["bv", "str.", "re.", "seq.", "set.", "fp.", "int.", "char.", "@", "."];

/// Hands out distinct symbols.
pub(crate) struct Symbols {
    /// The symbols in use, each with the last suffix tried on it.
    used: FxHashMap<String, u32>,
}

impl Symbols {
    pub(crate) fn new() -> Self {
        Self { used: TAKEN.split(' ').map(|word| (word.to_owned(), 0)).collect() }
    }

    /// A symbol not handed out before, as close to `name` as can be, and quoted if need be.
    pub(crate) fn fresh(&mut self, name: &str) -> String {
        let mut base = String::with_capacity(name.len());
        if name.is_empty() || TAKEN_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
            base.push('_');
        }
        for c in name.chars() {
            if (' '..='~').contains(&c) && c != '|' && c != '\\' {
                base.push(c);
            } else {
                let _ = write!(base, "%u{:04X}", u32::from(c));
            }
        }
        let mut symbol = base.clone();
        while self.used.contains_key(&symbol) {
            let suffix = self.used.entry(base.clone()).or_default();
            *suffix += 1;
            symbol = format!("{base}!{suffix}");
        }
        self.used.insert(symbol.clone(), 0);
        let is_simple = symbol.starts_with(|c: char| c.is_ascii_alphabetic())
            && symbol.chars().all(|c| c.is_ascii_alphanumeric() || "-_.!".contains(c));
        if is_simple { symbol } else { format!("|{symbol}|") }
    }
}

/// `text` as a literal of the theory of strings, whose alphabet ends at U+2FFFF.
pub(crate) fn string_literal(text: &str) -> io::Result<String> {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' => literal.push_str("\"\""),
            ' '..='~' if c != '\\' => literal.push(c),
            ..='\u{2FFFF}' => literal.extend(c.escape_unicode()),
            _ => {
                let message = format!("SMT-LIB strings cannot hold the character U+{:X}", u32::from(c));
                return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
            }
        }
    }
    literal.push('"');
    Ok(literal)
}
