//! Exemptions, exceptions and acknowledgments.

use serde_json::{Value, json};

use super::{Project, asset, control, pairs, with};

/// `A` fails on `b/1`, `b/2` and `c`. On `c`, `PASSES` passes, `LATE` is within its threshold and `ODD` is undecided.
fn project() -> Project {
    let controls = [
        control("A", json!({})),
        control("PASSES", json!({})),
        control("LATE", json!({"type": "unsafe_duration"})),
        control("ODD", json!({"unsafe_predicate": {"all": [{"field": "n", "op": "gt", "value": 1}]}})),
        control("ELSEWHERE", json!({"applicable_asset_types": ["other"]})),
    ];
    let failing = |id| asset(id, json!({"A": true}));
    Project::new(
        &controls,
        &[vec![failing("b/1"), failing("b/2"), asset("c", json!({"A": true, "LATE": true, "n": []}))]],
    )
}

#[test]
fn an_exact_exemption_wins_over_an_earlier_pattern() {
    let file = "assets: [{pattern: 'b*', reason: wide}, {pattern: b/2, reason: exact}, {pattern: C, reason: case}]";
    let report = project().write("e.yaml", file).apply(1, "--exemption-file e.yaml").json();
    assert_eq!(pairs(&report, "findings"), ["A=c"]);
    assert_eq!([0, 1].map(|place| &report["exempted_assets"][place]["reason"]), ["wide", "exact"]);
}

#[test]
fn an_exception_holds_through_its_last_day() {
    let project = project();
    project.write("stave.yaml", "exceptions: [{control_id: A, asset_id: '*/*', reason: r, expires: 2026-03-02}]");
    let waived_at =
        |time| pairs(&project.run(&format!("apply -i controls -f json --now {time}"), "").json(), "excepted_findings");
    assert_eq!(waived_at("2026-03-02T23:59:59Z"), ["A=b/1", "A=b/2"]);
    assert_eq!(waived_at("2026-03-02T23:00:00-01:00"), [""; 0]);
}

#[test]
fn an_acknowledgment_holds_while_it_is_active_and_its_controls_pass() {
    let usual = json!({"control_id": "A", "asset_id": "c", "rationale": "r", "acknowledged_by": "security"});
    let needing = |id| json!({"compensating_controls": ["PASSES", id]});
    let project = project();
    for (more, waived) in [
        (json!({}), 1),
        (json!({"asset_id": "*"}), 3),
        (json!({"asset_id": "b/*"}), 0),
        (json!({"expiry_date": "2026-02-28"}), 0),
        (json!({"id": "A@c", "status": "active", "expiry_date": "", "audit_trail": [{"event": "created"}]}), 1),
        (json!({"status": "revoked"}), 0),
        (needing("PASSES"), 1),
        (needing("A"), 0),
        (needing("LATE"), 0),
        (needing("ODD"), 0),
        (needing("ELSEWHERE"), 0),
        (needing("UNLOADED"), 0),
    ] {
        project.write("a.yaml", json!([with(usual.clone(), more.clone())]));
        let report = project.apply(1, "--acknowledgment-file a.yaml").json();
        let counts = ["excepted_findings", "findings"].map(|list| pairs(&report, list).len());
        assert_eq!(counts, [waived, 3 - waived], "{more}");
    }
}

#[test]
fn the_file_that_stave_keeps_has_exceptions_and_exemptions_too() {
    let file: Value = json!({
        "schema_version": "1", "last_modified": "2026-03-01T00:00:00Z", "last_modified_by": "security",
        "exceptions": [{"control_id": "A", "asset_id": "b/1", "reason": "r", "expiry_date": "2026-04-01"}],
        "exemptions": [{"asset_pattern": "c", "reason": "r"}],
    });
    let report = project().write("a.yaml", file).apply(1, "--acknowledgment-file a.yaml").json();
    assert_eq!(pairs(&report, "findings"), ["A=b/2"]);
}

#[test]
fn a_project_file_may_be_all_comments_but_may_not_exclude_every_control() {
    let project = project();
    assert_eq!(project.write("stave.yaml", "# max_unsafe: 168h\n").apply(1, "").code, 3);
    let report = project.write("stave.yaml", "exclude_controls: [A]\nmax_unsafe: 0h\n").apply(1, "").json();
    assert_eq!(pairs(&report, "findings"), ["LATE=c"]);
    assert_eq!(report["skipped_controls"][0]["control_id"], "A");
    assert_eq!(project.write("stave.yaml", "exclude_controls: [A, PASSES, LATE, ODD, ELSEWHERE]").apply(1, "").code, 2);
}

#[test]
fn the_text_report_names_what_had_no_effect() {
    let usual = json!({"control_id": "A", "asset_id": "c", "rationale": "r", "acknowledged_by": "security"});
    let idle = [
        json!({"expiry_date": "2026-02-28"}),
        json!({"control_id": "a"}),
        json!({"compensating_controls": ["LATE"]}),
        json!({"asset_id": "gone"}),
    ];
    let project = project();
    project.write("a.yaml", json!(idle.map(|more| with(usual.clone(), more))));
    let report = project.run("apply -i controls --now 2026-03-01T00:00:00Z --acknowledgment-file a.yaml", "").stdout;
    insta::assert_snapshot!(report[report.find("Exceptions and").unwrap()..]);
}
