//! Which files are read, and what is said of bad ones.

use serde_json::json;

use super::{Project, asset, control, midnight, pairs, snapshot};

const CONTROL: &str = "dsl_version: ctrl.v1\nid: B\nname: n\ndescription: d\ntype: unsafe_state\n\
    unsafe_predicate:\n  all:\n    - field: properties.open\n      op: eq\n      value: true\n";
const SNAPSHOT: &str = "{\n\"schema_version\": \"obs.v0.1\",\n\"captured_at\": \"2026-03-02T00:00:00Z\",\n\"assets\": [\n\
    {\"id\": \"a\", \"type\": \"thing\", \"vendor\": \"aws\", \"properties\": {\"open\": true}}\n]}\n";
const CHAIN: &str = "id: c\ncontrols: [A, B]\nescalation_threshold: 2\nscope: account\n";

fn project() -> Project {
    Project::new(&[control("A", json!({}))], &[vec![asset("a", json!({"A": true}))]])
}

/// What `apply` says when `file` is `text` with each replacement in turn.
fn refusals(file: &str, text: &str, replacements: &[(&str, &str)]) -> String {
    let refusal = |&(old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        let run = project().write(file, text.replace(old, new)).apply(2, "");
        assert_eq!((run.code, &*run.stdout), (2, ""), "{new}");
        run.stderr.replace('\\', "/")
    };
    replacements.iter().map(refusal).collect::<Vec<_>>().join("\n")
}

#[test]
fn bad_controls() {
    let replacements = [
        ("unsafe_predicate", "unsafe_predicat"),
        ("op: eq", "op: equals"),
        ("ctrl.v1", "ctrl.v2"),
        ("value: true", "value: [true"),
        ("value: true", "value_from_param: limit"),
        ("op: eq", "op: in"),
        ("properties.open", "properties..open"),
        ("unsafe_state", "unsafe_recurrence"),
        ("id: B", "id: B\nparams: {max_unsafe_duraton: 1h}"),
        ("id: B", "id: A"),
        (CONTROL, "# to do\n"),
    ];
    insta::assert_snapshot!(refusals("controls/b.yaml", CONTROL, &replacements));
}

#[test]
fn bad_snapshots() {
    let replacements = [
        ("\"vendor\"", "\"vendr\""),
        ("obs.v0.1", "obs.v2"),
        ("\n]}", ""),
        ("T00:00:00Z", ""),
        ("\"open\": true", "\"open\": true, \"open\": false"),
        ("thing", "Thing"),
    ];
    insta::assert_snapshot!(refusals("observations/2.json", SNAPSHOT, &replacements));
}

#[test]
fn bad_chains() {
    let replacements = [("scope:", "scop:"), ("account", "region"), (": 2", ": 3"), ("[A, B]", "[A, A]")];
    insta::assert_snapshot!(refusals("chains/c.yaml", CHAIN, &replacements));
}

#[test]
fn a_flag_of_staves_that_is_lacking_is_refused_by_name() {
    for (command, flag) in [("apply --profile=hipaa", "--profile"), ("export-sir -i controls --validate", "--validate")]
    {
        let run = project().run(command, "");
        assert_eq!(run.code, 2);
        assert!(run.stderr.contains(&format!("Stave's `{flag}` is not supported")), "{}", run.stderr);
    }
}

#[test]
fn no_controls_is_an_error_and_never_an_empty_export() {
    let project = project();
    project.write("none/_triage/b.yaml", CONTROL).write("none/b.example.yaml", CONTROL);
    for command in ["export-sir -f smt2 -i none", "export-sir -i none", "apply -i none", "test none"] {
        let run = project.run(command, "");
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains("there are no controls in `none`"), "{}", run.stderr);
    }
}

#[test]
fn controls_are_found_at_any_depth_unless_an_index_lists_them() {
    let project = project();
    project
        .write("controls/x/y/b.YML", CONTROL)
        .write("observations/2.JSON", SNAPSHOT.replace("open", "A\": true, \"open"));
    assert_eq!(pairs(&project.apply(2, "").json(), "findings"), ["A=a", "B=a"]);
    project.write("controls/_registry/controls.index.json", json!({"files": ["x/y/b.YML"]}));
    assert_eq!(pairs(&project.apply(2, "").json(), "findings"), ["B=a"]);
}

#[test]
fn a_bundle_on_standard_input_is_put_in_order_of_time() {
    let entry = |day, is_unsafe| json!({"captured_at": midnight(day), "assets": [asset("z", json!({"A": is_unsafe}))]});
    let bundle = json!({"schema_version": "obs.v1", "snapshots": [entry(2, true), entry(1, false)]});
    let report = project().run("apply -i controls -o - -f json", &bundle.to_string()).json();
    let reason = &report["findings"][0]["evidence"]["misconfigurations"][0];
    assert_eq!([&reason["file"], &reason["property_path"]], ["<stdin>", "snapshots[0].assets[0].properties.A"]);
}

#[test]
fn an_export_refuses_two_different_assets_with_one_id() {
    let twins = snapshot(2, &[asset("a", json!({"A": true})), asset("a", json!({}))]);
    assert_eq!(project().write("observations/2.json", twins).run("export-sir -i controls -f smt2", "").code, 2);
}
