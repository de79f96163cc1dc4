//! The SAT solver: clauses, assumptions, and a proof that is checked.

use jointly::budget::Budget;
use jointly::drat;
use jointly::sat::{Answer, ClauseSink, Cnf, Engine, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let budget = Budget::default();
    let mut cnf = Cnf::default();
    let [public, logged, cheap] = [(); 3].map(|()| cnf.new_var().lit(true));
    cnf.add_clause(&[!public, logged]);
    cnf.add_clause(&[!logged, !cheap]);

    let mut solver = Solver::with_proof();
    (0..cnf.var_count()).for_each(|_| _ = solver.new_var());
    cnf.clauses().for_each(|clause| solver.add_clause(clause));

    // Assumptions last for one call, and what the solver learns lasts for good.
    assert_eq!(solver.solve(&[public], &budget)?, Answer::Sat);
    assert!(solver.value(logged) && !solver.value(cheap));
    println!("public, so logged, so not cheap");

    for unit in [public, cheap] {
        cnf.add_clause(&[unit]);
        solver.add_clause(&[unit]);
    }
    assert_ne!(solver.solve(&[], &budget)?, Answer::Sat);
    drat::check(&cnf, &solver.take_proof(), &budget)?;
    println!("never both public and cheap, and the proof of that is checked");
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
