//! Reads CNF, group CNF and weighted CNF.
//!
//! A header's counts never size anything. They may be too low, but missing clauses suggest a file cut short, whose
//! answer could be wrong.

use super::formula::{Format, Formula, Member};
use super::scan::{Scanner, SyntaxError};
use crate::sat::{ClauseSink, Cnf, Lit};

/// The highest variable number. The largest competition files have half as many.
const MOST_VARIABLES: u64 = 100_000_000;
/// The most clauses, and the highest group number.
const MOST_CLAUSES: u64 = 2_000_000_000;

struct Header {
    format: Format,
    variables: u64,
    clauses: Option<u64>,
    /// The weight from which a clause is hard.
    top: Option<u64>,
}

/// Reads a whole file. `extension`, from its name, only settles the format when the content cannot.
pub fn read(text: &[u8], extension: Option<&str>) -> Result<Formula, SyntaxError> {
    let mut scanner = Scanner::new(text);
    let header = match scanner.peek() {
        Some(b'p' | b'P') => header(&mut scanner)?,
        _ => Header { format: headless_format(scanner.clone(), extension)?, variables: 0, clauses: None, top: None },
    };
    let (mut cnf, mut members, mut clause) = (Cnf::default(), Vec::new(), Vec::new());
    while scanner.peek().is_some() {
        let (start, number) = (scanner.clone(), cnf.clause_count() as u64 + 1);
        match header.format {
            Format::Cnf => {}
            Format::Groups => members.push(group(&mut scanner)?),
            Format::Weighted | Format::Weighted2022 => {
                members.push(weight(&mut scanner, header.top)?.map(|weight| Member { number: number as u32, weight }));
            }
        }
        let closed = literals(&mut scanner, &mut clause)?;
        if !closed && (header.clauses != Some(number) || clause.is_empty()) {
            return Err(scanner.error("the last clause does not end in 0; is the file cut short?"));
        }
        if clause.is_empty() && header.clauses.is_some_and(|declared| number > declared) {
            return Err(start.error("this 0 is an empty clause that the header does not count; remove it, or count it"));
        }
        let needed = clause.iter().map(|lit| lit.var().index() + 1).max().unwrap_or(0);
        (cnf.var_count()..needed).for_each(|_| _ = cnf.new_var());
        cnf.add_clause(&clause);
    }
    if scanner.has_more_after_end() {
        return Err(scanner.error("this follows a `%`, which ends the file; start comments with `c`"));
    }
    if let Some(declared) = header.clauses.filter(|&declared| declared > cnf.clause_count() as u64) {
        let found = cnf.clause_count();
        let fix = "if it is not cut short, correct the header";
        return Err(scanner.error(format!("the file ends after {found} of the header's {declared} clauses; {fix}")));
    }
    Ok(Formula::new(header.format, cnf, members, header.variables as usize))
}

fn header(scanner: &mut Scanner) -> Result<Header, SyntaxError> {
    let line = String::from_utf8_lossy(scanner.line()).to_ascii_lowercase();
    let mut words = line.split_whitespace();
    let names = (words.next(), words.next());
    let counts: Result<Vec<u64>, _> = words.take_while(|word| !word.starts_with('c')).map(str::parse).collect();
    let (format, variables, clauses, top) = match (names, counts.as_deref()) {
        ((Some("p"), Some("cnf")), Ok(&[variables, clauses])) => (Format::Cnf, variables, clauses, None),
        ((Some("p"), Some("gcnf")), Ok(&[variables, clauses, groups])) if groups <= MOST_CLAUSES => {
            (Format::Groups, variables, clauses, None)
        }
        ((Some("p"), Some("wcnf")), Ok(&[variables, clauses, ref top @ ..])) if top.len() <= 1 => {
            (Format::Weighted, variables, clauses, top.first().copied())
        }
        _ => {
            return Err(scanner.error(
                "the header is not valid; write `p cnf VARIABLES CLAUSES`, `p gcnf VARIABLES CLAUSES GROUPS` or \
                 `p wcnf VARIABLES CLAUSES TOP`",
            ));
        }
    };
    for (count, limit, what) in [(variables, MOST_VARIABLES, "variables"), (clauses, MOST_CLAUSES, "clauses")] {
        if count > limit {
            return Err(scanner.error(format!("the header declares {count} {what}, and the limit is {limit}")));
        }
    }
    scanner.skip_line();
    Ok(Header { format, variables, clauses: Some(clauses), top })
}

/// Without a header, `3 1 0` is either a clause of two literals or one of weight 3. Another line may tell which.
fn headless_format(mut scanner: Scanner, extension: Option<&str>) -> Result<Format, SyntaxError> {
    let start = scanner.clone();
    let named = |name: &str| extension.is_some_and(|extension| extension.eq_ignore_ascii_case(name));
    let (mut negated, mut empty) = (false, true);
    while let Some(byte) = scanner.peek() {
        match byte {
            b'h' | b'H' if scanner.line().get(1).is_some_and(u8::is_ascii_whitespace) => {
                return Ok(Format::Weighted2022);
            }
            b'{' if empty => return Ok(Format::Groups),
            b'-' => negated = true,
            b'+' | b'0'..=b'9' => {}
            _ if empty => return Err(scanner.expected("a DIMACS header such as `p cnf 3 2`, or an SMT-LIB command")),
            _ => return Err(scanner.expected("a clause")),
        }
        empty = false;
        scanner.skip_line();
    }
    if empty {
        Err(start.error("there is no formula here"))
    } else if named("wcnf") {
        Ok(Format::Weighted2022)
    } else if negated || named("cnf") {
        Ok(Format::Cnf)
    } else {
        Err(start.error(
            "with no header, each line's first number could be a literal or a weight; add `p cnf VARIABLES CLAUSES`, \
             or name the file `.wcnf`",
        ))
    }
}

/// The `{2}` before a clause, or `None` for group 0, which is hard.
fn group(scanner: &mut Scanner) -> Result<Option<Member>, SyntaxError> {
    let start = scanner.clone();
    if scanner.eat(b'{')
        && scanner.peek().is_some()
        && let Some((false, number @ ..=MOST_CLAUSES)) = scanner.number()
        && scanner.peek().is_some()
        && scanner.eat(b'}')
    {
        return Ok((number > 0).then_some(Member { number: number as u32, weight: 1 }));
    }
    Err(start.expected(&format!("a group from `{{0}}` to `{{{MOST_CLAUSES}}}`")))
}

/// The weight before a clause, or `None` if it is hard.
fn weight(scanner: &mut Scanner, top: Option<u64>) -> Result<Option<u64>, SyntaxError> {
    let start = scanner.clone();
    if scanner.eat(b'h') || scanner.eat(b'H') {
        return Ok(None);
    }
    match scanner.number() {
        Some((false, weight)) => Ok(top.is_none_or(|top| weight < top).then_some(weight)),
        _ => Err(start.expected(&format!("`h` or a whole weight from 0 to {}", u64::MAX))),
    }
}

/// Reads one clause, and says whether it ended in 0 rather than with the file.
#[inline]
fn literals(scanner: &mut Scanner, clause: &mut Vec<Lit>) -> Result<bool, SyntaxError> {
    clause.clear();
    while scanner.peek().is_some() {
        match scanner.number() {
            Some((false, 0)) => return Ok(true),
            Some((negative, size @ 1..=MOST_VARIABLES)) => {
                clause.push(Lit::from_code(2 * (size as usize - 1) + usize::from(negative)));
            }
            Some((_, size)) => {
                return Err(scanner.error(format!("variables go from 1 to {MOST_VARIABLES}, so {size} is not one")));
            }
            None => return Err(scanner.expected("a literal such as `-3`, or the 0 that ends a clause")),
        }
    }
    Ok(false)
}
