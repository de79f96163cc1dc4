use std::cell::Cell;
use std::fs;
use std::time::Duration;

use super::*;
use crate::sat::{ClauseSink, Engine};

const ENGINES: [EngineKind; 3] = [EngineKind::Native, EngineKind::Varisat, EngineKind::Splr];

fn formula(variables: usize, clauses: impl IntoIterator<Item: IntoIterator<Item = i32>>) -> Cnf {
    let mut cnf = Cnf::default();
    (0..variables).for_each(|_| _ = cnf.new_var());
    for clause in clauses {
        cnf.add_clause(&clause.into_iter().map(Lit::from_dimacs).collect::<Vec<_>>());
    }
    cnf
}

/// One more pigeon than there are `holes`.
fn pigeons(holes: i32) -> Cnf {
    let placed = (0..=holes).map(|pigeon| (1..=holes).map(|hole| pigeon * holes + hole).collect());
    let apart =
        (1..=holes * (holes + 1)).flat_map(|a| (1..a).filter(move |b| (a - b) % holes == 0).map(move |b| vec![-a, -b]));
    formula((holes * (holes + 1)) as usize, placed.chain(apart))
}

fn has_model(cnf: &Cnf) -> bool {
    (0..1_u32 << cnf.var_count()).any(|bits| {
        let is_true = |lit: &Lit| (bits >> lit.var().index() & 1 == 1) == lit.is_positive();
        cnf.clauses().all(|clause| clause.iter().any(is_true))
    })
}

fn random_clause(random: &mut fastrand::Rng, variables: usize, length: usize) -> Vec<i32> {
    (0..length).map(|_| random.i32(1..=variables as i32) * if random.bool() { 1 } else { -1 }).collect()
}

#[test]
fn engines_agree_with_brute_force_on_empty_unit_repeated_and_tautological_clauses() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut formulas = vec![formula(0, [[0; 0]; 0]), formula(3, [[0; 0]; 0]), formula(0, [[]]), formula(2, [[1, -1]])];
    formulas.extend((0..600).map(|round| {
        let variables = 1 + round % 9;
        let clauses = (0..random.usize(..variables * 7)).map(|_| {
            let length = if random.u8(..8) == 0 { random.usize(usize::from(round % 5 > 0)..6) } else { 3 };
            random_clause(&mut random, variables, length)
        });
        formula(variables + round % 2, clauses)
    }));
    for (cnf, engine) in formulas.iter().flat_map(|cnf| ENGINES.map(|engine| (cnf, engine))) {
        let found = Backend { engine, ..Backend::CERTIFYING }.solve_cnf(cnf, &Budget::default()).unwrap();
        assert_eq!(found.map(|values| values.len()), has_model(cnf).then_some(cnf.var_count()), "{engine} {cnf:?}");
    }
}

#[test]
fn engines_that_cannot_be_interrupted_still_stop() {
    for engine in ENGINES {
        let budget = Budget::default().with_timeout(Duration::from_millis(5)).with_timeout(Duration::from_secs(900));
        let result = Backend { engine, ..Backend::default() }.solve_cnf(&pigeons(8), &budget);
        assert!(matches!(result, Err(BackendError::Stopped(Stop::Timeout))), "{engine}: {result:?}");
    }
}

#[test]
fn terms_are_decided_by_every_engine() {
    let mut terms = Terms::default();
    let x = terms.int_var(0.into(), 100.into());
    let square = terms.mul(x, x);
    for (engine, (number, root)) in ENGINES.into_iter().flat_map(|e| [(e, (49, Some(7))), (e, (50, None))]) {
        let number = terms.int(number);
        let assertion = terms.eq(square, number);
        let found = Backend { engine, ..Backend::CERTIFYING }.decide(&mut terms, &[assertion], &Budget::default());
        let value = found.unwrap().map(|model| Evaluator::new(&terms, &model).value(x));
        assert_eq!(value, root.map(|root| crate::term::Value::Int(root.into())));
    }
}

/// A satisfiable question to which the first so many answers are "cannot".
struct Lies(Cell<u32>);

impl Question for Lies {
    type Witness = Vec<bool>;

    const MAKES_CLAUSES: bool = false;

    fn ask(&self, engine: &mut impl Engine, budget: &Budget) -> Result<Option<Vec<bool>>, Stop> {
        let lies = self.0.replace(self.0.get().saturating_sub(1)) > 0;
        Ok(formula(2, [[1, 2]]).ask(engine, budget)?.filter(|_| !lies))
    }
}

#[test]
fn wrong_answers_are_disagreements() {
    let budget = &Budget::default();
    let message = |result: Result<(), BackendError>| match result {
        Err(BackendError::Disagreement(message)) => message,
        other => panic!("{other:?}"),
    };
    let lie = |engine| Backend { engine, ..Backend::CERTIFYING }.answer(&Lies(Cell::new(1)), budget).map(drop);
    assert_eq!(message(lie(EngineKind::Native)), "the proof ends without a contradiction");
    assert!(message(lie(EngineKind::Varisat)).contains("solved again"));
    assert!(message(lie(EngineKind::Splr)).contains("solved again"));

    let cnf = formula(2, [[1, 2], [-1, 2]]);
    assert!(message(Backend::default().confirm_unsat(&cnf, budget)).contains("solved again"));
    assert_eq!(message(check_values(&cnf, &[true, false])), "the model breaks clause 2");

    let mut terms = Terms::default();
    let flag = terms.bool_var();
    assert!(message(confirm_conflict(&terms, &[flag], budget)).contains("solved again"));
    assert_eq!(message(check_model(&terms, &[flag], &Model::default())), "the model breaks assertion 1");
}

#[test]
fn proofs_are_written_whole_or_not_at_all() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), &Budget::default());
    let path = folder.path().join("p.drat");
    let backend = Backend { proof: Some(path.clone()), ..Backend::default() };
    let files = || fs::read_dir(&folder).unwrap().count();

    let satisfiable = formula(1, [[1]]);
    assert!(backend.solve_cnf(&satisfiable, budget).unwrap().is_some() && files() == 0);
    assert!(backend.solve_cnf(&pigeons(4), budget).unwrap().is_none() && files() == 1);
    let proof = fs::read_to_string(&path).unwrap();
    assert!(proof.ends_with("\n0\n"));

    let beside = folder.path().join("p.drat.cnf");
    fs::create_dir(&beside).unwrap();
    let refute = || backend.decide(&mut Terms::default(), &[Term::FALSE], budget);
    assert!(matches!(refute(), Err(BackendError::Unwritable { path, .. }) if path == beside));
    assert_eq!((fs::read_to_string(&path).unwrap(), files()), (proof, 2));
    fs::remove_dir(&beside).unwrap();
    assert!(refute().unwrap().is_none() && fs::read_to_string(&beside).unwrap().starts_with("p cnf "));

    let refusal = Backend { engine: EngineKind::Splr, ..backend }.solve_cnf(&satisfiable, budget).unwrap_err();
    assert_eq!(refusal.to_string(), "the splr engine cannot write proofs; use `--engine native`");
}
