//! `jointly solve` on DIMACS files, and how it tells them from SMT-LIB.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use super::{Run, jointly};

const CLASH: &str = "p cnf 2 4\n1 0\n-1 2 0\n-2 0\n-1 0\n";

fn answer(arguments: &[&str], input: &str) -> (i32, String) {
    let run = jointly(&[&["solve"], arguments].concat(), input);
    assert_eq!(run.stderr, "");
    (run.code, run.stdout)
}

fn solve_file(name: &str, bytes: &[u8]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    jointly(&["solve", path.to_str().unwrap()], "")
}

#[test]
fn answers_have_the_competitions_lines_and_codes() {
    for engine in ["native", "varisat", "splr"] {
        let options = ["--engine", engine, "--certify"];
        assert_eq!(answer(&options, "p cnf 2 2\n1 2 0\n-1 0\n"), (10, "s SATISFIABLE\nv -1 2 0\n".into()));
        assert_eq!(answer(&options, CLASH), (20, "s UNSATISFIABLE\n".into()));
    }
    assert_eq!(
        answer(&["-"], "p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n2 -2 0\n"),
        (10, "o 2\ns OPTIMUM FOUND\nv -1 2 0\n".into())
    );
    assert_eq!(answer(&[], "h 1 2 0\n3 -1 0\n2 -2 0\n"), (10, "o 2\ns OPTIMUM FOUND\nv 01\n".into()));
    assert_eq!(answer(&["--timeout", "0"], CLASH), (0, "c incomplete: time ran out\ns UNKNOWN\n".into()));
}

#[test]
fn sets_are_clause_or_group_numbers() {
    let groups = "p gcnf 2 4 7\n{0} 1 2 0\n{7} -1 0\n{2} 1 2 0\n{4} -2 0\n";
    assert_eq!(answer(&["--mus"], groups), (20, "s UNSATISFIABLE\nv 4 7 0\n".into()));
    assert_eq!(answer(&["--all-mcs"], CLASH).1, "s UNSATISFIABLE\nv 1 0\nv 3 4 0\nv 2 4 0\nc complete: 3 listed\n");
    let (_, out) = answer(&["--all-mus", "--limit", "1"], CLASH);
    assert!(out.ends_with(" 0\nc incomplete: 1 listed, and there are more\n"), "{out}");
}

#[test]
fn bad_usage_and_input_exit_with_1() {
    for (arguments, input, cause) in [
        (&["--bogus"][..], CLASH, "unexpected argument"),
        (&["--mus", "--all-mcs"], CLASH, "cannot be used with"),
        (&["--limit", "2"], CLASH, "required"),
        (&["--mus", "--engine", "splr"], CLASH, "use `--engine native`"),
        (&["--mus"], "(check-sat)", "get-unsat-core"),
        (&["--proof", "unwritten.drat"], "h 1 0\n", "use `--certify`"),
        (&["--proof", "unwritten.drat"], "-99999999 0\n", "numbers are unused"),
        (&["missing.cnf"], "", "cannot read `missing.cnf`"),
        (&["same.cnf", "--proof", "same.cnf"], "", "would replace the input"),
        (&[], "\n\np cnf 1 1\nx\x1b 0\n", "<stdin>:4: expected a literal"),
    ] {
        let run = jointly(&[&["solve"], arguments].concat(), input);
        assert_eq!((run.code, &*run.stdout), (1, ""), "{arguments:?}");
        assert!(run.stderr.contains(cause) && !run.stderr.contains('\x1b'), "{}", run.stderr);
    }
}

#[test]
fn marked_encodings_are_read_and_archives_are_named() {
    let marked = format!("\u{feff}{CLASH}");
    assert_eq!(solve_file("a.cnf", marked.as_bytes()).code, 20);
    assert_eq!(solve_file("a.cnf", &marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).code, 20);
    // This one starts with a parenthesis.
    let run = solve_file("a.cnf.zst", b"\x28\xb5\x2f\xfd\x00");
    assert!(run.code == 1 && run.stderr.contains("zstd -dc FILE | jointly solve"), "{}", run.stderr);
}

#[test]
fn a_script_is_answered_while_its_pipe_is_open() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jointly"));
    let mut child = command.arg("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"\n (check-sat)\n").unwrap();
    let mut reply = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut reply).unwrap();
    assert_eq!((&*reply, child.wait().unwrap().code()), ("sat\n", Some(0)));
}
