"""`jointly solve` on the conformance files: SMT-LIB beside Z3 and Bitwuzla, DIMACS beside CaDiCaL, cores beside musx."""
import dataclasses
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from harness import conformance, programs, tables
from harness.conformance import Case
from harness.session import Measurement, Session

QUICK_FILES = 4
BITWUZLA = """
import os, sys, bitwuzla
parser = bitwuzla.Parser(bitwuzla.TermManager(), bitwuzla.Options())
parser.parse(sys.argv[1])
os._exit(0)
"""


@dataclasses.dataclass
class Set:
    folder: str
    options: list[str]
    peers: dict[str, list[str]]
    is_right: Callable[[Case, Measurement], bool]


SETS = {
    "smtlib": Set("smtlib/hard", [], {"Z3": ["z3"], "Bitwuzla": ["python3", "-c", BITWUZLA]},
                  lambda case, run: conformance.replies(run.output) == case.answers),
    "dimacs": Set("dimacs", [], {"CaDiCaL": ["cadical", "-q"]},
                  lambda case, run: run.status == conformance.DIMACS_STATUS[case.answers[0]]),
    "mus": Set("mus", ["--mus"], {"musx.py": ["musx.py"]},
               lambda _, run: bool(re.search(r"^v [1-9]", run.output, re.MULTILINE))),
}


def add_options(parser) -> None:
    parser.add_argument("--set", action="append", choices=SETS, help="only this set; may be repeated")


def run(session: Session, options) -> None:
    if not conformance.ROOT.is_dir():
        sys.exit(f"the conformance files are not in {conformance.ROOT}")
    print(f"# jointly solve\n\n{programs.version(session.jointly)}. {programs.machine()}. Cap {session.cap:g} s.")
    for name in options.set or SETS:
        cases = conformance.cases(SETS[name].folder)
        if options.quick:
            cases = sorted(cases, key=lambda case: case.seconds)[:QUICK_FILES]
        side_by_side(session, SETS[name], cases)


def side_by_side(session: Session, chosen: Set, cases: list[Case]) -> None:
    peers = programs.available(chosen.peers)
    if "Bitwuzla" in peers and subprocess.run([peers["Bitwuzla"][0], "-c", "import bitwuzla"], capture_output=True).returncode:
        print("`python3` cannot import bitwuzla, so Bitwuzla is left out", file=sys.stderr)
        del peers["Bitwuzla"]
    start_up = {"Bitwuzla": bitwuzla_start_up(session, peers["Bitwuzla"])} if "Bitwuzla" in peers else {}
    commands = {"jointly": [session.jointly, "solve", *chosen.options], **peers}
    solved, speedups = dict.fromkeys(commands, 0), {name: tables.Speedups() for name in peers}

    tables.header(f"{' '.join([chosen.folder, *chosen.options])} ({tables.COSTS})", "File", *commands)
    for case in cases:
        file, runs = case.unpacked(session.scratch), {}
        for name, command in commands.items():
            given = as_weighted(file, session.scratch) if name == "musx.py" and file.suffix == ".gcnf" else file
            result = session.measure([*command, given])
            if result and not chosen.is_right(case, result):
                sys.exit(f"{name} did not give the expected answer on {case.name}:\n{result.output[:2000]}")
            runs[name] = less(result, start_up[name]) if result and name in start_up else result
            solved[name] += bool(result)
        tables.row(case.name, *map(tables.costs, runs.values()))
        for name in filter(runs.get, peers):
            speedups[name].add(case.name, runs["jointly"], runs[name])
    tables.row(f"Solved, of {len(cases)}", *solved.values())

    tables.header(f"{chosen.folder}: peer's time over jointly's, where the peer finishes", "Peer", *tables.Speedups.COLUMNS)
    for name in filter(solved.get, peers):
        tables.row(name, *speedups[name].cells())
    print()
    for name, cost in start_up.items():
        print(f"{name} runs inside Python. Its time on an empty script, {tables.figure(cost.cpu * 1000)} ms of CPU, "
              "is taken off each of its times; nothing is taken off anyone else's.")
    for name in peers.keys() & {"Z3", "CaDiCaL"}:
        print(f"{name}: {programs.version(peers[name][0])}.")


def bitwuzla_start_up(session: Session, command: list[str]) -> Measurement:
    empty = session.scratch / "empty.smt2"
    empty.write_text("(set-logic QF_BV)\n")
    return session.measure([*command, empty]) or sys.exit("Bitwuzla does not start within the cap")


def less(run: Measurement, start_up: Measurement) -> Measurement:
    """No process takes under a millisecond, so noise cannot push a time below that."""
    return dataclasses.replace(run, cpu=max(run.cpu - start_up.cpu, 1e-3), wall=max(run.wall - start_up.wall, 1e-3))


def as_weighted(file: Path, scratch: Path) -> Path:
    """musx.py reads no group CNF. Each group becomes a soft unit clause that switches its clauses on."""
    (_, _, variables, _, groups), *rows = (line.split() for line in file.read_text().splitlines() if line[:1] in ("p", "{"))
    variables, top = int(variables), int(groups) + 1
    lines = [f"1 {variables + group} 0" for group in range(1, top)]
    for label, *literals in rows:
        group = int(label.strip("{}"))
        lines.append(" ".join([str(top), *([str(-variables - group)] if group else []), *literals]))
    weighted = scratch / "groups.wcnf"
    weighted.write_text("\n".join([f"p wcnf {variables + top - 1} {len(lines)} {top}", *lines, ""]))
    return weighted
