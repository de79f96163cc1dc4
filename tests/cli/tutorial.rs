//! The tutorial's commands print what the tutorial says.

use std::process::Command;

/// The contents of the tutorial's fenced blocks in one language.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn each_step_prints_what_is_shown() {
    let [start, misspelt, exempting] = blocks("yaml")[..] else { panic!("the tutorial has other steps now") };
    let steps = [("", 0), (misspelt, 2), (&misspelt.replace(".enable\n", ".enabled\n"), 3), (exempting, 0)];
    let shown = blocks("console");
    assert_eq!(shown.len(), steps.len());
    let folder = tempfile::tempdir().unwrap();
    for ((added, code), shown) in steps.into_iter().zip(shown) {
        std::fs::write(folder.path().join("requirements.yaml"), [start, added].concat()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_jointly"));
        let output = command.current_dir(&folder).args(["check", "requirements.yaml"]).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(format!("$ jointly check requirements.yaml\n{}\n", printed.trim_end()), shown);
        assert_eq!(output.status.code(), Some(code));
    }
}
