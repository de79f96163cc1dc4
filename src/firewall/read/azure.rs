//! Azure network security groups: as resources, in lists, from the CLI and in templates.

use super::by_number;
use super::json::{each, each_of, either, get, need, parsed};
use crate::firewall::model::{Action, Direction, End, Firewall, Origin, Rule, Subject, Test};
use crate::firewall::packet::{Field, IPV6, TCP, UDP};
use crate::firewall::values;
use crate::input::Diagnostic;
use crate::input::yaml::Node;

const GROUP: &str = "microsoft.network/networksecuritygroups";
const FIRST_DEFAULT: u128 = 65000;
/// Will do for the only rule of its direction.
const NO_PRIORITY: u128 = 0;

pub fn read(root: Node, firewall: &mut Firewall) -> Result<(), Diagnostic> {
    let reader = Reader { variables: get(root, "variables") };
    reader.search(root, "group", firewall)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    variables: Option<Node<'a>>,
}

/// The CLI lifts what the API keeps under `properties`.
fn properties(node: Node) -> Node {
    get(node, "properties").unwrap_or(node)
}

fn is_expression(text: &str) -> bool {
    text.starts_with('[')
}

impl<'a> Reader<'a> {
    /// Finds the groups in `node`. One that is written inside a subnet goes by the `name` around it.
    fn search(self, node: Node<'a>, name: &str, firewall: &mut Firewall) -> Result<(), Diagnostic> {
        let kind = get(node, "type").map(|kind| kind.text().to_lowercase()).unwrap_or_default();
        if kind.ends_with("securityrules") || kind == "microsoft.resources/deployments" {
            let error = Diagnostic::at(
                node.span(),
                "jointly reads no nested deployments, and no rules that are resources of their own",
            );
            return Err(error.help("give the deployed group, from `az network nsg show`"));
        }
        let name = get(node, "name").map_or(name, Node::text);
        if kind == GROUP || get(properties(node), "securityRules").is_some() {
            self.group(node, name, firewall)?;
            return each_of(node, "resources").try_for_each(|inner| self.search(inner, name, firewall));
        }
        let values = node.entries().filter(|(key, _)| key.text() != "variables").map(|(_, value)| value);
        values.chain(node.items()).try_for_each(|inner| self.search(inner, name, firewall))
    }

    fn group(self, group: Node<'a>, name: &str, firewall: &mut Firewall) -> Result<(), Diagnostic> {
        if let Some(computed) =
            get(properties(group), "copy").or(Some(properties(group)).filter(|all| is_expression(all.text())))
        {
            return Err(Diagnostic::at(computed.span(), "jointly does not work out a template's loops or functions")
                .help("give the deployed group"));
        }
        let mut rules = [Vec::new(), Vec::new()];
        let listed = ["securityRules", "defaultSecurityRules"].map(|key| get(properties(group), key));
        for node in listed.into_iter().flatten().flat_map(|list| each(self.resolved(list))) {
            let is_out = either(need(properties(node), "direction")?, ["Outbound", "Inbound"])?;
            rules[usize::from(is_out)].push(self.rule(node)?);
        }
        for (direction, mut rules) in [Direction::In, Direction::Out].into_iter().zip(rules) {
            if rules.iter().filter(|(priority, _)| *priority < FIRST_DEFAULT).count() > 1
                && let Some((_, rule)) = rules.iter().find(|(priority, _)| *priority == NO_PRIORITY)
            {
                return Err(Diagnostic::at(rule.span, "this rule has no priority").help("give it one from 100 to 4096"));
            }
            for (priority, name, test, action) in defaults(direction) {
                if rules.iter().all(|(own, _)| *own != priority) {
                    rules.push((
                        priority,
                        Rule { origin: Origin::Implied, ..Rule::new(name, group.span(), test, action) },
                    ));
                }
            }
            firewall.add_list(format!("{name}/{}", direction.word()), Some(direction), by_number(rules)?);
        }
        Ok(())
    }

    /// The value of a template's variable, if `node` is just that.
    fn resolved(self, node: Node<'a>) -> Node<'a> {
        let name = node.text().strip_prefix("[variables('").and_then(|rest| rest.strip_suffix("')]"));
        name.zip(self.variables).and_then(|(name, variables)| get(variables, name)).unwrap_or(node)
    }

    fn rule(self, node: Node<'a>) -> Result<(u128, Rule), Diagnostic> {
        let rule = properties(node);
        let value = |key| need(rule, key).map(|value| self.resolved(value));
        let priority = value("priority").map_or(Ok(NO_PRIORITY), |given| {
            parsed(given, |text| values::number(text, "a priority", u16::MAX.into()))
        })?;
        let name = get(node, "name").map_or("unnamed rule", Node::text);
        let protocol = parsed(value("protocol")?, |text| (text != "*").then(|| values::protocol(text)).transpose())?;
        let mut tests: Vec<Test> = protocol.map(|protocol| Test::is(Field::Protocol, protocol)).into_iter().collect();
        for (side, end) in [("source", End::Source), ("destination", End::Destination)] {
            let values = |keys: &[&str]| -> Vec<Node> {
                let given = keys.iter().filter_map(|key| get(rule, &format!("{side}{key}")));
                given.flat_map(|list| each(self.resolved(list))).map(|item| self.resolved(item)).collect()
            };
            let all = |nodes: Vec<Node>, what: &str, subject, read: fn(&str, End) -> Result<Test, String>| {
                if nodes.is_empty() {
                    return Ok(Test::unknown(format!("{side} {what} of {name}"), subject));
                }
                let tests =
                    nodes.into_iter().map(|node| parsed(get(node, "id").unwrap_or(node), |text| read(text, end)));
                tests.collect::<Result<Vec<_>, _>>().map(Test::any)
            };
            let addresses = values(&["AddressPrefix", "AddressPrefixes", "ApplicationSecurityGroups"]);
            tests.push(all(addresses, "addresses", Subject::Address(end), address)?);
            if matches!(protocol, None | Some(TCP | UDP)) {
                tests.push(all(values(&["PortRange", "PortRanges"]), "ports", Subject::Port(end), port)?);
            }
        }
        let action = Action::allowing(either(value("access")?, ["Allow", "Deny"])?);
        let origin = if priority < FIRST_DEFAULT { Origin::Written } else { Origin::Implied };
        Ok((priority, Rule { origin, ..Rule::new(name, node.span(), Test::All(tests), action) }))
    }
}

fn address(text: &str, end: End) -> Result<Test, String> {
    match text {
        "*" => Ok(Test::ALWAYS),
        _ if text.is_empty() || values::looks_like_address(text) => values::addresses(text, end),
        _ if text.eq_ignore_ascii_case("AzureLoadBalancer") => Ok(load_balancer(end)),
        _ => {
            let tag = ["VirtualNetwork", "Internet"].into_iter().find(|tag| tag.eq_ignore_ascii_case(text));
            Ok(Test::unknown(tag.unwrap_or(text), Subject::Address(end)))
        }
    }
}

/// The platform's IPv4 address is the same everywhere.
fn load_balancer(end: End) -> Test {
    let known = values::addresses("168.63.129.16", end).expect("it is an address");
    Test::any([
        known,
        Test::All(vec![Test::is(Field::Family, IPV6), Test::unknown("AzureLoadBalancer", Subject::Address(end))]),
    ])
}

fn port(text: &str, end: End) -> Result<Test, String> {
    let ports = match text {
        "*" | "0-65535" => return Ok(Test::ALWAYS),
        _ if is_expression(text) => return Ok(Test::unknown(text, Subject::Port(end))),
        _ => values::ports(text, end)?,
    };
    Ok(Test::All(vec![Test::among(Field::Protocol, [TCP, UDP]), ports]))
}

/// The rules that every group has, although templates leave them out.
fn defaults(direction: Direction) -> [(u128, String, Test, Action); 3] {
    let tag = |name, end| Test::unknown(name, Subject::Address(end));
    let within = Test::All([End::Source, End::Destination].map(|end| tag("VirtualNetwork", end)).into());
    let (way, second, test) = match direction {
        Direction::In => ("InBound", "AzureLoadBalancer", load_balancer(End::Source)),
        Direction::Out => ("OutBound", "Internet", tag("Internet", End::Destination)),
    };
    [
        (FIRST_DEFAULT, format!("AllowVnet{way}"), within, Action::Allow),
        (65001, format!("Allow{second}{way}"), test, Action::Allow),
        (65500, format!("DenyAll{way}"), Test::ALWAYS, Action::Deny),
    ]
}
