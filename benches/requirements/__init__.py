"""Generated requirement sets, each as a requirements file and as a twin in SMT-LIB that owes nothing to jointly.

In a twin, each requirement is one line: `(assert (! FORMULA :named ID))`.
"""
import random
import runpy
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.programs import SHARED

from . import backups, duties, naming


@dataclass
class Case:
    yaml: Path
    twin: Path
    weights: dict[str, int]
    """By the id of each requirement."""
    pins: Callable[[dict], list[str]]
    """Formulas that fix every variable of the twin to its value in a JSON witness."""


@dataclass
class Family:
    name: str
    origin: str
    build: Callable
    density: float
    """About how many requirements each unit of the generator's size brings."""
    needs_strings: bool = False

    def write(self, folder: Path, requirements: int, conflict: bool, seed: int) -> Case:
        """Writes a case with about this many requirements."""
        model = self.build(round(requirements / self.density), conflict, random.Random(str(seed)))
        yaml, twin = folder / f"{self.name}.yaml", folder / f"{self.name}.smt2"
        yaml.write_text(model.yaml())
        twin.write_text(model.smtlib(core=conflict))
        if self.origin == "own":
            return Case(yaml, twin, model.weights, model.pins)

        def pins(witness: dict) -> list[str]:
            return [f"(= {path} {model.term(sort, witness[path])})" for path, sort in model.variables().items()]

        return Case(yaml, twin, {requirement.id: 1 for requirement in model.requirements}, pins)


def families() -> list[Family]:
    """Those of ../shared/workloads, if it is there, and then our own."""
    return _shared() + [
        Family("backups", "own", backups.build, 4),
        Family("duties", "own", duties.build, 4),
        Family("naming", "own", naming.build, 4, needs_strings=True),
    ]


def _shared() -> list[Family]:
    folder = SHARED / "workloads"
    if not folder.is_dir():
        print(f"{folder} is missing, so its families are left out", file=sys.stderr)
        return []
    sys.dont_write_bytecode = True  # The folder is not ours to write in.
    sys.path.append(str(folder))
    generators = runpy.run_path(str(folder / "requirements.py"))["FAMILIES"]
    densities = {"estate": 6, "placement": 4.5, "addressing": 2}
    return [Family(name, "shared", generators[name], density) for name, density in densities.items()]
