//! Cores: which requirements collide, and which are cheapest to give up?

use jointly::budget::Budget;
use jointly::problem::{Group, Problem};
use jointly::term::Terms;

fn main() {
    let mut terms = Terms::default();
    let (replicas, encrypted) = (terms.int_var(1.into(), 9.into()), terms.bool_var());
    let (two, three) = (terms.int(2), terms.int(3));
    let requirements = [
        ("available", terms.le(three, replicas), 5),
        ("encrypted", encrypted, 9),
        ("cheap", terms.le(replicas, two), 1),
    ];
    let groups = requirements.map(|(_, term, weight)| Group { members: vec![term], weight });
    let names = |groups: &[usize]| groups.iter().map(|&group| requirements[group].0).collect::<Vec<_>>();

    let budget = Budget::default();
    let mut problem = Problem::new(&terms, &[], &groups, &budget);
    let conflicts = problem.all_conflicts(10);
    assert!(conflicts.complete);
    let conflicts: Vec<_> = conflicts.items.iter().map(|conflict| names(&conflict.groups)).collect();
    println!("conflicts: {conflicts:?}");
    assert_eq!(conflicts, [["available", "cheap"]]);

    let ways: Vec<_> = problem.relaxations(10).items.iter().map(|way| (names(&way.groups), way.cost)).collect();
    println!("ways out, with their costs: {ways:?}");
    assert_eq!(ways, [(vec!["cheap"], 1), (vec!["available"], 5)]);
}

#[test]
fn runs() {
    main();
}
