"""Roles with sets of grants and of sites, under separation of duties. The twin counts in integer arithmetic."""
from .twins import Flag, SomeOf, Twins, count, every, some

GRANTS = ["read", "write", "approve", "deploy", "audit", "admin"]
SITES = [f"site{n}" for n in range(6)]
PROFILES = [{"read"}, {"read", "write"}, {"read", "write", "deploy"}, {"read", "approve", "audit"}, {"read", "admin"}]


def build(size: int, conflict: bool, rng) -> Twins:
    twins, roles = Twins("QF_LIA", rng), [f"role{n}" for n in range(size)]
    twins.declare("site", SITES, vetted=Flag())
    twins.declare("role", roles, grants=SomeOf(f"set({', '.join(GRANTS)})", GRANTS),
                  sites=SomeOf("set(ref(site))", SITES))

    # Every rule below holds with these grants and sites, and the first three sites vetted.
    grants = {r: rng.choice(PROFILES) for r in roles}
    sites = {r: set(rng.sample(SITES[:3] if "admin" in grants[r] else SITES, 2)) for r in roles}

    twins.require('!("write" in r.grants && "approve" in r.grants)',
                  every(f"(not (and {r}.grants.write {r}.grants.approve))" for r in roles), over="r in role")
    twins.require("r.grants.size() <= 3",
                  every(f"(<= {count(f'{r}.grants.{g}' for g in GRANTS)} 3)" for r in roles), over="r in role")
    twins.require("r.sites.all(s, s.vetted)",
                  every(f"(=> (and {r}.grants.admin {r}.sites.{s}) {s}.vetted)" for r in roles for s in SITES),
                  over="r in role", when='"admin" in r.grants')
    twins.require("site.filter(s, s.vetted).size() <= 3", f"(<= {count(f'{s}.vetted' for s in SITES)} 3)")
    admins = sum("admin" in held for held in grants.values()) + size // 10
    twins.require(f'role.filter(r, "admin" in r.grants).size() <= {admins}',
                  f"(<= {count(f'{r}.grants.admin' for r in roles)} {admins})")

    def holds(role: str, grant: str) -> None:
        twins.require(f'"{grant}" in {role}.grants', f"{role}.grants.{grant}")

    def inherits(heir: str, role: str) -> None:
        twins.require(f"{role}.grants.all(g, g in {heir}.grants)",
                      every(f"(=> {role}.grants.{g} {heir}.grants.{g})" for g in GRANTS))

    for r in roles:
        holds(r, rng.choice(sorted(grants[r])))
        twins.require(f"size({r}.sites) >= 2", f"(>= {count(f'{r}.sites.{s}' for s in SITES)} 2)")
        others = [q for q in rng.sample(roles, 8) if q != r]
        if q := next((q for q in others if grants[q] <= grants[r]), None):
            inherits(r, q)
        if q := next((q for q in others if not sites[q] & sites[r]), None):
            twins.require(f"!{r}.sites.exists(s, s in {q}.sites)",
                          f"(not {some(f'(and {r}.sites.{s} {q}.sites.{s})' for s in SITES)})")

    if conflict:  # An approver inherits, at several removes, from a writer.
        line = rng.sample(roles, min(size // 2, 10))
        holds(line[0], "write")
        for role, heir in zip(line, line[1:]):
            inherits(heir, role)
        holds(line[-1], "approve")
    return twins
