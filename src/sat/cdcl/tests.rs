//! The solver against varisat on random sequences of calls, and on formulas whose answer is known by construction.

use std::sync::atomic::Ordering;
use std::time::Duration;

use fastrand::Rng;

use super::*;
use crate::sat::{Cnf, Varisat};

/// Intervals so short that a few dozen variables reach every technique.
fn hurried(rng: &mut Rng) -> Solver {
    let options = Options {
        poll_ticks: rng.u64(1..200),
        longest_jump: [0, 0, 2, 100][rng.usize(..4)],
        minimize_depth: rng.u32(..8),
        shrink_steps: rng.usize(1..8),
        restart_interval: rng.u64(1..8),
        restart_margin: rng.f64() * 1.2,
        restart_credit: rng.usize(..30),
        restart_credit_ratio: rng.usize(..2),
        reduce_interval: rng.u64(1..10),
        tier1_lifetime: rng.u32(..3),
        tier2_lifetime: rng.u32(..2),
        sweep_ticks: rng.u64(..2),
        slack: 0,
        ..Options::default()
    };
    Solver { options, ..Solver::default() }
}

fn solve(engine: &mut impl Engine, assumptions: &[Lit]) -> Answer {
    engine.solve(assumptions, &Budget::default()).unwrap()
}

/// Our solver, a second opinion, and the clauses that both were given.
struct Trial {
    seed: u64,
    rng: Rng,
    solver: Solver,
    oracle: Varisat,
    cnf: Cnf,
    selectors: Vec<Lit>,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let solver = hurried(&mut rng);
        Self { seed, rng, solver, oracle: Varisat::default(), cnf: Cnf::default(), selectors: Vec::new() }
    }

    fn add_var(&mut self) {
        let var = match self.rng.u8(..8) {
            0 => self.solver.new_selector(),
            1..4 => self.solver.new_input(self.rng.bool()),
            _ => self.solver.new_var(),
        };
        assert_eq!([var, var], [self.oracle.new_var(), self.cnf.new_var()]);
        if self.solver.trail[var.lit(true)].selector {
            self.selectors.push(var.lit(true));
        }
    }

    fn lit(&mut self) -> Lit {
        Var::from_index(self.rng.usize(..self.cnf.var_count())).lit(self.rng.bool())
    }

    fn add_clause(&mut self) {
        let len = match self.rng.u8(..200) {
            0 => 1,
            1..12 => 2,
            12..170 => 3,
            _ => self.rng.usize(4..9),
        };
        let mut clause: Vec<_> = (0..len).map(|_| self.lit()).collect();
        clause.extend(self.rng.choice(&self.selectors).filter(|_| self.rng.u8(..4) == 0).map(|&lit| !lit));
        self.solver.add_clause(&clause);
        self.oracle.add_clause(&clause);
        self.cnf.add_clause(&clause);
    }

    /// Changes assumptions a little, as core minimisation does, so that the trail is reused.
    fn vary(&mut self, assumptions: &mut Vec<Lit>) {
        match self.rng.u8(..8) {
            0 => assumptions.clear(),
            1 => assumptions.clone_from(&self.selectors),
            2 => self.rng.shuffle(assumptions),
            3 | 4 if !assumptions.is_empty() => drop(assumptions.remove(self.rng.usize(..assumptions.len()))),
            _ => assumptions.push(self.lit()),
        }
    }

    fn check(&mut self, assumptions: &[Lit], answer: &Answer) {
        let seed = self.seed;
        match answer {
            Answer::Sat => {
                let holds = |lit: &Lit| self.solver.value(*lit);
                assert!(assumptions.iter().all(holds), "seed {seed}: the model breaks an assumption");
                assert!(
                    self.cnf.clauses().all(|lits| lits.iter().any(holds)),
                    "seed {seed}: the model breaks a clause"
                );
            }
            Answer::Unsat(core) => {
                assert!(core.iter().all(|lit| assumptions.contains(lit)), "seed {seed}: the core was not assumed");
                assert!(core.iter().enumerate().all(|(i, lit)| !core[..i].contains(lit)), "seed {seed}: a repeat");
                assert_ne!(solve(&mut self.oracle, core), Answer::Sat, "seed {seed}: the core is satisfiable");
            }
        }
    }
}

#[test]
fn random_call_sequences_agree_with_varisat() {
    let (mut sat, mut unsat, mut stopped) = (0, 0, 0);
    for seed in 0..2000 {
        let mut trial = Trial::new(seed);
        let vars = trial.rng.usize(3..110);
        (0..vars).for_each(|_| trial.add_var());
        (0..vars * trial.rng.usize(..45) / 10).for_each(|_| trial.add_clause());
        let mut assumptions = Vec::new();
        while !trial.solver.refuted && trial.rng.u8(..80) != 0 {
            match trial.rng.u8(..20) {
                0 => trial.add_var(),
                1 => (0..vars / 2).for_each(|_| trial.add_clause()),
                2..10 => (0..3).for_each(|_| trial.add_clause()),
                10 => {
                    let lit = trial.lit();
                    trial.solver.prefer(lit);
                }
                _ => {}
            }
            trial.vary(&mut assumptions);
            let budget = Budget::default();
            let outcome = match trial.rng.u8(..6) {
                0 => trial.solver.solve(&assumptions, &budget.with_conflict_limit(trial.rng.u64(..10))),
                1 => {
                    // Past the check on entry, so that the search stops at its first poll, often mid-propagation.
                    budget.interrupt_flag().store(true, Ordering::Relaxed);
                    trial.solver.search(&assumptions, &budget)
                }
                _ => trial.solver.solve(&assumptions, &budget),
            };
            outcome.iter().for_each(|answer| trial.check(&assumptions, answer));
            match outcome {
                Ok(Answer::Sat) => sat += 1,
                Ok(Answer::Unsat(_)) => unsat += 1,
                Err(_) => stopped += 1,
            }
        }
    }
    assert!(sat > 1000 && unsat > 1000 && stopped > 1000, "{sat} {unsat} {stopped}");
}

/// One pigeon more than there are holes. Returns a selector for each pigeon.
fn pigeons(solver: &mut Solver, holes: usize) -> Vec<Lit> {
    let mut seats: Vec<Vec<Lit>> = Vec::new();
    let mut selectors = Vec::new();
    for _ in 0..=holes {
        let selector = solver.new_selector().lit(true);
        let row: Vec<_> = (0..holes).map(|_| solver.new_input(false).lit(true)).collect();
        solver.add_clause(&[&row[..], &[!selector]].concat());
        for (&mine, &theirs) in seats.iter().flat_map(|other| row.iter().zip(other)) {
            solver.add_clause(&[!mine, !theirs]);
        }
        seats.push(row);
        selectors.push(selector);
    }
    selectors
}

#[test]
fn the_core_is_every_pigeon_and_no_bystander() {
    for seed in 0..10 {
        let mut solver = hurried(&mut Rng::with_seed(seed));
        let bystanders = pigeons(&mut solver, 4);
        let flock = pigeons(&mut solver, 5);
        assert_eq!(solve(&mut solver, &[&bystanders[1..], &flock].concat()), Answer::Unsat(flock.clone()));
        for spared in 0..flock.len() {
            assert_eq!(solve(&mut solver, &[&flock[..spared], &flock[spared + 1..]].concat()), Answer::Sat);
        }
    }
}

#[test]
fn limited_calls_add_up_to_an_answer_and_report_progress() {
    let mut solver = Solver::default();
    let flock = pigeons(&mut solver, 6);
    let budget = Budget::default().with_conflict_limit(20);
    let stops = (0..1000).take_while(|_| solver.solve(&flock, &budget) == Err(Stop::ConflictLimit)).count();
    assert!((2..1000).contains(&stops));
    assert_eq!(budget.progress().dead_ends(), solver.conflicts);
    assert_eq!(solver.solve(&flock, &budget), Ok(Answer::Unsat(flock)));
}

#[test]
fn a_deadline_ends_a_hopeless_search() {
    let mut solver = Solver::default();
    let flock = pigeons(&mut solver, 20);
    assert_eq!(solver.solve(&flock, &Budget::default().with_timeout(Duration::from_millis(20))), Err(Stop::Timeout));
    assert_eq!(solve(&mut solver, &flock[..3]), Answer::Sat);
}

#[test]
fn one_long_propagation_can_be_interrupted_and_resumed() {
    let mut solver = Solver::default();
    let chain: Vec<_> = (0..100_000).map(|_| solver.new_var().lit(true)).collect();
    chain.windows(2).for_each(|link| solver.add_clause(&[!link[0], link[1]]));
    let budget = Budget::default();
    budget.interrupt_flag().store(true, Ordering::Relaxed);
    assert_eq!(solver.search(&chain[..1], &budget), Err(Stop::Interrupted));
    assert!(solver.trail.lits.len() < chain.len());
    assert_eq!(solve(&mut solver, &chain[..1]), Answer::Sat);
    assert!(chain.iter().all(|&lit| solver.value(lit)));
}

#[test]
fn inputs_are_decided_oldest_first_and_before_gates() {
    let mut solver = Solver::default();
    let gate = solver.new_var().lit(true);
    let [a, b, c] = [false, false, true].map(|preferred| solver.new_input(preferred).lit(true));
    solver.add_clause(&[a, b]);
    solver.add_clause(&[a, gate]);
    assert_eq!(solve(&mut solver, &[]), Answer::Sat);
    assert_eq!([gate, a, b, c].map(|lit| solver.value(lit)), [true, false, true, true]);
    solver.prefer(!c);
    assert_eq!(solve(&mut solver, &[]), Answer::Sat);
    assert!(!solver.value(c));
}

#[test]
fn the_empty_formula_holds_and_the_empty_clause_does_not() {
    let mut solver = Solver::default();
    assert_eq!(solve(&mut solver, &[]), Answer::Sat);
    let lit = solver.new_var().lit(true);
    assert_eq!(solve(&mut solver, &[lit, lit, !lit]), Answer::Unsat(vec![lit, !lit]));
    solver.add_clause(&[]);
    assert_eq!(solve(&mut solver, &[lit]), Answer::Unsat(Vec::new()));
}

#[test]
fn independent_parts_cost_linear_work_even_when_interleaved() {
    let ticks = |parts: usize| {
        let mut rng = Rng::with_seed(1);
        let mut solver = Solver::default();
        let mut selectors = Vec::new();
        let mut model: Vec<_> = (0..20 * parts).map(|_| solver.new_input(false).lit(rng.bool())).collect();
        rng.shuffle(&mut model);
        for planted in model.chunks(20) {
            let selector = solver.new_selector().lit(true);
            for _ in 0..90 {
                let [a, b, c] = [(); 3].map(|()| planted[rng.usize(..planted.len())]);
                solver.add_clause(&[!selector, a, b.var().lit(rng.bool()), c.var().lit(rng.bool())]);
            }
            selectors.push(selector);
        }
        assert_eq!(solve(&mut solver, &selectors), Answer::Sat);
        assert!(solver.conflicts > parts as u64);
        solver.ticks
    };
    let (few, many) = (ticks(1000), ticks(8000));
    assert!(many < 12 * few, "{few} {many}");
}

#[test]
fn a_call_reuses_the_assumptions_of_the_last_across_new_clauses() {
    let mut solver = Solver::default();
    let selectors: Vec<_> = (0..1000).map(|_| solver.new_selector().lit(true)).collect();
    assert_eq!(solve(&mut solver, &selectors), Answer::Sat);
    let before = solver.ticks;
    let implied = solver.new_var().lit(true);
    solver.add_clause(&[!selectors[0], !selectors[1], implied]);
    assert_eq!(solve(&mut solver, &selectors[..999]), Answer::Sat);
    assert!(solver.value(implied) && solver.ticks - before < 10);
}
