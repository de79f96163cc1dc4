//! Episodes, thresholds, recurrence and prefixes.

use serde_json::{Value, json};

use super::{Project, asset, control, midnight, pairs};

/// One asset, day by day: unsafe (`x`), clean (`.`), of the wrong type (`?`) or not in the snapshot (`-`).
fn history(days: &str, more: Value) -> Project {
    let day = |state| match state {
        '-' => vec![],
        'x' => vec![asset("a", json!({"n": 1}))],
        '.' => vec![asset("a", json!({"n": 0}))],
        _ => vec![asset("a", json!({"n": "one"}))],
    };
    let mut control = control("A", more);
    control["unsafe_predicate"] = json!({"all": [{"field": "n", "op": "gt", "value": 0}]});
    Project::new(&[control], &days.chars().map(day).collect::<Vec<_>>())
}

#[test]
fn an_episode_fires_once_it_is_strictly_past_its_threshold() {
    let limited = |kind, limit| json!({"type": kind, "params": {"max_unsafe_duration": limit}});
    let (state, duration) = (json!({}), json!({"type": "unsafe_duration"}));
    for (days, control, now, status, exit) in [
        ("x", &state, 1, "NON_COMPLIANT", 3),
        ("x.", &state, 2, "COMPLIANT", 0),
        ("x-", &state, 2, "NON_COMPLIANT", 3),
        ("x?", &state, 2, "NON_COMPLIANT", 3),
        (".?", &state, 2, "COMPLIANT", 5),
        ("?.", &state, 2, "COMPLIANT", 0),
        (".x", &state, 1, "COMPLIANT", 5),
        ("xxx", &duration, 3, "AT_RISK", 0),
        ("xxx", &duration, 4, "NON_COMPLIANT", 3),
        ("x.xx", &duration, 4, "AT_RISK", 0),
        ("x?-x", &duration, 4, "NON_COMPLIANT", 3),
        ("x", &limited("unsafe_duration", "0h"), 1, "NON_COMPLIANT", 3),
        ("xx", &limited("unsafe_state", "1.5d"), 2, "AT_RISK", 0),
        ("xx", &limited("unsafe_state", "1d12h"), 3, "NON_COMPLIANT", 3),
        ("x", &json!({"type": "marker"}), 1, "COMPLIANT", 0),
    ] {
        let run = history(days, control.clone()).apply(now, "--max-unsafe 2d");
        assert_eq!((&run.json()["status"], run.code), (&json!(status), exit), "{days} {control} on day {now}");
    }
}

#[test]
fn evidence_is_of_the_open_episode() {
    for (days, first, drift) in [("xxx-", 1, "persistent"), (".xx-", 2, "degraded"), ("x.x-", 3, "intermittent")] {
        let finding = history(days, json!({})).apply(5, "").json()["findings"][0].take();
        let evidence = &finding["evidence"];
        assert_eq!(evidence["first_unsafe_at"], midnight(first));
        assert_eq!(evidence["last_seen_unsafe_at"], midnight(3));
        assert_eq!(evidence["unsafe_duration_hours"], 24 * (5 - first));
        assert_eq!(finding["posture_drift"]["pattern"], drift);
    }
}

#[test]
fn recurrence_counts_the_episodes_that_overlap_its_window() {
    for (days, now, exit) in
        [("x.x", 3, 3), ("x.x.", 4, 3), ("x.x.", 6, 0), ("xxxx.x", 6, 3), ("xxx", 3, 0), ("x-x", 3, 0)]
    {
        for key in ["recurrence_threshold", "recurrence_limit"] {
            let control = json!({"type": "unsafe_recurrence", "params": {key: 2, "window_days": 3}});
            assert_eq!(history(days, control).apply(now, "").code, exit, "{days} on day {now}");
        }
    }
}

#[test]
fn a_clean_copy_of_an_id_does_not_hide_an_unsafe_one() {
    let (bad, clean) = (asset("a", json!({"A": true})), asset("a", json!({"A": false})));
    for copies in [vec![bad.clone(), clean.clone()], vec![clean, bad.clone()]] {
        let report = Project::new(&[control("A", json!({}))], &[vec![bad.clone()], copies]).apply(2, "").json();
        assert_eq!(pairs(&report, "findings"), ["A=a"]);
        assert_eq!(report["findings"][0]["evidence"]["first_unsafe_at"], midnight(1));
    }
}

#[test]
fn a_protected_prefix_must_be_shown_to_be_private() {
    let by_identity = |scope: &str, is_blocked| {
        json!({"has_identity_evidence": true, "identity_read_blocked": is_blocked, "identity_read_scopes": [scope],
               "identity_source_by_scope": {scope: "Sid1"}})
    };
    let protects = json!({"protected_prefixes": ["pay/2026", " pay"], "allowed_public_prefixes": ["img/"]});
    for (params, evidence, sources) in [
        (&protects, by_identity("*", false), &["identity:Sid1"][..]),
        (&protects, by_identity("pay/", false), &["identity:Sid1"]),
        (&protects, by_identity("pa", false), &[]),
        (&protects, by_identity("*", true), &[]),
        (&protects, json!({"has_resource_evidence": true, "resource_read_all": true}), &["resource"]),
        (&protects, json!({"has_resource_evidence": true}), &[]),
        (&protects, json!({}), &["missing_evidence"]),
        (&json!({}), json!({}), &["not_configured"]),
        (&json!({"protected_prefixes": ["a/b"], "allowed_public_prefixes": ["a"]}), json!({}), &["config_overlap"]),
    ] {
        let controls = [control("A", json!({"type": "prefix_exposure", "params": params}))];
        let assets = vec![asset("a", json!({"storage": {"prefix_exposure": evidence}}))];
        let report = Project::new(&controls, &[assets]).apply(1, "").json();
        let found = report["findings"].as_array().unwrap().iter().map(|found| &found["evidence"]["exposure_source"]);
        assert_eq!(found.cloned().collect::<Value>(), json!(sources), "{evidence}");
    }
}

#[test]
fn the_text_report_says_when_an_asset_has_gone_unseen() {
    let says_so = |days| history(days, json!({})).run("apply -i controls", "").stdout.contains("no later snapshot");
    assert_eq!([says_so("x-"), says_so("xx")], [true, false]);
}
