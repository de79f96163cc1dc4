use std::time::Duration;

use super::*;
use crate::sat::{Answer, ClauseSink, Engine, Lit, Solver};

fn lits(numbers: &[i32]) -> Vec<Lit> {
    numbers.iter().map(|&number| Lit::from_dimacs(number)).collect()
}

fn formula<C: AsRef<[i32]>>(clauses: &[C]) -> Cnf {
    let mut cnf = Cnf::default();
    (0..64).for_each(|_| _ = cnf.new_var());
    clauses.iter().for_each(|clause| cnf.add_clause(&lits(clause.as_ref())));
    cnf
}

/// Checks a proof whose steps are separated by commas.
fn judge(clauses: &[&[i32]], steps: &str) -> Result<(), Rejection> {
    let mut proof = Proof::default();
    for step in steps.split_terminator(',') {
        let clause = lits(&step.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<_>>());
        proof.push(if step.contains('d') { Step::Delete(&clause) } else { Step::Add(&clause) });
    }
    check(&formula(clauses), &proof, &Budget::default())
}

const SQUARE: [&[i32]; 4] = [&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];

#[test]
fn good_proofs_pass() {
    assert_eq!(judge(&SQUARE, "1, ,"), Ok(()));
    assert_eq!(judge(&SQUARE, "1 1, d 2 1, d 7 8, ,"), Ok(()));
    assert_eq!(judge(&SQUARE, "3 -3, 99, 2"), Ok(()), "a lemma that nothing rests on may be anything");
    assert_eq!(judge(&[&[]], ""), Ok(()));
    assert_eq!(judge(&[&[1, 1], &[2, -2], &[-1, -1]], ""), Ok(()));
}

#[test]
fn bad_proofs_fail() {
    assert_eq!(judge(&SQUARE, ""), Err(Rejection::Unfinished));
    assert_eq!(judge(&SQUARE, " ,"), Err(Rejection::Unjustified(1)));
    assert_eq!(judge(&SQUARE, "d 2 1, 1"), Err(Rejection::Unjustified(2)));
    assert_eq!(judge(&SQUARE[..3], "1, -2"), Err(Rejection::Unjustified(2)));
    assert_eq!(judge(&SQUARE[..3], "3, 3, -3"), Err(Rejection::Unjustified(3)));
    let square_if_3: [&[i32]; 4] = [&[-3, 1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
    assert_eq!(judge(&square_if_3, "3, d 3, 1"), Err(Rejection::Unjustified(1)), "a deleted reason is still checked");
}

#[test]
fn running_out_of_time_is_no_pass() {
    let late = Budget::default().with_timeout(Duration::ZERO);
    assert_eq!(check(&formula(&[[1], [-1]]), &Proof::default(), &late), Err(Stop::Timeout.into()));
}

fn refutation(cnf: &Cnf) -> Option<Proof> {
    let mut solver = Solver::with_proof();
    (0..cnf.var_count()).for_each(|_| _ = solver.new_var());
    cnf.clauses().for_each(|clause| solver.add_clause(clause));
    (solver.solve(&[], &Budget::default()).unwrap() != Answer::Sat).then(|| solver.take_proof())
}

/// The hardest false proofs to catch are true proofs of nearly the same formula.
#[test]
fn a_refutation_fails_once_the_formula_is_weakened_to_a_satisfiable_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut weakened = 0;
    for round in 0..400 {
        let variables = 4 + round % 60;
        let mut clause = || {
            let length = if random.u8(..12) == 0 { random.usize(1..6) } else { 3 };
            (0..length).map(|_| random.i32(1..=variables) * if random.bool() { 1 } else { -1 }).collect()
        };
        let mut clauses: Vec<Vec<i32>> = (0..variables * 5).map(|_| clause()).collect();
        let Some(proof) = refutation(&formula(&clauses)) else { continue };
        assert_eq!(check(&formula(&clauses), &proof, &Budget::default()), Ok(()), "round {round}");
        while refutation(&formula(&clauses)).is_some() {
            clauses.swap_remove(random.usize(..clauses.len()));
        }
        assert!(check(&formula(&clauses), &proof, &Budget::default()).is_err(), "round {round}");
        weakened += 1;
    }
    assert!(weakened > 200);
}
