"""Small random SMT-LIB scripts that between them use every operator that `jointly solve` decides."""
import random

BOOL = ["(not {B})", "(and {B} {B})", "(or {B} {B} {B})", "(=> {B} {B} {B})", "(xor {B} {B})", "(= {B} {B})",
        "(ite {B} {B} {B})"]
BV_TESTS = ("= distinct bvult bvule bvugt bvuge bvslt bvsle bvsgt bvsge "
            "bvuaddo bvsaddo bvusubo bvssubo bvumulo bvsmulo bvsdivo").split()
BV_BINARY = ("bvand bvor bvxor bvnand bvnor bvxnor bvadd bvsub bvmul bvudiv bvurem bvsdiv bvsrem bvsmod "
             "bvshl bvlshr bvashr").split()
INT_TESTS = [f"({test} {{I}} {{I}})" for test in "= distinct < <= > >=".split()] + ["(<= {N} {I} {N})"]
WORDS = ['""', '"a"', '"b"', '"ab"', '"ba"', '"abb"', '"c"']

# For each family: its declarations, and for each kind of term, its leaves and its compound forms.
FAMILIES = {
    "bit-vectors": ("".join(f"(declare-const {name} (_ BitVec 4))" for name in "xyz"), {
        "T": ([f"({test} {{V}} {{V}})" for test in BV_TESTS] + ["(bvnego {V})", "(< (ubv_to_int {V}) (sbv_to_int {V}) 9)"], []),
        "V": (["x", "y", "z", "x", "y", "#x0", "#x1", "#x8", "#xf", "#b0011", "(_ bv6 4)"],
              [f"({name} {{V}} {{V}})" for name in BV_BINARY]
              + ["(bvnot {V})", "(bvneg {V})", "(ite {B} {V} {V})", "((_ rotate_left 5) {V})", "((_ rotate_right 3) {V})",
                 "((_ extract 5 2) (concat {V} {V}))", "((_ sign_extend 2) ((_ extract 2 1) {V}))",
                 "((_ zero_extend 1) ((_ repeat 3) (bvcomp {V} {V})))", "((_ int_to_bv 4) (- (ubv_to_int {V}) 21))"])}),
    "integers": ("".join(f"(declare-const {name} Int)" for name in "xyz") + "(declare-const k Int)(assert (<= (- 3) k 3))"
                 "(define-fun gap ((x Int) (b Int)) Int (- x b))", {
        "T": (INT_TESTS, []),
        "N": (["0", "1", "2", "7", "(- 3)", "(- 20)", "100"], []),
        "I": (["x", "y", "z", "k", "{N}"],
              ["(+ {I} {I})", "(gap {I} {I})", "(- {I})", "(* {N} {I})", "(div {I} 3)", "(mod {I} (- 4))", "(abs {I})",
               "(ite {B} {I} {I})", "(let ((x {I}) (y x)) (+ x y))", "(* k k)"])}),
    "functions": ("(declare-sort U 0)" + "".join(f"(declare-const {name} U)" for name in "abc")
                  + "(declare-fun f (U) U)(declare-fun g (U Int) Int)(declare-fun p (U Bool) Bool)(declare-const x Int)", {
        "T": (["(= {U} {U})", "(distinct {U} {U} {U})", "(p {U} true)", "(p {U} (< x 0))", "(< {I} {I})", "(= {I} {I})"], []),
        "U": (["a", "b", "c"], ["(f {U})", "(ite {B} {U} {U})"]),
        "I": (["x", "0", "1"], ["(g {U} {I})", "(+ {I} 1)"])}),
    "strings": ("(declare-const s String)(declare-const t String)(declare-fun name (Bool) String)", {
        "T": (["(= {S} {S})", "(= {S} {W})", "(str.prefixof {W} {S})", "(str.suffixof {W} {S})", "(str.contains {S} {W})",
               "(str.prefixof {S} {W})", "(str.contains {W} {S})", "(str.< {S} {W})", "(str.<= {W} {S})",
               "(<= (str.len {S}) 2)", "(= (str.len {S}) 3)", "(str.in_re {S} {R})", "(str.in_re {S} {R})"], []),
        "W": (WORDS + ['(str.++ "a" "b")'], []),
        "S": (["s", "t", "(name true)"], ["s", "t", "(ite {B} s {W})"]),
        "R": (["(str.to_re {W})", '(re.range "a" "b")', "re.allchar", "re.all", "re.none"],
              ["(re.++ {R} {R})", "(re.union {R} {R})", "(re.inter {R} {R})", "(re.diff {R} {R})", "(re.comp {R})",
               "(re.* {R})", "(re.+ {R})", "(re.opt {R})", "((_ re.loop 1 3) {R})", "((_ re.^ 2) {R})"])}),
    "closed worlds": ("(declare-fun p (String String) Bool)(declare-fun q (String) Bool)(declare-const s String)"
                      '(assert (p "a" "b"))(assert (forall ((x String) (y String)) (=> (p x y) '
                      '(or (and (= x "a") (= y "b")) (and (= x "b") (= y "ab"))))))', {
        "T": (["(p {S} {S})", "(q {S})", "(= s {S})", "(exists ((x String)) (and (p x {S}) (q x)))",
               "(forall ((x String)) (=> (q x) (or (= x {S}) (p x {S}))))",
               "(exists ((x String) (y String)) (and (p x y) (p y {S})))",
               '(forall ((x String)) (= (q x) (or (= x "a") (= x "c"))))'], []),
        "S": (["s", "s", '"a"', '"b"', '"ab"'], [])}),
    "rules": ("(declare-fun e ((_ BitVec 2) (_ BitVec 2)) Bool)(declare-fun m ((_ BitVec 2)) Bool)"
              "(define-sort V () (_ BitVec 2))(declare-const a V)(declare-const b V)", {
        "T": (["(e {V} {V})", "(e {V} {V})", "(and (e {V} {V}) (e {V} {V}) (m {V}))", "(m {V})", "(= {V} {V})",
               "(forall ((x V) (y V) (z V)) (=> (and (e x y) (e y z)) (bvult x z)))",
               "(forall ((x V) (y V)) (=> (and (m x) (e y {V})) (or (= y x) (and (= x #b01) (= y #b10)))))",
               "(forall ((x V)) (and (not (e x x)) (=> (e x (bvnot x)) (= x {V}))))",
               "(forall ((x V)) (=> (m x) (forall ((y V)) (=> (e x y) (bvult y {V})))))",
               "(forall ((x V)) (=> (m x) (exists ((y V)) (and (e {V} y) (distinct y x)))))"], []),
        "V": (["a", "b", "#b00", "#b01", "#b10"], [])}),
}


def script(family, seed):
    rng = random.Random(f"{family} {seed}")
    declarations, grammar = FAMILIES[family]
    grammar = grammar | {"B": (["{T}"], BOOL)}

    def term(kind, depth):
        leaves, compounds = grammar[kind]
        is_compound = compounds and depth > 0 and rng.random() < 0.5
        first, *holes = rng.choice(compounds if is_compound else leaves).split("{")
        return first + "".join(term(hole[0], depth - bool(is_compound)) + hole[2:] for hole in holes)

    assertions = [f"(assert (! {term('B', 2)} :named a{i}))" for i in range(rng.randint(2, 7))]
    return "\n".join([declarations, *assertions, "(check-sat)"])
