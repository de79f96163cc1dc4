"""Queues with free names and tags, under a naming convention. The twin is in the theory of strings."""
from .twins import Flag, Tags, Text, Twins, every

TEAMS = ["billing", "search", "ledger", "mobile", "ops"]


def build(size: int, conflict: bool, rng) -> Twins:
    twins, queues = Twins("QF_SLIA", rng), [f"queue{n}" for n in range(size)]
    twins.declare("queue", queues, name=Text(), ordered=Flag(), tags=Tags(["team", "source"]))

    twins.require("size(q.name) <= 24", every(f"(<= (str.len {q}.name) 24)" for q in queues), over="q in queue")
    twins.require('q.name.endsWith(".fifo") == q.ordered',
                  every(f'(= (str.suffixof ".fifo" {q}.name) {q}.ordered)' for q in queues), over="q in queue")
    twins.require('"team" in q.tags', every(f"(=> {q}.ordered {q}.tags.team?)" for q in queues),
                  over="q in queue", when="q.ordered")

    def starts(queue: str, prefix: str) -> None:
        twins.require(f'{queue}.name.startsWith("{prefix}")', f'(str.prefixof "{prefix}" {queue}.name)')

    def same_tag(q: str, p: str, key: str) -> None:
        twins.require(f"{q}.tags.{key} == {p}.tags.{key}",
                      f"(and {q}.tags.{key}? {p}.tags.{key}? (= {q}.tags.{key} {p}.tags.{key}))")

    earlier = {team: [] for team in TEAMS}
    for q in queues:
        team, ordered = rng.choice(TEAMS), rng.random() < 0.4
        starts(q, f"{team}-")
        twins.require(*((f"{q}.ordered",) * 2 if ordered else (f"!{q}.ordered", f"(not {q}.ordered)")))
        if earlier[team]:
            p = rng.choice(earlier[team][-10:])
            twins.require(f"{q}.name != {p}.name", f"(distinct {q}.name {p}.name)")
            same_tag(q, p, "team")
        else:
            twins.require(f'{q}.tags["team"] == "{team}"', f'(and {q}.tags.team? (= {q}.tags.team "{team}"))')
        earlier[team].append(q)

    if conflict:  # A name is handed down a line of tags to a place where only a longer one would do.
        line = rng.sample(queues, min(size // 2, 6))
        first, last = line[0], line[-1]
        twins.require(f"{first}.tags.source == {first}.name",
                      f"(and {first}.tags.source? (= {first}.tags.source {first}.name))")
        for q, p in zip(line, line[1:]):
            same_tag(q, p, "source")
        twins.require(f"size({last}.tags.source) > 30", f"(and {last}.tags.source? (> (str.len {last}.tags.source) 30))")
    return twins
