//! Detects data races.
//!
//! Every writable cell remembers its last write and, for each other kind of access, two that
//! nothing has ordered yet. Two are enough: workgroups run one after another and are never
//! ordered, so an access from an earlier one stays for good; and of two accesses by different
//! invocations (and where possible subgroups) at least one is foreign to any later accessor.

use std::ops::Range;

use spirv_ir::spirv::MemorySemantics;

use crate::error::Fault;

/// The kinds of memory that barriers order separately.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Buffer,
    Workgroup,
    Image,
}

const CLASS_SEMANTICS: [MemorySemantics; 3] = [
    MemorySemantics::UNIFORM_MEMORY,
    MemorySemantics::WORKGROUP_MEMORY,
    MemorySemantics::IMAGE_MEMORY,
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    AtomicRead,
    AtomicWrite,
    Write,
}

/// Who made an access, and when. Serial numbers are stored plus one, so that 0 is no access.
#[derive(Clone, Copy, Default)]
struct Stamp {
    who: u32,
    time: u32,
}

/// The invocations of a scope, and the times of the last barriers among them.
#[derive(Clone, Default)]
pub(super) struct Scope {
    members: Range<u32>,
    met: u32,
    /// When writes to each class of memory last became visible.
    published: [u32; 3],
}

impl Scope {
    pub(super) fn new(serials: Range<u32>) -> Scope {
        Scope { members: serials.start + 1..serials.end + 1, ..Scope::default() }
    }

    pub(super) fn pass_barrier(&mut self, time: u32, semantics: u32) {
        self.met = time;
        for (published, class) in self.published.iter_mut().zip(CLASS_SEMANTICS) {
            if semantics & class.bits() != 0 {
                *published = time;
            }
        }
    }
}

/// An invocation, as far as the order of its accesses goes.
pub(super) struct Agent {
    pub serial: u32,
    pub workgroup: Scope,
    pub subgroup: Scope,
    /// The semantics of its memory barriers since its last workgroup barrier.
    pub fenced: u32,
}

impl Agent {
    /// Whether an earlier access happens before what this invocation does now. A read need only
    /// have finished; a write to memory of some class must have been published too.
    #[inline]
    fn follows(&self, earlier: Stamp, written: Option<Class>) -> bool {
        let orders = |scope: &Scope| {
            let since = written.map_or(scope.met, |class| scope.published[class as usize]);
            scope.members.contains(&earlier.who) && earlier.time < since
        };
        earlier.who == 0
            || earlier.who == self.serial + 1
            || orders(&self.workgroup)
            || orders(&self.subgroup)
    }
}

/// The accesses that one cell remembers.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    write: Stamp,
    /// By [`Access`].
    others: [[Stamp; 2]; 3],
}

impl History {
    pub(super) fn is_written(&self) -> bool {
        self.write.who != 0 || self.others[Access::AtomicWrite as usize][0].who != 0
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        access: Access,
        agent: &Agent,
        class: Class,
        time: u32,
    ) -> Result<(), Fault> {
        use Access::*;
        let written = |access: Access| matches!(access, AtomicWrite | Write).then_some(class);
        let check = |stamp: Stamp, kind: Access| match agent.follows(stamp, written(kind)) {
            true => Ok(()),
            false => Err(Fault::Race(stamp.who - 1)),
        };
        check(self.write, Write)?;
        let conflicts: &[Access] = match access {
            Read => &[AtomicWrite],
            AtomicRead => &[],
            AtomicWrite => &[Read],
            Write => &[Read, AtomicRead, AtomicWrite],
        };
        for &kind in conflicts {
            self.others[kind as usize].iter().try_for_each(|&stamp| check(stamp, kind))?;
        }
        let stamp = Stamp { who: agent.serial + 1, time };
        if access == Write {
            self.write = stamp;
            return Ok(());
        }
        let [first, second] = &mut self.others[access as usize];
        if agent.follows(*first, written(access)) {
            *first = stamp;
        } else if agent.follows(*second, written(access))
            || !agent.subgroup.members.contains(&first.who)
        {
            *second = stamp;
        }
        Ok(())
    }
}
