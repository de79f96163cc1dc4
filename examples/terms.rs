//! Terms: do two firewall rules allow the same ports?

use std::time::Duration;

use jointly::budget::Budget;
use jointly::problem::Backend;
use jointly::term::{Evaluator, Term, Terms, Value};

fn between(terms: &mut Terms, port: Term, low: u16, high: u16) -> Term {
    let (low, high) = (terms.int(low), terms.int(high));
    let bounds = [terms.le(low, port), terms.le(port, high)];
    terms.and(bounds)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let budget = Budget::default().with_timeout(Duration::from_secs(60));
    let mut terms = Terms::default();
    let port = terms.int_var(0.into(), 65535.into());
    let old = between(&mut terms, port, 8000, 8999);

    for (second_start, expected) in [(8500, None), (8501, Some(Value::Int(8500.into())))] {
        let halves = [between(&mut terms, port, 8000, 8499), between(&mut terms, port, second_start, 8999)];
        let new = terms.or(halves);
        let differ = terms.xor(old, new);
        let model = Backend::CERTIFYING.decide(&mut terms, &[differ], &budget)?;
        let difference = model.map(|model| Evaluator::new(&terms, &model).value(port));
        println!("8000-8999 against 8000-8499 and {second_start}-8999 differ at: {difference:?}");
        assert_eq!(difference, expected);
    }
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
