//! The configurations that brute force tries: all of them where types are small, otherwise a telling few.

use jointly::requirements::{Configuration, Family, Field, FieldType, Spec, Value, eval};

/// Prefixes and suffixes of each other, and one whose code points are fewer than its bytes.
pub const STRINGS: [&str; 7] = ["a", "ab", "", "b", "aba", "ba", "aé"];
/// IPv4, then IPv6: both ends of a block, their neighbours, and the ends of the whole space.
pub const ADDRESSES: [[&str; 5]; 2] = [
    ["10.0.0.0", "10.255.255.255", "11.0.0.0", "0.0.0.0", "255.255.255.255"],
    ["fd00::", "fd7f:ffff:ffff:ffff:ffff:ffff:ffff:ffff", "fe00::", "::", "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"],
];
/// IPv4, then IPv6: nested, adjacent, whole and single.
pub const BLOCKS: [[&str; 6]; 2] = [
    ["10.0.0.0/8", "10.0.0.0/9", "10.128.0.0/9", "0.0.0.0/0", "10.0.0.0/32", "255.255.255.0/24"],
    ["fd00::/8", "fd00::/9", "fd80::/9", "::/0", "fd00::/128", "ffff:ff00::/24"],
];

const MOST_TRIED: usize = 1500;
const SAMPLES: usize = 200;

/// Configurations that fit a spec's declarations.
pub struct Pool {
    pub configurations: Vec<Configuration>,
    /// Whether there are no others.
    pub exhaustive: bool,
}

impl Pool {
    pub fn new(spec: &Spec) -> Self {
        let mut exhaustive = true;
        let mut candidates = |fields: &[Field]| -> Vec<Vec<Value>> {
            exhaustive &= fields.iter().all(|field| is_small(&field.kind));
            let absent = |field: &Field| field.optional.then_some(Value::Absent);
            fields.iter().map(|field| values(spec, &field.kind).into_iter().chain(absent(field)).collect()).collect()
        };
        let choices = candidates(&spec.choices);
        let fields: Vec<_> = spec.types.iter().map(|kind| candidates(&kind.fields)).collect();

        // A configuration is a number in a mixed radix, and `digit` is given each radix in turn.
        let build = |digit: &mut dyn FnMut(usize) -> usize| {
            let exists: Vec<bool> = spec.resources.iter().map(|resource| !resource.optional || digit(2) == 0).collect();
            let mut pick = |slots: &[Vec<Value>]| slots.iter().map(|slot| slot[digit(slot.len())].clone()).collect();
            let resources = spec.resources.iter().zip(exists);
            Configuration {
                choices: pick(&choices),
                resources: resources
                    .map(|(resource, exists)| Some(pick(&fields[resource.kind.index()])).filter(|_| exists))
                    .collect(),
            }
        };
        let mut count = 1_usize;
        build(&mut |radix| {
            count = count.saturating_mul(radix);
            0
        });
        let mut configurations: Vec<_> = if count <= MOST_TRIED {
            let decode = |mut number: usize| {
                build(&mut |radix| {
                    let digit = number % radix;
                    number /= radix;
                    digit
                })
            };
            (0..count).map(decode).collect()
        } else {
            let mut random = fastrand::Rng::with_seed(0);
            (0..SAMPLES).map(|_| build(&mut |radix| random.usize(..radix))).collect()
        };
        configurations.retain(|configuration| eval::misfit(spec, configuration).is_none());
        Self { configurations, exhaustive: exhaustive && count <= MOST_TRIED }
    }
}

fn is_small(kind: &FieldType) -> bool {
    match *kind {
        FieldType::Int(low, high) => high.abs_diff(low) < 8,
        FieldType::Bool | FieldType::Enum(_) | FieldType::Set(_) | FieldType::Ref(_) | FieldType::RefSet(_) => true,
        FieldType::String | FieldType::Map | FieldType::Duration | FieldType::Ip(_) | FieldType::Cidr(_) => false,
    }
}

fn values(spec: &Spec, kind: &FieldType) -> Vec<Value> {
    let family = |family: &Family| usize::from(*family == Family::V6);
    let tags =
        |pairs: &[(&str, &str)]| Value::Map(pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect());
    match kind {
        FieldType::Bool => vec![Value::Bool(false), Value::Bool(true)],
        &FieldType::Int(low, high) if is_small(kind) => (low..=high).map(|n| Value::Int(n.into())).collect(),
        &FieldType::Int(low, high) => [0, 1, -1, 2, -7, 256, low, high].map(|n| Value::Int(n.into())).into(),
        FieldType::Enum(names) => names.iter().cloned().map(Value::String).collect(),
        FieldType::Set(names) => subsets(values(spec, &FieldType::Enum(names.clone()))),
        FieldType::String => STRINGS.map(|text| Value::String(text.into())).into(),
        FieldType::Map => vec![
            tags(&[]),
            tags(&[("a", "a")]),
            tags(&[("a", "ab"), ("ab", "")]),
            tags(&[("ab", "a"), ("other", "b")]),
            tags(&[("a", "aé"), ("aa", "a"), ("b", "ba")]),
        ],
        FieldType::Duration => [0, 1, 1000, 5_400_000, i64::MAX].map(|n| Value::Duration(n.into())).into(),
        FieldType::Ip(of) => ADDRESSES[family(of)].map(|text| Value::Ip(text.parse().unwrap())).into(),
        FieldType::Cidr(of) => BLOCKS[family(of)].map(|text| Value::Cidr(text.parse().unwrap())).into(),
        FieldType::Ref(kind) => spec.types[kind.index()].members.iter().copied().map(Value::Ref).collect(),
        FieldType::RefSet(kind) => subsets(values(spec, &FieldType::Ref(*kind))),
    }
}

fn subsets(members: Vec<Value>) -> Vec<Value> {
    let subset =
        |mask: usize| (0..members.len()).filter(|at| mask >> at & 1 == 1).map(|at| members[at].clone()).collect();
    (0..1 << members.len()).map(|mask| Value::List(subset(mask))).collect()
}
