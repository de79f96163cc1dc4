//! Seeded random files against brute force, and files as they really come.

use std::fmt::Write;

use super::*;
use crate::budget::Budget;
use crate::problem::{Backend, EngineKind};
use crate::sat::{Answer, ClauseSink, Engine, Varisat};

/// A clause, with the number and weight of its member unless it is hard. Sets of members are bit masks.
type Clause = (Vec<i32>, Option<(u32, u64)>);

struct Case {
    text: String,
    variables: usize,
    clauses: Vec<Clause>,
    weighted: bool,
}

impl Case {
    fn random(seed: u64) -> Self {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (kind, variables) = (seed % 4, rng.usize(1..6));
        let count = rng.u32(1..if kind == 1 { 24 } else { 12 });
        let heaviest = [1, 4, 1000, u64::MAX - 1][rng.usize(..4)];
        let mut text = match kind {
            0 => format!("p cnf {variables} {count}\n"),
            1 => format!("p gcnf {variables} {count} 9\n"),
            2 => format!("p wcnf {variables} {count} {}\n", heaviest + 1),
            _ => String::new(),
        };
        let mut clauses = Vec::new();
        for number in 1..=count {
            let length = if rng.u8(..60) == 0 { 0 } else { rng.usize(1..4) };
            let lits: Vec<i32> = (0..length).map(|_| rng.i32(1..=variables as i32) * [1, -1][rng.usize(..2)]).collect();
            let (group, weight, hard) = (rng.u32(..10), rng.u64(..=heaviest), rng.u8(..5) == 0);
            let (prefix, owner) = match kind {
                0 => (String::new(), Some((number, 1))),
                1 => (format!("{{{group}}}"), (group > 0).then_some((group, 1))),
                2 if hard => ((heaviest + 1).to_string(), None),
                _ if hard => ("h".to_owned(), None),
                _ => (weight.to_string(), Some((number, weight))),
            };
            writeln!(text, "{prefix} {} 0", lits.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")).unwrap();
            clauses.push((lits, owner));
        }
        Self { text, variables, clauses, weighted: kind >= 2 }
    }

    /// The members that an assignment breaks, unless it breaks a hard clause.
    fn broken(&self, bits: u32) -> Option<u32> {
        let holds = |lits: &[i32]| lits.iter().any(|lit| (bits >> lit.abs() & 1 == 1) == (*lit > 0));
        let mut broken = self.clauses.iter().filter(|(lits, _)| !holds(lits));
        broken.try_fold(0, |set, (_, owner)| Some(set | 1 << owner.as_ref()?.0))
    }

    fn all_broken(&self) -> Vec<u32> {
        (0..1 << self.variables).filter_map(|bits| self.broken(bits << 1)).collect()
    }

    fn cost(&self, set: u32) -> u128 {
        let weight = |number| self.clauses.iter().filter_map(|clause| clause.1).find(|owner| owner.0 == number);
        (1..12).filter(|number| set >> number & 1 == 1).map(|number| u128::from(weight(number).unwrap().1)).sum()
    }

    /// The answer's lines, and the numbers on each `v` line.
    fn ask(&self, question: Question, seed: u64) -> (String, Vec<Vec<i32>>) {
        let engine = if seed.is_multiple_of(7) { EngineKind::Varisat } else { EngineKind::Native };
        let backend = Backend { engine, certify: seed.is_multiple_of(5), ..Backend::default() };
        let (formula, mut out) = (read(self.text.as_bytes(), Some("wcnf")).unwrap(), Vec::new());
        answer(formula, question, &backend, &Budget::default(), &mut out).unwrap();
        let out = String::from_utf8(out).unwrap();
        let numbers = |line: &str| match line.strip_suffix('0').filter(|rest| rest.ends_with(' ')) {
            Some(rest) => rest.split_whitespace().map(|word| word.parse().unwrap()).collect(),
            None => line.trim().bytes().zip(1..).filter(|&(bit, _)| bit == b'1').map(|(_, number)| number).collect(),
        };
        let lines = out.lines().filter_map(|line| line.strip_prefix('v')).map(numbers).collect();
        (out, lines)
    }
}

fn mask(numbers: &[i32]) -> u32 {
    numbers.iter().filter(|&&number| number > 0).map(|number| 1 << number).sum()
}

fn minimal(has: impl Fn(u32) -> bool) -> Vec<u32> {
    let is_minimal = |&set: &u32| has(set) && (1..12).all(|bit| set >> bit & 1 == 0 || !has(set ^ 1 << bit));
    (0..1 << 12).step_by(2).filter(is_minimal).collect()
}

#[test]
fn models_and_optima_match_brute_force() {
    for seed in 0..800 {
        let case = Case::random(seed);
        let (out, lines) = case.ask(Question::Model, seed);
        let allowed = case.all_broken().into_iter().filter(|&set| case.weighted || set == 0);
        let Some(least) = allowed.map(|set| case.cost(set)).min() else {
            assert_eq!(out, "s UNSATISFIABLE\n", "seed {seed}");
            continue;
        };
        let start = if case.weighted { format!("o {least}\ns OPTIMUM FOUND\nv") } else { "s SATISFIABLE\nv".into() };
        assert!(out.starts_with(&start), "seed {seed}: {out}");
        assert_eq!(case.broken(mask(&lines[0])).map(|set| case.cost(set)), Some(least), "seed {seed}");
    }
}

#[test]
fn cores_and_correction_sets_match_brute_force() {
    for seed in 0..800 {
        let case = Case::random(seed);
        let broken = case.all_broken();
        let sets = |question| {
            let (out, lines) = case.ask(question, seed);
            assert_eq!(out.starts_with("s SATISFIABLE"), broken.contains(&0), "seed {seed}");
            (out, lines.iter().map(|line| mask(line)).collect::<Vec<_>>())
        };
        let (_, one) = sets(Question::Core);
        if broken.contains(&0) {
            assert_eq!(case.broken(one[0]), Some(0), "seed {seed}");
            continue;
        }
        let cores = minimal(|set| broken.iter().all(|broken| broken & set != 0));
        assert!(one.len() == 1 && cores.contains(&one[0]), "seed {seed}");
        let corrections = minimal(|set| broken.iter().any(|broken| broken & !set == 0));
        for (question, expected) in [(Question::Cores as fn(_) -> _, cores), (Question::Corrections, corrections)] {
            let (out, mut all) = sets(question(usize::MAX));
            assert!(out.ends_with(&format!("c complete: {} listed\n", all.len())), "seed {seed}");
            let (out, first) = sets(question(2));
            assert_eq!((&*first, out.contains("c incomplete")), (&all[..all.len().min(2)], all.len() > 2));
            assert!(question(0) == Question::Cores(0) || all.is_sorted_by_key(|&set| case.cost(set)), "seed {seed}");
            all.sort_unstable();
            assert_eq!(all, expected, "seed {seed}");
        }
    }
}

fn reply(text: &str, question: Question, budget: &Budget) -> String {
    let mut out = Vec::new();
    match read(text.as_bytes(), None) {
        Ok(formula) => _ = answer(formula, question, &Backend::default(), budget, &mut out).unwrap(),
        Err(error) => return error.to_string(),
    }
    String::from_utf8(out).unwrap()
}

#[test]
fn cores_that_take_a_search_are_minimal() {
    for seed in 0..6 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (variables, group_size) = (50 + 4 * seed as i32, 1 + seed as usize % 2);
        let mut text = String::new();
        for clause in 0..7 * variables as usize {
            let [a, b, c] = [(); 3].map(|()| rng.i32(1..=variables) * [1, -1][rng.usize(..2)]);
            writeln!(text, "{{{}}} {a} {b} {c} 0", (clause / group_size).saturating_sub(50)).unwrap();
        }
        let out = reply(&text, Question::Core, &Budget::default());
        let line = out.strip_prefix("s UNSATISFIABLE\nv").unwrap();
        let core: Vec<u32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let formula = read(text.as_bytes(), None).unwrap();
        // Leaving out the closing 0 leaves out nothing.
        for &left_out in &core {
            let mut engine = Varisat::default();
            (0..variables).for_each(|_| _ = engine.new_var());
            for (index, clause) in formula.cnf.clauses().enumerate() {
                if formula.owner(index).is_none_or(|owner| owner.number != left_out && core.contains(&owner.number)) {
                    engine.add_clause(clause);
                }
            }
            assert_eq!(engine.solve(&[], &Budget::default()) == Ok(Answer::Sat), left_out != 0, "seed {seed}");
        }
    }
}

#[test]
fn untidy_files_read_as_clean_ones() {
    for text in [
        "p cnf 2 2\n1 2 0\n-1 0\n",
        "c title\r\nP  CNF\t2 2 \r\n1 2 0\r\n\r\n-1 0\r\n\x1a",
        "c title\rp cnf 2 2\r1 2 0\r-1 0\r",
        "p cnf 2 2 c sizes\n+1 c half\n2\n 0 -1 0c end",
        "p cnf 2 2\n1 2 0\n-1 0\n%\n0\n\n",
        "p cnf 2 2\n1 2 0\n-1",
        "p cnf 1 1\n1 2 0\n-1 0\n",
        "1 2 0\n-1 0\n",
        "p gcnf 2 2 1\n{0} 1 2 0\n{ 7 }-1 0\n",
    ] {
        assert_eq!(reply(text, Question::Model, &Budget::default()), "s SATISFIABLE\nv -1 2 0\n", "{text:?}");
    }
}

#[test]
fn bad_files_name_the_line_and_cause() {
    for (text, start) in [
        ("c nothing\n", "line 1: there is no formula"),
        ("hello\n", "line 1: expected a DIMACS header"),
        ("p cnf 2\n1 0\n", "line 1: the header is not valid"),
        ("p cnf -2 1\n1 0\n", "line 1: the header is not valid"),
        ("p cnf 2000000000 1\n1 0\n", "line 1: the header declares 2000000000 variables"),
        ("p cnf 2 1999999999\r\n1 0\r\n", "line 2: the file ends after 1 of the header's 1999999999 clauses"),
        ("p cnf 2 3\n1 0\n2", "line 3: the last clause does not end in 0"),
        ("h 1 0\n2 -1", "line 2: the last clause does not end in 0"),
        ("p cnf 2 1\n1 0\n0\n", "line 3: this 0 is an empty clause"),
        ("p cnf 2 1\n1 0\n% note\n-1 0\n", "line 3: this follows a `%`"),
        ("p cnf 2 1\n4294967297 0\n", "line 2: variables go from 1 to"),
        ("p cnf 2 1\n18446744073709551617 0\n", "line 2: expected a literal"),
        ("p cnf 2 1\n1-2 0\n", "line 2: expected a literal such as `-3`, or the 0 that ends a clause, found `1-2`"),
        ("p cnf 2 1\n1 0\np cnf 2 1\n", "line 3: expected a literal"),
        ("p gcnf 2 1 1\n1 0\n", "line 2: expected a group"),
        ("p wcnf 2 1 9\n1.5 1 0\n", "line 2: expected `h` or a whole weight"),
        ("p wcnf 2 1 9\n-1 1 0\n", "line 2: expected `h` or a whole weight"),
        ("3 1 0\n2 -1 0\n", "line 1: with no header"),
    ] {
        let reply = reply(text, Question::Model, &Budget::default());
        assert!(reply.starts_with(start), "{text:?}: {reply}");
    }
}

#[test]
fn sparse_variables_keep_their_numbers() {
    let budget = Budget::default();
    assert_eq!(reply("p cnf 7 2\n6 0\n-6 3 0\n", Question::Model, &budget), "s SATISFIABLE\nv -1 -2 3 -4 -5 6 -7 0\n");
    assert_eq!(reply("99999999 0\n-99999999 0\n", Question::Core, &budget), "s UNSATISFIABLE\nv 1 2 0\n");
}

#[test]
fn a_stop_claims_nothing_unproved() {
    // The first two clauses collide at once. Whether each is needed depends on the hard ones, which take a search.
    let mut hard = String::new();
    for signs in 0..16 {
        let lits = (0..4).map(|bit| format!("{} ", (bit + 2) * if signs >> bit & 1 == 1 { 1 } else { -1 }));
        writeln!(hard, "h 6 {}0", lits.collect::<String>()).unwrap();
    }
    let budget = Budget::default().with_conflict_limit(1);
    assert_eq!(
        reply(&format!("1 1 0\n1 -1 0\n{hard}h -6 0\n"), Question::Core, &budget),
        "s UNSATISFIABLE\nc unsatisfiable, but perhaps not minimal: 1 2 0\nc incomplete: the search reached its limit\n"
    );
    let out = reply(&format!("1 -6 0\n{hard}"), Question::Model, &budget);
    assert!(!out.contains("OPTIMUM") && out.contains("c incomplete"), "{out}");
}
