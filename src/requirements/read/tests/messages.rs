//! Each mistake gives one error, under the right text, with a fix.

use super::{DECLARATIONS, quoted, requiring, underlined};
use crate::input::Errors;
use crate::requirements::{Spec, parse};

/// The rendered errors of each case, after checking that there is just one and what it underlines.
fn rendered(cases: &[(&str, &str)], read: impl Fn(&str) -> Result<Spec, Errors>) -> String {
    let render = |&(text, wrong): &(&str, &str)| {
        let errors = read(text).err().unwrap_or_else(|| panic!("accepted: {text}"));
        assert_eq!(underlined(&errors), [wrong], "{errors}");
        errors.to_string()
    };
    cases.iter().map(render).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn syntax() {
    let cases = [
        ("a and b", "and"),
        ("a OR b", "OR"),
        ("not a", "not"),
        ("n not in [1]", "not"),
        ("n = 1", "="),
        ("a => b", "=>"),
        ("(a && b", "b"),
        ("a b", "b"),
        ("n == 1.5", "1.5"),
        ("n == 1u", "1u"),
        ("api.keep > 7d", "7d"),
        ("api.net.address == 10.0.0.1", "10.0.0.1"),
        ("api.name == null", "null"),
        ("api.name == b\"x\"", "b\"x\""),
        ("api.name == \"x", "\"x"),
        (r#"api.name == "\d""#, r"\d"),
        ("api.tags == {}", "{"),
        ("my-app.public", "my-app"),
        ("api.cost-centre == \"x\"", "cost-centre"),
    ];
    insta::assert_snapshot!(rendered(&cases, |text| requiring(&quoted(text))));
}

#[test]
fn names() {
    let cases = [
        ("apl.public && a", "apl"),
        ("my-ap.public", "my-ap"),
        ("api.replcias + 1 > 2", "replcias"),
        ("api.block.prefixLength() > 2", "block"),
        ("has(api.net)", "api.net"),
        ("api.tags.data-class == \"x\"", "data-class"),
        ("api.tier == web", "web"),
        ("api.tier in [\"web\", \"dbb\"]", "\"dbb\""),
        ("\"admin\" in api.roles", "\"admin\""),
        ("service.all(s, public)", "public"),
        ("service.public", "public"),
        ("aws_s3_bucket.all(x, x.y)", "aws_s3_bucket"),
        ("api.name.startswith(\"x\")", "startswith"),
        ("api.name.matches(\"x\")", "matches"),
        ("service.all(a && b)", "all"),
    ];
    insta::assert_snapshot!(rendered(&cases, |text| requiring(&quoted(text))));
}

#[test]
fn types() {
    let cases = [
        ("api.replicas", "api.replicas"),
        ("!n == 1", "n"),
        ("1 < n < 5", "1 < n < 5"),
        ("api.keep >= 30", "api.keep >= 30"),
        ("api.net.block == \"10.0.0.0/8\"", "api.net.block == \"10.0.0.0/8\""),
        ("api.net.address in api.net.block", "api.net.block"),
        ("api.net.block.overlaps(api.net.block6)", "api.net.block6"),
        ("api.net.block.containsCIDR(\"10.0.0.1/8\")", "\"10.0.0.1/8\""),
        ("api.keep > duration(\"1y\")", "\"1y\""),
        ("api.roles == \"read\"", "api.roles == \"read\""),
        ("n + a > 1", "n + a"),
        ("api.keep / 2 > api.keep", "api.keep / 2"),
        ("(a ? 1 : \"x\") == 1", "1 : \"x\""),
        ("n in [1, \"2\"]", "\"2\""),
        ("service[0].public", "service"),
        ("has(n + 1)", "n + 1"),
    ];
    insta::assert_snapshot!(rendered(&cases, |text| requiring(&quoted(text))));
}

#[test]
fn yaml_traps() {
    let cases = [
        ("!api.public && b", "!api.public && b"),
        ("! api.public # why", "! api.public"),
        ("!(a || b)", "!(a || b)"),
        ("a\n    when: !a || b", "!a || b"),
        ("a\n    when:\n      !b", "!b"),
        ("a ? b : a", "a ? b : a"),
        ("api.name == \"a #b\"", "\"a"),
        ("\"read\" in api.roles", "\"read\" in api.roles"),
        ("`my-app`.public", "`my-app`.public"),
        ("[a, b]", "[a, b]"),
        (">\n      a // why\n      && b", "// why\n      && b"),
        ("a\n    text: Note: this", "Note: this"),
        ("a\n  - {id: s, require: service.all(s, s.public)}", "s"),
        ("a\n    require: b", "require"),
    ];
    insta::assert_snapshot!(rendered(&cases, requiring));
}

#[test]
fn structure() {
    let cases = [
        ("", ""),
        ("# nothing\n---\n", ""),
        ("- id: a", "- id: a"),
        ("choises: {a: bool}\nrequirements: [{id: r, require: a}]", "choises"),
        ("use: [aws/s4]\nresources: {b: aws_s3_bucket}", "aws/s4"),
        ("resources: {b: aws_s3_bucket}\nrequirements: [{id: r, require: b.x}]", "aws_s3_bucket"),
        ("types:\n\tt: {}", "t"),
        ("choices:\n  x: bool\n  y:\u{a0}bool\n  z: bool", "y"),
        ("```yaml\nchoices: {x: bool}\n```", "`"),
        ("choices:\n  x: [a, b]?", "?"),
        ("choices: {x: set(a, b), y: bool}", "set(a"),
        ("choices: {x: boolean}\nrequirements: [{id: r, require: x}]", "boolean"),
        ("choices: {x: int(9..1)}", "int(9..1)"),
        ("choices: {x: [a, a]}", "[a, a]"),
        ("choices: {x: set(string)}", "set(string)"),
        ("types: {zone: {}}\nchoices: {x: ref(zoen)}", "zoen"),
        ("types: {zone: {}}\nchoices: {x: ref(zone)}", "x"),
        ("choices: {x: {y: bool}}\n---\nchoices: {x.y: int}", "x.y"),
        ("types: {t: {}}\nresources: {x: t}\nchoices: {x: bool}", "x"),
        ("requirements:\n- id: a\n  requier: true", "requier"),
        ("requirements:\n- id: a\n  require: true\n- id: a\n  require: true", "a"),
        ("requirements:\n- require: true", "require"),
        ("requirements:\n- id: a\n  require: true\n  forbid: false", "false"),
        ("requirements:\n- id: a\n  control: CTL.S3.PUBLIC.001", "CTL.S3.PUBLIC.001"),
        ("requirements:\n- id: a\n  require: true\n  weight: 0", "0"),
        ("requirements:\n- id: a\n  require: true\n  when:", ""),
        ("types: {zone: {}}\nrequirements:\n- id: a\n  for: z in zones\n  require: z.up", "zones"),
        ("types: {zone: {}}\nrequirements:\n- id: a\n  for: zone\n  require: z.up", "zone"),
        ("types: {zone: {}}\nrequirements:\n- id: a\n  each: z in zone\n  require: z.up", "each"),
        ("laws: [{id: gravity, require: true}]\nignore_laws: [gravty]", "gravty"),
    ];
    insta::assert_snapshot!(rendered(&cases, |text| parse("t.yaml", text)));
}

#[test]
fn every_error_is_found_in_one_run() {
    let rules = "requirements:\n- {id: r, when: n, require: x > y || api.z}\n- {id: s, require: a and b, ownr: me}";
    let errors = parse("t.yaml", &format!("{DECLARATIONS}{rules}")).unwrap_err();
    assert_eq!(underlined(&errors), ["n", "x", "y", "z", "and", "ownr"]);
}

#[test]
fn output_is_bounded_and_plain() {
    let errors = requiring(&format!("\"{}a\"", "`\\e[2J\u{202e}` && ".repeat(5000))).unwrap_err();
    let text = errors.to_string();
    assert!(text.len() < 50_000 && text.ends_with("These are the first 50 of 5000 errors."));
    assert!(!text.contains(['\x1b', '\u{202e}']));
}
