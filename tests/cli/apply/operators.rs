//! What predicates mean.

use serde_json::{Value, json};

use super::{Project, asset, control, pairs, snapshot, with};

/// A leaf's operator and operand, then its outcome on each of [`values`]: true, false, or an error.
const TABLE: &str = r#"
                                              absent null true 5 "5" "ab" "" [] [5,"ab"] {} blocked
"op": "eq", "value": 5.0                    | . . . T . . . . . . E
"op": "eq", "value": "5"                    | . . . . T . . . . . E
"op": "eq", "value": " TRUE "               | . . T . . . . . . . E
"op": "eq", "value": false                  | . . . . . . . . . . E
"op": "eq", "value": null                   | . T . . . . . . . . E
"op": "eq", "value": "AB"                   | . . . . . . . . . . E
"op": "eq", "value": [5, "ab"]              | . . . . . . . . T . E
"op": "eq", "value_from_param": "five"      | . . . T . . . . . . E
"op": "eq", "value": "params.five"          | . . . T . . . . . . E
"op": "ne", "value": 5                      | T T T . T T T T T T E
"op": "ne", "value": null                   | T . T T T T T T T T E
"op": "gt", "value": 5                      | . E E . E E E E E E E
"op": "gte", "value": 5                     | . E E T E E E E E E E
"op": "lt", "value": "ab"                   | . E E E T . T E E E E
"op": "lte", "value": "ab"                  | . E E E T T T E E E E
"op": "gt", "value": false                  | . E T E E E E E E E E
"op": "in", "value": [5, "true", null]      | . T T T . . . . . . E
"op": "in", "value_from_param": "five"      | . E E E E E E E E E E
"op": "contains", "value": "b"              | . E . . . T . . . E E
"op": "contains", "value": "5"              | . E . T T . . . . E E
"op": "contains", "value": "ab"             | . E . . . T . . T E E
"op": "missing"                             | T T . . . . T T . T E
"op": "missing", "value": "false"           | . . T T T T . . T . E
"op": "present"                             | . . T T T T . . T . E
"op": "present", "value": false             | T T . . . . T T . T E
"op": "list_empty", "value": false          | T T T T . . T T . T E
"op": "neq_field", "value": "five"          | . T T . T T T T T T E
"op": "neq_field", "value": "nowhere"       | . . . . . . . . . . E
"op": "not_in_field", "value": "list"       | . T T . T T T T T T E
"op": "not_in_field", "value": "five"       | . E E E E E E E E E E
"op": "not_subset_of_field", "value": "list" | . E E E E E E . T E E
"op": "any_in_field", "value": "params.list" | . E E E E E E . T E E
"op": "any_match", "value": {"all": [{"field": "k", "op": "missing"}]} | . E E E E E E . E E E"#;

/// The values of `x`, for a leaf on `x.v`.
fn values() -> Vec<Value> {
    let values = json!([null, "True", 5, "5", "ab", "  ", [], [5, "ab"], {}]);
    let present = values.as_array().unwrap().iter().map(|value| json!({"v": value}));
    [json!({})].into_iter().chain(present).chain([json!(null)]).collect()
}

/// A control with its examples: each has these properties and should get this verdict.
fn tested(id: &str, more: Value, examples: impl Iterator<Item = (Value, &'static str)>) -> Value {
    let example = |(properties, verdict): (Value, _)| json!({"name": properties.to_string(), "verdict": verdict, "asset": {"asset_id": "a", "properties": properties}});
    with(control(id, more), json!({"tests": examples.map(example).collect::<Value>()}))
}

#[test]
fn each_operator_on_absent_null_and_odd_values() {
    let others = json!({"five": 5, "list": [5, 6]});
    let row = |line: &'static str| {
        let (test, outcomes) = line.split_once('|').unwrap();
        let leaf: Value = serde_json::from_str(&format!(r#"{{"field": "properties.x.v", {test}}}"#)).unwrap();
        let verdicts = outcomes.split_whitespace().map(|outcome| match outcome {
            "T" => "VIOLATION",
            "E" => "INCONCLUSIVE",
            _ => "PASS",
        });
        let properties = values().into_iter().map(|x| with(others.clone(), json!({"x": x})));
        tested(test.trim(), json!({"params": others, "unsafe_predicate": {"all": [leaf]}}), properties.zip(verdicts))
    };
    let controls: Vec<Value> = TABLE.lines().skip(2).map(row).collect();
    let run = Project::new(&controls, &[]).run("test controls", "");
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
    assert!(run.stdout.starts_with(&format!("{} passed, 0 failed", controls.len() * values().len())), "{}", run.stdout);
}

#[test]
fn an_example_tries_the_predicate_alone_and_a_wrong_one_fails() {
    let gated = json!({"applicable_asset_types": ["other"], "scope_tags": ["gcp"]});
    let mut control = tested("A", gated, [(json!({"A": true}), "VIOLATION"), (json!({}), "VIOLATION")].into_iter());
    control["tests"][0]["asset"] = json!({"asset_type": "thing", "vendor": "aws", "properties": {"A": true}});
    let run = Project::new(&[control], &[]).run("test controls -f json", "");
    let report = run.json();
    assert_eq!((run.code, &report["passed"], &report["tests"][1]["actual"]), (3, &json!(1), &json!("PASS")));
}

#[test]
fn a_match_that_rests_on_absence_or_an_error_is_indeterminate() {
    let leaf = |field, op| json!({"field": field, "op": op, "value": true});
    let (absent, holds, fails, error) = (leaf("no", "ne"), leaf("on", "eq"), leaf("on", "ne"), leaf("text", "gt"));
    for (predicate, exit) in [
        (json!({"all": [absent]}), 5),
        (json!({"all": [holds, absent]}), 5),
        (json!({"any": [absent, leaf("no", "eq")]}), 5),
        (json!({"all": [holds, {"any": [absent]}]}), 5),
        (json!({"any": [absent, fails]}), 3),
        (json!({"any": [{"all": [absent, holds]}]}), 3),
        (json!({"any": [absent, leaf("no", "missing")]}), 3),
        (json!({"all": [leaf("no", "missing")]}), 3),
        (json!({"any": [error, holds]}), 3),
        (json!({"any": [error, fails]}), 5),
        (json!({"all": [error, holds]}), 5),
        (json!({"all": [error, fails]}), 0),
        (json!({"all": [holds], "any": [fails]}), 0),
    ] {
        let controls = [control("A", json!({"unsafe_predicate": predicate}))];
        let run = Project::new(&controls, &[vec![asset("a", json!({"on": true, "text": "t"}))]]).apply(1, "");
        assert_eq!(
            (run.code, pairs(&run.json(), "indeterminate").len()),
            (exit, usize::from(exit == 5)),
            "{predicate}"
        );
    }
}

#[test]
fn identities_are_looked_into_and_never_checked() {
    let inner =
        json!({"all": [{"field": "id", "op": "eq", "value": "signer"}, {"field": "A", "op": "eq", "value": true}]});
    let matching = |leaf| json!({"unsafe_predicate": {"all": [with(leaf, json!({"value": inner}))]}});
    let controls = [
        control("A", json!({})),
        control("B", matching(json!({"field": "identities", "op": "any_match"}))),
        control("C", matching(json!({"op": "any_identity_match"}))),
        control("D", matching(json!({"field": "properties.keys", "op": "any_match"}))),
        control("E", matching(json!({"field": "keys", "op": "any_identity_match"}))),
    ];
    let assets = [asset("a", json!({})), asset("b", json!({"keys": [{"id": "signer", "A": true}]}))];
    let seen = with(snapshot(1, &assets), json!({"identities": [asset("signer", json!({"A": true}))]}));
    let report = Project::new(&controls, &[]).write("observations/1.json", seen).apply(1, "").json();
    assert_eq!(pairs(&report, "findings"), ["B=a", "B=b", "C=a", "C=b", "D=b", "E=b"]);
}

#[test]
fn aliases_expand_and_gates_keep_off_only_other_types_and_vendors() {
    let alias = |id, name| control(id, json!({"unsafe_predicate": null, "unsafe_predicate_alias": name}));
    let gated = |id, gate| with(alias(id, "s3.logging_disabled"), gate);
    let controls = [
        alias("KMS", "s3.not_using_kms_cmk"),
        alias("LOCK", "s3.object_lock_not_compliance_mode"),
        gated("GCP", json!({"scope_tags": ["gcp", "minio"]})),
        gated("MULTI", json!({"scope_tags": ["gcp", "multicloud"]})),
        gated("S3", json!({"scope_tags": ["s3"], "type": "ownership_required"})),
        gated("TYPE", json!({"applicable_asset_types": ["other"]})),
    ];
    let storage = json!({"storage": {
        "logging": {"enabled": false},
        "encryption": {"algorithm": "aws:kms", "kms_key_id": ""},
        "object_lock": {"enabled": true, "mode": "COMPLIANCE"},
    }});
    let minio = with(asset("m", storage.clone()), json!({"vendor": " MinIO "}));
    let report = Project::new(&controls, &[vec![asset("a", storage), minio]]).apply(1, "").json();
    assert_eq!(pairs(&report, "findings"), ["GCP=m", "KMS=a", "KMS=m", "MULTI=a", "MULTI=m", "S3=a", "S3=m"]);
}
