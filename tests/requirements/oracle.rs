//! Which sets of rules can hold together, according to the plain evaluator.

use std::collections::BTreeSet;

use jointly::check::{Cite, Mode};
use jointly::requirements::{Configuration, Requirement, Spec, eval};

use crate::pool::Pool;
use crate::properties::{TooHard, solve};

/// A set of rules: a bit for each requirement, then one for each law.
pub type Rules = u32;

pub struct Oracle<'a> {
    pub spec: &'a Spec,
    pub requirements: Rules,
    pub laws: Rules,
    /// Configurations, each with the rules that hold in it.
    pub examples: Vec<(Configuration, Rules)>,
    /// The distinct sets among `examples`.
    attained: BTreeSet<Rules>,
}

impl<'a> Oracle<'a> {
    /// Where the pool is not exhaustive, the solver is asked for more examples, of every set that has none. So
    /// "possible" is always proved by an example, and "impossible" means that neither of them could find one.
    pub fn new(spec: &'a Spec, pool: Pool) -> Result<Self, TooHard> {
        let requirements = (1 << spec.requirements.len()) - 1;
        let laws = ((1 << spec.laws.len()) - 1) << spec.requirements.len();
        let mut oracle = Self { spec, requirements, laws, examples: Vec::new(), attained: BTreeSet::new() };
        pool.configurations.into_iter().for_each(|configuration| oracle.add(configuration));
        if !pool.exhaustive {
            for rules in 0..=requirements | laws {
                if oracle.is_minimal_conflict(rules, 0)
                    && let Some(witness) = solve(&oracle.only(rules), Mode::First)?.expect("decidable").witness
                {
                    oracle.assert_witness(&witness, rules);
                    oracle.add(witness);
                }
            }
        }
        Ok(oracle)
    }

    fn add(&mut self, configuration: Configuration) {
        let holding = self.holding(&configuration);
        self.attained.insert(holding);
        self.examples.push((configuration, holding));
    }

    fn holding(&self, configuration: &Configuration) -> Rules {
        let rules = self.spec.requirements.iter().map(|r| &r.rule).chain(self.spec.laws.iter().map(|law| &law.rule));
        rules.enumerate().map(|(bit, rule)| Rules::from(eval::holds(self.spec, configuration, rule)) << bit).sum()
    }

    /// The spec with these rules as its requirements, and no laws.
    fn only(&self, rules: Rules) -> Spec {
        let laws = self.spec.laws.iter().map(|law| Requirement { rule: law.rule.clone(), weight: 1 });
        let all = self.spec.requirements.iter().cloned().chain(laws).enumerate();
        let requirements = all.filter(|(bit, _)| rules >> bit & 1 == 1).map(|(_, rule)| rule).collect();
        Spec { requirements, laws: Vec::new(), ..self.spec.clone() }
    }

    pub fn rule(&self, cite: Cite) -> Rules {
        match cite {
            Cite::Requirement(index) => 1 << index,
            Cite::Law(index) => 1 << (self.spec.requirements.len() + index),
            Cite::Fact(_) => unreachable!("generated files have no observations"),
        }
    }

    pub fn assert_witness(&self, witness: &Configuration, rules: Rules) {
        assert_eq!(eval::misfit(self.spec, witness), None);
        assert_eq!(self.holding(witness) & rules, rules, "a rule fails in the witness {witness:?}");
    }

    pub fn is_possible(&self, rules: Rules) -> bool {
        self.attained.iter().any(|holding| holding & rules == rules)
    }

    /// Whether `rules` cannot hold with `kept`, but can without any one of them.
    pub fn is_minimal_conflict(&self, rules: Rules, kept: Rules) -> bool {
        !self.is_possible(rules | kept) && members(rules).all(|rule| self.is_possible(rules ^ rule | kept))
    }

    pub fn conflicts(&self) -> Vec<Rules> {
        (1..=self.requirements).filter(|&rules| self.is_minimal_conflict(rules, self.laws)).collect()
    }

    pub fn relaxations(&self) -> Vec<Rules> {
        let is_enough = |given_up: Rules| self.is_possible(self.requirements ^ given_up | self.laws);
        (1..=self.requirements).filter(|&set| is_enough(set) && !members(set).any(|one| is_enough(set ^ one))).collect()
    }

    pub fn cost(&self, rules: Rules) -> u64 {
        members(rules).map(|rule| u64::from(self.spec.requirements[rule.ilog2() as usize].weight)).sum()
    }
}

pub fn set_of(requirements: &[usize]) -> Rules {
    requirements.iter().map(|index| 1 << index).sum()
}

fn members(rules: Rules) -> impl Iterator<Item = Rules> {
    (0..Rules::BITS).map(|bit| 1 << bit).filter(move |rule| rules & rule != 0)
}
