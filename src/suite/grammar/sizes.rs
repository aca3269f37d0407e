//! How much a grammar can give, worked out before it gives anything.

use super::node::{Bound, Bounds, Node};
use crate::base::text::Numeral;

/// The most bytes that a grammar may be able to give.
pub const MOST_BYTES: u64 = 1 << 20;
const LONGEST_NUMBER: u64 = 20;

/// For each variable, its greatest value if it is always a whole number.
pub struct Sizes<'a>(pub &'a [Option<i64>]);

impl Sizes<'_> {
    pub fn greatest_value(&self, node: &Node) -> Option<i64> {
        match node {
            Node::Literal(text) => Numeral::read(text).filter(|one| one.decimals == 0).map(|one| one.units),
            Node::Number { range, decimals: 0 } => Some(self.greatest_in(*range)),
            Node::Choice(each) => {
                each.iter().try_fold(i64::MIN, |most, (_, node)| Some(most.max(self.greatest_value(node)?)))
            }
            Node::Shared(node) => self.greatest_value(node),
            Node::Variable(variable) => self.0[*variable],
            _ => None,
        }
    }

    fn greatest_in(&self, range: Bounds) -> i64 {
        let most = |bound: Bound| bound.variable.and_then(|one| self.0[one]).unwrap_or(0) + bound.offset;
        most(range.low).max(most(range.high))
    }

    /// It stops counting once the limit is passed, since words that use words can stand for very many.
    pub fn most_bytes(&self, node: &Node) -> u64 {
        match node {
            Node::Literal(text) => text.len() as u64,
            Node::Number { range, decimals } if range.low.variable.is_none() => {
                let width = |units| Numeral { units, decimals: *decimals }.to_string().len() as u64;
                width(range.low.offset).max(width(self.greatest_in(*range)))
            }
            Node::Number { .. } | Node::Variable(_) => LONGEST_NUMBER,
            Node::Choice(each) => each.iter().map(|(_, node)| self.most_bytes(node)).max().unwrap_or(0),
            Node::Sequence(all) => {
                let add =
                    |sum: u64, node| (sum <= MOST_BYTES).then(|| sum.saturating_add(self.most_bytes(node)));
                all.iter().try_fold(0, add).unwrap_or(u64::MAX)
            }
            Node::Shared(node) => self.most_bytes(node).max(1),
            Node::Assign(_, node) => self.most_bytes(node),
            Node::List(list) => {
                (self.most_bytes(&list.item).max(1).saturating_add(list.separator.len() as u64))
                    .saturating_mul(self.greatest_in(list.length).max(0) as u64)
            }
        }
    }
}
