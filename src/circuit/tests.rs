use dashu_int::UBig;
use fastrand::Rng;

use super::{Bit, Circuit, CnfWriter, Diagrams, Finding, Netlist, Number, Word, constant_word, exactly_one};
use crate::budget::Budget;
use crate::sat::{Answer, ClauseSink, Cnf, Engine, Lit, Solver, Var};

/// A circuit with inputs, on its way to a sink.
#[derive(Default)]
struct Bench<S> {
    circuit: Circuit,
    writer: CnfWriter,
    sink: S,
    inputs: Vec<Lit>,
}

impl<S: ClauseSink> Bench<S> {
    fn word(&mut self, width: usize) -> Word {
        let start = self.inputs.len();
        self.inputs.extend((0..width).map(|_| self.sink.new_var().lit(true)));
        self.inputs[start..].iter().map(|lit| self.circuit.input(lit.var())).collect()
    }

    fn require(&mut self, guard: Option<Lit>, bit: Bit) {
        self.writer.require(guard, bit);
        self.writer.flush(&self.circuit, &mut self.sink, &Budget::default()).unwrap();
    }

    /// Guards that make `bit` false and true.
    fn guards(&mut self, bit: Bit) -> [Lit; 2] {
        [!bit, bit].map(|bit| {
            let guard = self.sink.new_selector().lit(true);
            self.require(Some(guard), bit);
            guard
        })
    }
}

impl Bench<Solver> {
    fn allows(&mut self, inputs: u128, guards: &[Lit]) -> bool {
        let inputs = self.inputs.iter().enumerate().map(|(at, lit)| lit.var().lit(inputs >> at & 1 == 1));
        self.sink.solve(&inputs.chain(guards.iter().copied()).collect::<Vec<_>>(), &Budget::default())
            == Ok(Answer::Sat)
    }

    /// Checks, in both polarities, that `word` is `expected(case)` in each case of the inputs.
    fn check(&mut self, word: &[Bit], cases: impl IntoIterator<Item = u128>, expected: impl Fn(u128) -> u128) {
        let guards: Vec<[Lit; 2]> = word.iter().map(|&bit| self.guards(bit)).collect();
        for case in cases {
            let side = |at: usize| (expected(case) >> at & 1) as usize;
            let right: Vec<Lit> = guards.iter().enumerate().map(|(at, pair)| pair[side(at)]).collect();
            assert!(self.allows(case, &right), "inputs {case:#b}");
            for (at, pair) in guards.iter().enumerate() {
                assert!(!self.allows(case, &[pair[1 - side(at)]]), "inputs {case:#b}, bit {at}");
            }
        }
    }
}

#[test]
fn random_gates_keep_their_truth_tables() {
    for seed in 0..400 {
        let (mut rng, mut bench) = (Rng::with_seed(seed), Bench::<Solver>::default());
        let mut known: Vec<(Bit, u16)> = bench.word(4).into_iter().zip([0xAAAA, 0xCCCC, 0xF0F0, 0xFF00]).collect();
        known.insert(0, (Bit::FALSE, 0));
        for _ in 0..rng.usize(1..30) {
            let [(a, x), (b, y), (c, z), (d, v), (e, w)] = [(); 5].map(|()| {
                let (bit, table) = known[rng.usize(known.len().saturating_sub(7)..known.len())];
                if rng.bool() { (bit, table) } else { (!bit, !table) }
            });
            let circuit = &mut bench.circuit;
            known.push(match rng.u8(..10) {
                0 => (circuit.xor(a, b), x ^ y),
                1 => (circuit.ite(a, b, c), x & y | !x & z),
                2 => (circuit.majority([a, b, c]), x & y | x & z | y & z),
                3 => {
                    let conditions = [a, circuit.and(!a, b), circuit.and(!a, !b)];
                    (circuit.select(&conditions, [c, d, e]), x & z | !x & y & v | !x & !y & w)
                }
                4 => (circuit.sort(&[a, b, c, d], 2)[1], x & y | z & v | (x | y) & (z | v)),
                _ => (circuit.and(a, b), x & y),
            });
            if rng.u8(..4) == 0 {
                let (bit, table) = known[known.len() - 1];
                bench.check(&[bit], 0..16, |case| u128::from(table) >> case);
            }
        }
    }
}

#[test]
fn two_level_rules_fire() {
    let mut bench = Bench::<Cnf>::default();
    let [a, b, d] = bench.word(3)[..] else { unreachable!() };
    let c = &mut bench.circuit;
    let (ab, not_a_d, a_not_b, not_a_b) = (c.and(a, b), c.and(!a, d), c.and(a, !b), c.and(!a, b));
    assert_eq!([c.and(ab, a), c.and(ab, !a), c.and(!ab, a), c.and(!ab, !a)], [ab, Bit::FALSE, a_not_b, !a]);
    assert_eq!([c.and(ab, not_a_d), c.and(!ab, not_a_d), c.or(ab, a_not_b)], [Bit::FALSE, not_a_d, a]);
    assert_eq!(c.or(ab, not_a_d), c.ite(a, b, d));
    assert_eq!(c.or(a_not_b, not_a_b), c.xor(b, a));
}

#[test]
fn arithmetic_is_right_at_small_and_large_widths() {
    let mut rng = Rng::with_seed(1);
    for (left, right) in [(1, 1), (1, 3), (3, 2), (4, 4), (33, 17)] {
        let mut bench = Bench::<Solver>::default();
        let (a, b) = (bench.word(left), bench.word(right));
        let (top, other_top) = ((1u128 << left) - 1, (1u128 << right) - 1);
        let cases: Vec<u128> = if left + right <= 8 {
            (0..1 << (left + right)).collect()
        } else {
            let mut values = |top: u128| [0, 1, top / 2 + 1, top, rng.u128(..top)];
            let (xs, ys) = (values(top), values(other_top));
            xs.iter().flat_map(|x| ys.map(|y| x | y << left)).collect()
        };
        let (x, y) = (|case: u128| case & top, |case: u128| case >> left);
        let circuit = &mut bench.circuit;
        let (sum, negated) = (circuit.add(&a, &b, Bit::TRUE, left + 1), circuit.negate_if(b[0], &a));
        let tests = [circuit.equal(&a, &b), circuit.at_most(&a, &b)];
        let rows = circuit.partial_products(&Number { max: top.into(), bits: a.clone() }, &b, left + right);
        let (product, (quotient, remainder)) = (circuit.sum(rows, left + right), circuit.divide(&a, &b));
        let divisible = cases.iter().copied().filter(|&case| y(case) != 0);
        bench.check(&sum, cases.clone(), |c| x(c) + y(c) + 1);
        bench.check(&negated, cases.clone(), |c| if y(c) & 1 == 1 { x(c).wrapping_neg() } else { x(c) });
        bench.check(&tests, cases.clone(), |c| u128::from(x(c) == y(c)) | u128::from(x(c) <= y(c)) << 1);
        bench.check(&product, cases.clone(), |c| x(c) * y(c));
        bench.check(&quotient, divisible.clone(), |c| x(c) / y(c));
        bench.check(&remainder, divisible, |c| x(c) % y(c));
    }
}

#[test]
fn decoding_marks_one_value() {
    let mut bench = Bench::<Solver>::default();
    let word = bench.word(4);
    let marks = bench.circuit.decode(&word, 11);
    assert_eq!(marks.len(), 11);
    bench.check(&marks, 0..11, |value| 1 << value);
}

#[test]
fn sorting_counts_in_unary() {
    let mut rng = Rng::with_seed(2);
    for (len, cut) in [(1, 1), (2, 4), (5, 2), (7, 7), (35, 35), (70, 19), (77, 40), (127, 64), (101, 101)] {
        let mut bench = Bench::<Solver>::default();
        let items = bench.word(len);
        let sorted = bench.circuit.sort(&items, cut);
        assert_eq!(sorted.len(), cut.min(len));
        let mut order: Vec<usize> = (0..len).collect();
        let with_ones = |ones: usize| {
            rng.shuffle(&mut order);
            order[..ones].iter().map(|&at| 1 << at).sum()
        };
        let cases: Vec<u128> =
            if len < 8 { (0..1 << len).collect() } else { (0..=len).step_by(3).map(with_ones).collect() };
        bench.check(&sorted, cases, |case| (1 << case.count_ones()) - 1);
    }
}

#[test]
fn exactly_one_allows_just_that() {
    for len in [1, 2, 10, 11, 26, 127] {
        let mut bench = Bench::<Solver>::default();
        bench.word(len);
        exactly_one(&bench.inputs, &mut bench.sink);
        assert!(!bench.allows(0, &[]));
        for (first, second) in (0..len).flat_map(|first| (0..=first).map(move |second| (first, second))) {
            assert_eq!(bench.allows(1 << first | 1 << second, &[]), first == second);
        }
    }
}

#[test]
fn gates_used_once_get_no_variable() {
    let mut bench = Bench::<Cnf>::default();
    let word = bench.word(12);
    let size = bench.circuit.size();
    let bounded = bench.circuit.at_most(&constant_word(&UBig::from(0b1000_1000_1110u16), 12), &word);
    assert!(bench.circuit.size() - size <= 12);
    bench.require(None, bounded);
    assert_eq!((bench.sink.var_count(), bench.sink.clause_count()), (12, 5));
}

#[test]
fn enumeration_and_diagrams_agree_with_truth_tables() {
    let mut verdicts = [0; 2];
    for seed in 0..400 {
        let (mut rng, mut circuit) = (fastrand::Rng::with_seed(seed), Circuit::default());
        let count = rng.usize(1..12);
        let input = |at| (circuit.input(Var::from_index(at)), (0..1 << count).map(|row| row >> at & 1 == 1).collect());
        let mut tables: Vec<(Bit, Vec<bool>)> = (0..count).map(input).collect();
        for _ in 0..40 {
            let [(a, x, i), (b, y, j), (c, z, k)] = [(); 3].map(|()| {
                let ((bit, table), negated) = (&tables[rng.usize(..tables.len())], rng.bool());
                (*bit ^ negated, table, negated)
            });
            let (bit, meaning): (Bit, fn([bool; 3]) -> bool) = match rng.u8(..4) {
                0 => (circuit.and(a, b), |[a, b, _]| a && b),
                1 => (circuit.xor(a, b), |[a, b, _]| a != b),
                2 => (circuit.ite(a, b, c), |[a, b, c]| if a { b } else { c }),
                _ => (circuit.majority([a, b, c]), |[a, b, c]| if a { b || c } else { b && c }),
            };
            tables.push((bit, (0..1 << count).map(|row| meaning([x[row] ^ i, y[row] ^ j, z[row] ^ k])).collect()));
        }
        let roots = &tables[tables.len() - rng.usize(1..9)..];
        let holds = |row: usize| roots.iter().all(|(_, table)| table[row]);
        let netlist = Netlist::new(&circuit, &roots.iter().map(|root| root.0).collect::<Vec<_>>()).unwrap();
        let mut order: Vec<usize> = (0..netlist.inputs.len()).collect();
        rng.shuffle(&mut order);
        let mut diagrams = Diagrams::new(&netlist, order).unwrap();
        let in_instalments = (1..).find_map(|turn| diagrams.advance(turn * 5)).unwrap();
        for finding in [netlist.enumerate(&Budget::default()).unwrap(), in_instalments] {
            verdicts[usize::from(finding == Finding::Never)] += 1;
            let Finding::Holds(values) = finding else {
                assert!(!(0..1 << count).any(holds), "seed {seed}");
                continue;
            };
            let row = netlist.inputs.iter().zip(values).map(|(var, set)| usize::from(set) << var.index()).sum();
            assert!(holds(row), "seed {seed}");
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
