"""The shared conformance files, with their expected answers."""
import csv
import lzma
from dataclasses import dataclass
from pathlib import Path

from .programs import SHARED

ROOT = SHARED / "conformance"
DIMACS_STATUS = {"sat": 10, "unsat": 20}


@dataclass
class Case:
    path: Path
    answers: list[str]
    """`sat` or `unsat`, for each question in the file."""
    seconds: float
    """What a peer once took: good only for telling quick files from slow ones."""

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(".xz")

    def unpacked(self, scratch: Path) -> Path:
        if self.path.suffix != ".xz":
            return self.path
        plain = scratch / self.name
        plain.write_bytes(lzma.decompress(self.path.read_bytes()))
        return plain


def cases(folder: str) -> list[Case]:
    """The files under `folder`: dimacs, mus, smtlib or smtlib/hard."""
    top = ROOT / folder.partition("/")[0]
    with (top / "expected.tsv").open() as table:
        rows = list(csv.reader(table, delimiter="\t"))[1:]
    every = [Case(top / name, answers.split(), float(seconds)) for name, answers, seconds, *_ in rows]
    return [case for case in every if case.path.parent == ROOT / folder]


def replies(output: str) -> list[str]:
    """What an SMT solver said to each `check-sat`."""
    return [line for line in output.splitlines() if line in ("sat", "unsat", "unknown")]
