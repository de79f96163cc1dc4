"""Backup vaults with retention periods, optional locks and optional keys. The twin is in integer arithmetic."""
from .twins import DAY, Duration, Maybe, OneOf, Twins, every, some

TIERS = ["hot", "warm", "cold"]
KEYS = [f"key{n}" for n in range(5)]


def build(size: int, conflict: bool, rng) -> Twins:
    twins, vaults = Twins("QF_LIA", rng), [f"vault{n}" for n in range(size)]
    twins.declare("key", KEYS, rotation=Duration())
    twins.declare("vault", vaults, tier=OneOf(f"[{', '.join(TIERS)}]", TIERS), retention=Duration(),
                  lock=Maybe(Duration()), sealed_by=Maybe(OneOf("ref(key)", KEYS)))

    twins.require('k.rotation >= duration("30d")', every(f"(>= {k}.rotation {30 * DAY})" for k in KEYS),
                  over="k in key")
    twins.require("v.lock <= v.retention", every(f"(=> {v}.lock? (<= {v}.lock {v}.retention))" for v in vaults),
                  over="v in vault", when="has(v.lock)")
    twins.require("v.sealed_by.rotation < v.retention", every(f"(=> (= {v}.tier 2) {_rekeyed(v)})" for v in vaults),
                  over="v in vault", when='v.tier == "cold"')

    # Every rule below holds when each vault keeps its data for these days, under the key of its number.
    days = [rng.randint(40, 400) for _ in vaults]
    for n, v in enumerate(vaults):
        tier, floor = rng.randrange(3), rng.randint(1, days[n])
        twins.require(f'{v}.tier == "{TIERS[tier]}"', f"(= {v}.tier {tier})")
        if n == 0 or rng.random() < 0.5:
            twins.require(f'{v}.lock >= duration("{floor}d")', f"(and {v}.lock? (>= {v}.lock {floor * DAY}))")
        else:
            twins.require(f'!has({v}.lock) && {v}.retention >= duration("{floor * 24}h")',
                          f"(and (not {v}.lock?) (>= {v}.retention {floor * DAY}))")
        near = (n + rng.randint(1, 4)) % size
        w, slack = vaults[near], max(days[n] - days[near], 0) + rng.randint(0, 30)
        twins.require(f'{v}.retention <= {w}.retention + duration("{slack}d")',
                      f"(<= {v}.retention (+ {w}.retention {slack * DAY}))")
        if (n - near) % len(KEYS):
            twins.require(f"{v}.sealed_by != {w}.sealed_by",
                          f"(not (and {v}.sealed_by? {w}.sealed_by? (= {v}.sealed_by {w}.sealed_by)))")

    if conflict:  # Each copy outlasts the one before, from a long legal hold to a vault that must be emptied.
        copies = [vaults[0], *rng.sample(vaults[1:], min(size // 2, 8))]
        twins.require(f'{copies[0]}.lock >= duration("500d")',
                      f"(and {copies[0]}.lock? (>= {copies[0]}.lock {500 * DAY}))")
        for v, w in zip(copies, copies[1:]):
            twins.require(f'{w}.retention - {v}.retention >= duration("1d")',
                          f"(>= (- {w}.retention {v}.retention) {DAY})")
        twins.require(f'{copies[-1]}.retention <= duration("502d")', f"(<= {copies[-1]}.retention {502 * DAY})")
    return twins


def _rekeyed(vault: str) -> str:
    options = (f"(and (= {vault}.sealed_by {n}) (< {key}.rotation {vault}.retention))" for n, key in enumerate(KEYS))
    return f"(and {vault}.sealed_by? {some(options)})"
