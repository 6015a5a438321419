//! Linked lists whose members can be compared for order in O(1).

use crate::arena::Arena;
use crate::handles::{NIL, link};

/// The distance between the sequence numbers of appended members.
const GAP: u64 = 1 << 32;
/// The distance left when members are renumbered to make room.
const SMALL_GAP: u64 = 1 << 12;
/// The first number is far from zero, because lists also grow at the front.
const START: u64 = 1 << 62;

/// The two ends of one list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    pub first: u32,
    pub last: u32,
}

impl Default for Ends {
    fn default() -> Self {
        Ends { first: NIL, last: NIL }
    }
}

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
    sequence: u64,
}

/// The links of all lists over one kind of handle. A member is in at most one list.
#[derive(Clone, Default)]
pub(crate) struct Order {
    links: Arena<Link>,
}

impl Order {
    pub(crate) fn reserve(&mut self, members: usize) {
        self.links.reserve(members);
    }

    /// Makes room for the next handle.
    pub(crate) fn grow(&mut self) {
        self.links.push(Link { previous: NIL, next: NIL, sequence: 0 });
    }

    #[inline]
    pub(crate) fn next(&self, member: u32) -> Option<u32> {
        link(self.links[member as usize].next)
    }

    #[inline]
    pub(crate) fn previous(&self, member: u32) -> Option<u32> {
        link(self.links[member as usize].previous)
    }

    /// Ascends along a list. It may change whenever the list does.
    #[inline]
    pub(crate) fn sequence(&self, member: u32) -> u64 {
        self.links[member as usize].sequence
    }

    #[inline]
    pub(crate) fn iter(&self, ends: Ends) -> Members<'_> {
        Members { order: self, ends }
    }

    /// Inserts before `next`, or at the end if that is `NIL`.
    pub(crate) fn insert(&mut self, ends: &mut Ends, member: u32, next: u32) {
        let previous = link(next).map_or(ends.last, |next| self.links[next as usize].previous);
        self.links[member as usize] = Link { previous, next, sequence: 0 };
        self.join(ends, previous, member);
        self.join(ends, member, next);
        match (link(previous).map(|m| self.sequence(m)), link(next).map(|m| self.sequence(m))) {
            (None, None) => self.links[member as usize].sequence = START,
            (Some(low), None) => self.links[member as usize].sequence = low + GAP,
            (None, Some(high)) => self.links[member as usize].sequence = high - GAP,
            (Some(low), Some(high)) if high - low > 1 => {
                self.links[member as usize].sequence = low + (high - low) / 2;
            }
            (Some(low), Some(_)) => self.renumber_from(member, low),
        }
    }

    pub(crate) fn remove(&mut self, ends: &mut Ends, member: u32) {
        let Link { previous, next, .. } = self.links[member as usize];
        self.join(ends, previous, next);
        self.links[member as usize] = Link { previous: NIL, next: NIL, sequence: 0 };
    }

    /// Cuts `member` and all that follows it out of a list, as a list of its own.
    pub(crate) fn split_off(&mut self, ends: &mut Ends, member: u32) -> Ends {
        let tail = Ends { first: member, last: ends.last };
        let previous = std::mem::replace(&mut self.links[member as usize].previous, NIL);
        self.join(ends, previous, NIL);
        tail
    }

    fn join(&mut self, ends: &mut Ends, previous: u32, next: u32) {
        match link(previous) {
            Some(previous) => self.links[previous as usize].next = next,
            None => ends.first = next,
        }
        match link(next) {
            Some(next) => self.links[next as usize].previous = previous,
            None => ends.last = previous,
        }
    }

    /// Pushes numbers up until one is already high enough, which the next large gap ensures.
    fn renumber_from(&mut self, mut member: u32, mut sequence: u64) {
        while member != NIL && self.sequence(member) <= sequence {
            sequence += SMALL_GAP;
            self.links[member as usize].sequence = sequence;
            member = self.links[member as usize].next;
        }
    }
}

#[derive(Clone)]
pub(crate) struct Members<'a> {
    order: &'a Order,
    ends: Ends,
}

impl Iterator for Members<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let member = link(self.ends.first)?;
        if member == self.ends.last {
            self.ends = Ends::default();
        } else {
            self.ends.first = self.order.links[member as usize].next;
        }
        Some(member)
    }
}

impl DoubleEndedIterator for Members<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        let member = link(self.ends.last)?;
        if member == self.ends.first {
            self.ends = Ends::default();
        } else {
            self.ends.last = self.order.links[member as usize].previous;
        }
        Some(member)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_ascend_after_many_insertions_at_one_place() {
        let mut order = Order::default();
        let mut ends = Ends::default();
        for member in 0..5000 {
            order.grow();
            // Alternate between the two sides of the last gap, to exhaust it from both.
            let next = if member < 2 { NIL } else { (member - 1) | 1 };
            order.insert(&mut ends, member, if next == member { member - 2 } else { next });
        }
        let numbers: Vec<u64> = order.iter(ends).map(|member| order.sequence(member)).collect();
        assert_eq!(numbers.len(), 5000);
        assert!(numbers.is_sorted_by(|a, b| a < b));
    }
}
