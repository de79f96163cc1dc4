//! Runs the binary on the cases in `corpus/`.
//!
//! A folder of `corpus/check` holds requirements files, the answer that is known for them (`known.json`) and the
//! output of each stage. One of `corpus/apply` holds a project of Stave's files and, in `expected`, each thing that is
//! written for it. `JOINTLY_BLESS=1 cargo test --test corpus` rewrites the outputs, never the known answer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

/// The file of each stage and the flags that print it, in the order of the pipeline.
const STAGES: [(&str, [&str; 2]); 5] = [
    ("problem.smt2", ["--emit", "smt2"]),
    ("problem.cnf", ["--emit", "dimacs"]),
    ("verdict.json", ["--format", "json"]),
    ("report.txt", ["--format", "text"]),
    ("report.md", ["--format", "markdown"]),
];

type Ids = BTreeSet<String>;

#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Conflict {
    requirements: Ids,
    laws: Ids,
}

#[derive(Deserialize)]
struct Relaxation {
    requirements: Ids,
}

#[derive(Deserialize)]
struct Verdict {
    verdict: String,
    #[serde(default)]
    conflicts: BTreeSet<Conflict>,
    #[serde(default)]
    relaxations: Vec<Relaxation>,
}

/// What is true of a case whatever the encoding and the wording.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    /// Every minimal conflict; none if the case is consistent.
    conflicts: BTreeSet<Conflict>,
    /// The one cheapest set of requirements to give up.
    cheapest: Option<Ids>,
    /// Words that the text report must contain, in lower case.
    #[serde(default)]
    report_mentions: Vec<String>,
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Runs `jointly check` on the requirements files of a folder, and gives its exit code and output.
fn check(folder: &Path, flags: &[&str]) -> (i32, String) {
    let files = entries(folder).into_iter().filter(|path| path.extension().is_some_and(|end| end == "yaml"));
    let files: Vec<_> = files.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect();
    run(folder, &[&["check"], &files.iter().map(String::as_str).collect::<Vec<_>>()[..], flags].concat())
}

fn run(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_jointly")).current_dir(folder).args(arguments).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.is_empty(), "{} with {arguments:?}:\n{errors}", folder.display());
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// The verdict on a folder, which must agree with its conflicts and with the exit code.
fn verdict(folder: &Path, flag: &str) -> Verdict {
    let (code, json) = check(folder, &["--format", "json", flag]);
    let verdict: Verdict = serde_json::from_str(&json).unwrap();
    let expected = if verdict.conflicts.is_empty() { ("consistent", 0) } else { ("inconsistent", 3) };
    assert_eq!((verdict.verdict.as_str(), code), expected, "{}", folder.display());
    verdict
}

/// Checks one case against its known answer, then names the first stage whose output has changed.
fn check_case(folder: &Path) -> Result<(), String> {
    let known: Known = serde_json::from_str(&fs::read_to_string(folder.join("known.json")).unwrap()).unwrap();
    let found = verdict(folder, "--all");
    if found.conflicts != known.conflicts {
        return Err(format!("found {:?}, but the known conflicts are {:?}", found.conflicts, known.conflicts));
    }
    let cheapest = found.relaxations.first().map(|relaxation| &relaxation.requirements);
    if known.cheapest.is_some() && cheapest != known.cheapest.as_ref() {
        return Err(format!("the first relaxation is {cheapest:?}, but the cheapest is {:?}", known.cheapest));
    }
    let report = check(folder, &[]).1.to_lowercase();
    if let Some(words) = known.report_mentions.iter().find(|words| !report.contains(*words)) {
        return Err(format!("the report does not mention `{words}`"));
    }
    STAGES.iter().try_for_each(|(file, flags)| compare(folder, file, &check(folder, flags).1))
}

fn compare(folder: &Path, file: &str, printed: &str) -> Result<(), String> {
    if env::var_os("JOINTLY_BLESS").is_some_and(|value| value == "1") {
        fs::write(folder.join(file), printed).unwrap();
    }
    let stored = fs::read_to_string(folder.join(file)).unwrap_or_default();
    if stored != printed {
        let same = stored.lines().zip(printed.lines()).take_while(|(old, new)| old == new).count();
        let (old, new) = (stored.lines().nth(same), printed.lines().nth(same));
        return Err(format!("{file} is the first stage to differ, at line {}: {old:?} is now {new:?}", same + 1));
    }
    Ok(())
}

#[test]
fn stave_projects_give_their_stored_outputs() {
    let cases = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/apply"));
    assert!(!cases.is_empty());
    for case in cases {
        for (file, command, format, exit) in [
            ("report.json", "apply", "json", 3),
            ("report.txt", "apply", "text", 3),
            ("report.md", "apply", "markdown", 3),
            ("report.sarif", "apply", "sarif", 3),
            ("facts.jsonl", "export-sir", "jsonl", 0),
            ("facts.smt2", "export-sir", "smt2", 0),
        ] {
            let (code, printed) =
                run(&case, &[command, "-i", "controls", "--now", "2026-03-10T00:00:00Z", "-f", format]);
            let printed = printed.replace(concat!('"', env!("CARGO_PKG_VERSION"), '"'), "\"VERSION\"");
            assert_eq!((code, compare(&case.join("expected"), file, &printed)), (exit, Ok(())), "{}", case.display());
        }
    }
}

#[test]
fn cases_give_their_known_answers_and_stored_outputs() {
    let cases = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/check"));
    assert!(!cases.is_empty());
    let failures: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case.display(), check_case(case).err()?))).collect();
    assert!(failures.is_empty(), "{}\nJOINTLY_BLESS=1 accepts changed stages", failures.join("\n"));
}

/// The paragraphs of `corpus/laws/s3.txt`, each a map of its `key: value` lines.
fn s3_cases() -> Vec<BTreeMap<&'static str, &'static str>> {
    let paragraphs = include_str!("../corpus/laws/s3.txt").split("\n\n").filter(|text| !text.starts_with('#'));
    paragraphs.map(|text| text.lines().map(|line| line.split_once(": ").unwrap()).collect()).collect()
}

/// The laws of the first conflict among these conditions on the buckets `a` and `b`, if there is one.
fn s3_conflict(conditions: &[&str], ignored: &[&str]) -> Option<Ids> {
    let mut text = format!(
        "use: [aws/s3]\nignore_laws: {ignored:?}\n\
         resources: {{a: aws_s3_bucket, b: aws_s3_bucket, one: aws_account, other: aws_account}}\nrequirements:\n"
    );
    for (place, condition) in conditions.iter().enumerate() {
        text += &format!("  - {{id: r{place}, require: {condition:?}}}\n");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.yaml"), text).unwrap();
    verdict(folder.path(), "--first").conflicts.pop_first().map(|conflict| conflict.laws)
}

#[test]
fn the_s3_laws_can_all_hold() {
    assert_eq!(s3_conflict(&["a != b"], &[]), None);
}

#[test]
fn every_s3_law_has_a_case() {
    let laws = include_str!("../encodings/aws/s3/laws.yaml").lines().filter_map(|line| line.strip_prefix("  - id: "));
    let covered: BTreeSet<_> = s3_cases().iter().filter_map(|case| case.get("law").copied()).collect();
    assert_eq!(laws.collect::<BTreeSet<_>>(), covered);
}

#[test]
fn each_s3_law_alone_rejects_its_case() {
    for case in s3_cases() {
        let Some(&law) = case.get("law") else { continue };
        let conditions = [case["given"], case["rejects"]];
        let mut ignored = Vec::from_iter(case.get("despite").copied());
        let cited = s3_conflict(&conditions, &ignored);
        assert!(cited.as_ref().is_some_and(|laws| laws.contains(law)), "{case:?} cites {cited:?}");
        ignored.push(law);
        assert_eq!(s3_conflict(&conditions, &ignored), None, "{case:?} without its law");
    }
}

#[test]
fn the_s3_laws_allow_the_neighbours_of_their_cases_and_what_was_lifted() {
    for case in s3_cases() {
        assert_eq!(s3_conflict(&[case["given"], case["allows"]], &[]), None, "{case:?}");
    }
}
