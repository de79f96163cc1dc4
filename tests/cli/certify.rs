//! `--certify`, `--proof` and `--engine`.

use std::fs;

use serde_json::json;

use crate::jointly;

const SQUARE: &str = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";
const NO_ROOT: &str =
    "(declare-const x (_ BitVec 8)) (assert (= (bvmul x x) #x11)) (assert (bvult x #x10)) (check-sat)";

/// Requirements in which `pairs` separate pairs conflict.
fn opposites(pairs: usize) -> String {
    let choices: String = (0..pairs).map(|i| format!("  c{i}: bool\n")).collect();
    let pair = |i| format!("  - {{id: on{i}, require: c{i}}}\n  - {{id: off{i}, forbid: c{i}}}\n");
    format!("choices:\n{choices}requirements:\n{}", (0..pairs).map(pair).collect::<String>())
}

#[test]
fn a_certified_report_is_the_same_report_and_says_so() {
    let stave = "requirements:
  - {id: on, smt: '(declare-const c Bool) (assert c)'}
  - {id: off, smt: '(assert (not c))'}";
    for file in [&opposites(2), stave, "choices: {c: bool}\nrequirements: [{id: on, require: c}]"] {
        let (plain, certified) = (jointly(&["check", "-"], file), jointly(&["check", "-", "--certify"], file));
        assert_eq!((plain.code, &*plain.stderr), (certified.code, ""));
        assert!(certified.stdout.strip_prefix(&plain.stdout).unwrap().starts_with("\nCertified: "));
        let mut expected = jointly(&["check", "-", "--all", "--format=json"], file).json();
        (expected["certified"], expected["uncertified"]) = (json!(true), json!([]));
        assert_eq!(jointly(&["check", "-", "--all", "--format=json", "--certify"], file).json(), expected);
    }
}

#[test]
fn a_claim_that_is_not_certified_is_named() {
    let verdict = jointly(&["check", "-", "--all", "--certify", "--format=json"], &opposites(10)).json();
    assert_eq!((&verdict["complete"], &verdict["uncertified"]), (&json!(true), &json!(["complete"])));
}

#[test]
fn running_out_of_time_certifies_nothing() {
    let run = jointly(&["check", "-", "--certify", "--timeout=0", "--format=json"], &opposites(1));
    assert_eq!((run.code, run.json().get("certified")), (5, None));
}

#[test]
fn every_engine_answers_and_prints_nothing_else() {
    for engine in ["--engine=native", "--engine=varisat", "--engine=splr"] {
        let run = jointly(&["solve", "--certify", engine], SQUARE);
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (20, "s UNSATISFIABLE\n", ""));
        let run = jointly(&["solve", "--certify", engine], NO_ROOT);
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "unsat\n", ""));
    }
}

#[test]
fn what_cannot_be_delivered_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let proof = |name: &str| format!("--proof={}", folder.path().join(name).display());
    for (options, cause) in [
        (["--engine=splr", "--mus"], "the splr engine cannot find cores"),
        (["--engine=varisat", &proof("p")], "the varisat engine cannot write proofs"),
        (["--certify", &proof("missing/p")], "its folder does not exist"),
        (["--certify", &proof("")], "it is a folder"),
    ] {
        let run = jointly(&["solve", options[0], options[1]], SQUARE);
        assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn the_proof_of_a_script_comes_with_its_clauses() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("no-root.drat");
    assert_eq!(jointly(&["solve", "--proof", proof.to_str().unwrap()], NO_ROOT).stdout, "unsat\n");
    assert_eq!(fs::read_to_string(&proof).unwrap().lines().last(), Some("0"));
    assert_eq!(jointly(&["solve", proof.with_added_extension("cnf").to_str().unwrap()], "").code, 20);
}
