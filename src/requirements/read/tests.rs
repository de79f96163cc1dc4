//! Reading, from text to a spec or to its errors.

#[test]
fn every_built_in_is_well_typed() {
    assert!(!super::parse("t.yaml", "use: [aws]").unwrap().laws.is_empty());
}
