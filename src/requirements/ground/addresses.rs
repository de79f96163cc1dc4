//! Addresses and blocks as bit-vectors.

use std::net::IpAddr;

use dashu_int::UBig;
use ipnet::IpNet;

use crate::term::{Sort, Term, Terms};

/// A CIDR block. The mask is ones then zeros, and the address has no bit outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub address: Term,
    pub mask: Term,
}

pub(super) fn address(terms: &mut Terms, address: IpAddr) -> Term {
    match address {
        IpAddr::V4(address) => terms.bv(32, address.to_bits().into()),
        IpAddr::V6(address) => terms.bv(128, address.to_bits().into()),
    }
}

fn width(terms: &Terms, bits: Term) -> u32 {
    let Sort::BitVec(width) = terms.sort(bits) else { unreachable!("addresses are bit-vectors") };
    width
}

fn are_disjoint(terms: &mut Terms, a: Term, b: Term) -> Term {
    let common = terms.bv_and(a, b);
    let zero = terms.bv(width(terms, a), UBig::ZERO);
    terms.eq(common, zero)
}

fn is_within(terms: &mut Terms, bits: Term, allowed: Term) -> Term {
    let forbidden = terms.bv_not(allowed);
    are_disjoint(terms, bits, forbidden)
}

impl Block {
    pub(super) fn constant(terms: &mut Terms, block: IpNet) -> Self {
        Self { address: address(terms, block.network()), mask: address(terms, block.netmask()) }
    }

    pub(super) fn is_well_formed(self, terms: &mut Terms) -> Term {
        let top = width(terms, self.mask) - 1;
        let (lower, upper) = (terms.bv_extract(self.mask, top - 1, 0), terms.bv_extract(self.mask, top, 1));
        let parts = [is_within(terms, lower, upper), is_within(terms, self.address, self.mask)];
        terms.and(parts)
    }

    pub(super) fn contains_address(self, terms: &mut Terms, address: Term) -> Term {
        let network = terms.bv_and(address, self.mask);
        terms.eq(network, self.address)
    }

    pub(super) fn contains(self, terms: &mut Terms, inner: Block) -> Term {
        let parts = [is_within(terms, self.mask, inner.mask), self.contains_address(terms, inner.address)];
        terms.and(parts)
    }

    /// Two blocks overlap unless one fixes some bit to 1 that the other fixes to 0. No block does both to one bit,
    /// so it is enough to ask that some block does each, which takes half the gates.
    pub(super) fn overlaps(self, terms: &mut Terms, other: Block) -> Term {
        let [zeros, other_zeros] = [self, other].map(|block| {
            let unset = terms.bv_not(block.address);
            terms.bv_and(block.mask, unset)
        });
        let (ones, zeros) = (terms.bv_or(self.address, other.address), terms.bv_or(zeros, other_zeros));
        are_disjoint(terms, ones, zeros)
    }

    /// The lowest set bit of the mask decides.
    pub(super) fn prefix_length(self, terms: &mut Terms) -> Term {
        let width = width(terms, self.mask);
        (1..=width).fold(terms.int(0), |shorter, length| {
            let (covered, length) = (terms.bv_bit(self.mask, width - length), terms.int(length));
            terms.ite(covered, length, shorter)
        })
    }
}
