"""`jointly apply` beside Python merely parsing the same snapshots, and on a large generated catalog."""
import json
import random
import sys
from pathlib import Path

from harness import programs, tables
from harness.session import Session

CATALOG = programs.SHARED / "conformance/stave-april/catalog"
SNAPSHOTS = programs.SHARED / "workloads/snapshots.py"
LOAD = "import json, sys; [json.load(open(path)) for path in sys.argv[1:]]"


def add_options(parser) -> None:
    parser.add_argument("--keep", type=Path, help="write the inputs to this folder, and leave them there")


def run(session: Session, options) -> None:
    print(f"# jointly apply\n\n{programs.version(session.jointly)}. {programs.machine()}. Seed {options.seed}.")
    tables.header(f"Two snapshots ({tables.COSTS})", "Assets", "Controls", "Format", "jointly", "Python's json.load")
    scratch, scale = options.keep or session.scratch, 100 if options.quick else 1
    for buckets in (10_000 // scale, 100_000 // scale) if SNAPSHOTS.exists() else ():
        folder = scratch / f"buckets-{buckets}"
        programs.output(sys.executable, SNAPSHOTS, str(buckets), str(options.seed), folder)
        measure(session, buckets, CATALOG, folder)
    rng, assets = random.Random(options.seed), 100_000 // scale
    write_controls(scratch / "controls", 3000, rng)
    write_estate(scratch / "estate", assets, rng)
    measure(session, assets, scratch / "controls", scratch / "estate")


def measure(session: Session, assets: int, controls: Path, snapshots: Path) -> None:
    python = session.measure([sys.executable, "-c", LOAD, *sorted(snapshots.glob("*.json"))])
    for form in ("text", "json"):
        ours = session.measure([session.jointly, "apply", "-i", controls, "-o", snapshots, "-f", form,
                                "--eval-time=2026-01-11T00:00:00Z"])
        if ours and ours.status != 3:
            sys.exit(f"jointly gave the exit status {ours.status}:\n{ours.output[:2000]}")
        tables.row(assets, len(list(controls.rglob("*.yaml"))), form, tables.costs(ours), tables.costs(python))


# Every control of the generated catalog runs on every asset, and reads fields that the asset has: no gate spares any.
GROUPS = {f"group{group}": [f"setting{setting}" for setting in range(8)] for group in range(4)}
TIERS = [f"tier{tier}" for tier in range(40)]


def write_controls(folder: Path, count: int, rng: random.Random) -> None:
    def flag(value: bool) -> dict:
        group = rng.choice(list(GROUPS))
        return {"field": f"properties.{group}.{rng.choice(GROUPS[group])}", "op": "eq", "value": value}

    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        scope = [{"field": "properties.tags.tier", "op": "in", "value": rng.sample(TIERS, 2)},
                 {"field": "properties.retention_days", "op": rng.choice(["lt", "gte"]), "value": rng.randrange(3650)},
                 {"field": "properties.name", "op": "contains", "value": str(rng.randrange(100))}]
        control = {"dsl_version": "ctrl.v1", "id": f"CTL.GEN.{number:04}", "name": f"Control {number}",
                   "description": "Generated.", "type": "unsafe_state", "severity": "high",
                   "unsafe_predicate": {"all": [*rng.sample(scope, 2), {"any": [flag(True), flag(True)]}]}}
        (folder / f"{control['id']}.yaml").write_text(json.dumps(control, indent=1))


def write_estate(folder: Path, count: int, rng: random.Random) -> None:
    def asset(number: int) -> dict:
        properties = {group: {setting: rng.random() < 0.001 for setting in settings} for group, settings in GROUPS.items()}
        properties |= {"name": f"store-{number}", "retention_days": rng.randrange(3650), "tags": {"tier": rng.choice(TIERS)}}
        return {"id": f"store-{number}", "type": "store", "vendor": "aws", "properties": properties}

    folder.mkdir(parents=True, exist_ok=True)
    assets = [asset(number) for number in range(count)]
    for day in ("2026-01-01", "2026-01-11"):
        snapshot = {"schema_version": "obs.v0.1", "captured_at": f"{day}T00:00:00Z", "assets": assets}
        (folder / f"{day}.json").write_text(json.dumps(snapshot))
