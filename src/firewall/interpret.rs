//! Walks one packet through the rules, plainly. It shares nothing with the diagrams or the terms, so it can check them.

use super::model::{Action, Decider, Firewall, List, RuleId, Test};
use super::packet::Packet;

pub fn matches(test: &Test, packet: &Packet) -> bool {
    match test {
        Test::In(field, ranges) => {
            ranges.iter().any(|&(low, high)| (low..=high).contains(&packet.numbers[*field as usize]))
        }
        Test::Masked { field, value, mask } => packet.numbers[*field as usize] & mask == value & mask,
        Test::Named { field, name, is_prefix: true } => packet.names[*field as usize].starts_with(name),
        Test::Named { field, name, is_prefix: false } => packet.names[*field as usize] == *name,
        Test::Unknown(unknown) => packet.holding.contains(unknown),
        Test::Not(test) => !matches(test, packet),
        Test::All(tests) => tests.iter().all(|test| matches(test, packet)),
        Test::Any(tests) => tests.iter().any(|test| matches(test, packet)),
    }
}

/// What settles the packet's fate, and whether it gets through. `hit` is shown each rule that matches on the way.
pub fn walk(firewall: &Firewall, list: &List, packet: &Packet, hit: &mut impl FnMut(RuleId)) -> (Decider, bool) {
    if !matches(&list.scope(), packet) {
        return (Decider::Outside, false);
    }
    match list.chain.and_then(|chain| run(firewall, chain, packet, hit)) {
        Some(rule) => (Decider::Rule(rule), firewall.rule(rule).action.allows()),
        None => (Decider::Default, list.allows_by_default),
    }
}

fn run(firewall: &Firewall, chain: usize, packet: &Packet, hit: &mut impl FnMut(RuleId)) -> Option<RuleId> {
    for (place, rule) in firewall.chains[chain].iter().enumerate().filter(|(_, rule)| matches(&rule.test, packet)) {
        hit((chain, place));
        match rule.action {
            Action::Allow | Action::Deny | Action::Rewrite(_) => return Some((chain, place)),
            Action::Continue => {}
            Action::Return => return None,
            Action::Goto(callee) => return run(firewall, callee, packet, hit),
            Action::Jump(callee) => {
                if let Some(decided) = run(firewall, callee, packet, hit) {
                    return Some(decided);
                }
            }
        }
    }
    None
}
