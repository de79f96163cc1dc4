"""Collects a problem written twice. Families spell out both forms of every rule, so no translation is trusted."""
import json
import re
from dataclasses import dataclass

MILLISECONDS = {"d": 86_400_000, "h": 3_600_000, "m": 60_000, "s": 1000, "ms": 1}
DAY = MILLISECONDS["d"]


def every(formulas) -> str:
    return f"(and true {' '.join(formulas)})"


def some(formulas) -> str:
    return f"(or false {' '.join(formulas)})"


def count(formulas) -> str:
    return f"(+ 0 {' '.join(f'(ite {formula} 1 0)' for formula in formulas)})"


def _is(symbol: str, value: bool) -> str:
    return f"(= {symbol} {json.dumps(value)})"


# Each kind of field knows how a requirements file spells it, how the twin declares it at a path, and how to pin it
# there to a value from a JSON witness.

class Flag:
    written = "bool"

    def declare(self, path): return [f"(declare-const {path} Bool)"]
    def pin(self, path, value): return [_is(path, value)]


class Duration:
    """Milliseconds."""
    written = "duration"

    def declare(self, path): return [f"(declare-const {path} Int)", f"(assert (<= 0 {path} {2**63 - 1}))"]

    def pin(self, path, value):
        parts = re.findall(r"(\d+)(ms|[dhms])", value)
        assert "".join(amount + unit for amount, unit in parts) == value, f"not a duration: {value}"
        return [f"(= {path} {sum(int(amount) * MILLISECONDS[unit] for amount, unit in parts)})"]


class Text:
    written = "string"

    def declare(self, path): return [f"(declare-const {path} String)"]

    def pin(self, path, value):
        escaped = "".join(f"\\u{{{ord(letter):x}}}" for letter in value)
        return [f'(= {path} "{escaped}")']


@dataclass
class OneOf:
    """A position in `options`."""
    written: str
    options: list[str]

    def declare(self, path): return [f"(declare-const {path} Int)", f"(assert (<= 0 {path} {len(self.options) - 1}))"]
    def pin(self, path, value): return [f"(= {path} {self.options.index(value)})"]


@dataclass
class SomeOf:
    """A truth value `PATH.OPTION` for each option."""
    written: str
    options: list[str]

    def declare(self, path): return [f"(declare-const {path}.{option} Bool)" for option in self.options]

    def pin(self, path, value):
        assert set(value) <= set(self.options), f"{path} holds a stranger: {value}"
        return [_is(f"{path}.{option}", option in value) for option in self.options]


@dataclass
class Maybe:
    """`PATH?` says whether the value is present."""
    kind: object

    @property
    def written(self): return f"{self.kind.written}?"
    def declare(self, path): return [f"(declare-const {path}? Bool)", *self.kind.declare(path)]

    def pin(self, path, value):
        return [_is(f"{path}?", value is not None), *([] if value is None else self.kind.pin(path, value))]


@dataclass
class Tags:
    """An optional string `PATH.KEY` for each key that rules mention."""
    keys: list[str]
    written = "map(string)"

    def declare(self, path): return [line for key in self.keys for line in Maybe(Text()).declare(f"{path}.{key}")]

    def pin(self, path, value):
        return [pin for key in self.keys for pin in Maybe(Text()).pin(f"{path}.{key}", value.get(key))]


class Twins:
    def __init__(self, logic: str, rng):
        self.logic, self.rng = logic, rng
        self.types: list[str] = []
        self.resources: list[str] = []
        self.variables: dict[str, object] = {}
        self.rules: list[tuple[str, str]] = []
        self.weights: dict[str, int] = {}

    def declare(self, kind: str, names: list[str], **fields) -> None:
        """A type, and its resources."""
        self.types += [f"  {kind}:", *(f"    {name}: {field.written}" for name, field in fields.items())]
        self.resources += [f"  {name}: {kind}" for name in names]
        self.variables |= {f"{name}.{path}": field for name in names for path, field in fields.items()}

    def require(self, cel: str, smt: str, *, over: str | None = None, when: str | None = None) -> None:
        """`smt` is the whole requirement, with its `for` and `when` written out."""
        name = f"rule-{len(self.rules) + 1}"
        self.weights[name] = self.rng.randint(5, 20) if over else self.rng.randint(1, 4)
        keys = {"for": over, "when": when, "require": cel}
        lines = [f"  - id: {name}", f"    weight: {self.weights[name]}"]
        lines += [f"    {key}: '{value}'" for key, value in keys.items() if value]
        # Anywhere in the file, so that the order of generation gives nothing away.
        self.rules.append(("\n".join(lines), f"(assert (! {smt} :named {name}))"))
        other = self.rng.randrange(len(self.rules))
        self.rules[other], self.rules[-1] = self.rules[-1], self.rules[other]

    def yaml(self) -> str:
        rules = (written for written, _ in self.rules)
        return "\n".join(["types:", *self.types, "resources:", *self.resources, "requirements:", *rules, ""])

    def smtlib(self, core: bool) -> str:
        lines = ["(set-option :produce-unsat-cores true)", f"(set-logic {self.logic})"]
        lines += [line for path, kind in self.variables.items() for line in kind.declare(path)]
        lines += [assertion for _, assertion in self.rules]
        return "\n".join([*lines, "(check-sat)", "(get-unsat-core)\n" if core else ""])

    def pins(self, witness: dict) -> list[str]:
        return [pin for path, kind in self.variables.items() for pin in kind.pin(path, witness[path])]
