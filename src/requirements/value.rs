//! Concrete values, and a whole configuration of them.

use std::collections::BTreeMap;
use std::net::IpAddr;

use dashu_int::IBig;
use ipnet::IpNet;

use super::ResourceId;

/// The value of a literal, field or choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// No value.
    Absent,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(IBig),
    /// Milliseconds.
    Duration(IBig),
    /// A string, or a member of an enumeration.
    String(String),
    /// An address.
    Ip(IpAddr),
    /// A block with no host bits.
    Cidr(IpNet),
    /// A resource.
    Ref(ResourceId),
    /// A list, or a set's members in the order of declaration.
    List(Vec<Value>),
    /// Tags.
    Map(BTreeMap<String, String>),
}

/// A value for everything that a [`Spec`](super::Spec) leaves open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Configuration {
    /// By choice.
    pub choices: Vec<Value>,
    /// By resource, its values by field; `None` for an optional resource that does not exist.
    pub resources: Vec<Option<Vec<Value>>>,
}
