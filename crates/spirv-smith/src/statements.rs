//! The table of statements.

use crate::Features;
use crate::control::Flow;
use crate::writer::Writer;

/// `None` if the statement cannot stand here.
type Write = fn(&mut Writer<'_>) -> Option<Flow>;

#[derive(Clone, Copy)]
pub(crate) struct Statement {
    pub weight: u32,
    pub needs: Features,
    /// Every swarm has it.
    pub is_basic: bool,
    write: Write,
}

const fn plain(weight: u32, write: Write) -> Statement {
    Statement { weight, needs: Features::empty(), is_basic: false, write }
}

const fn with(needs: Features, weight: u32, write: Write) -> Statement {
    Statement { needs, ..plain(weight, write) }
}

const fn basic(weight: u32, write: Write) -> Statement {
    Statement { is_basic: true, ..plain(weight, write) }
}

fn goes_on(written: Option<()>) -> Option<Flow> {
    written.map(|()| Flow::GoesOn)
}

pub(crate) const STATEMENTS: &[Statement] = &[
    basic(12, |writer| goes_on(writer.expression())),
    basic(2, |writer| goes_on(writer.assignment())),
    basic(1, |writer| goes_on(writer.call())),
    plain(4, |writer| goes_on(writer.assignment())),
    plain(3, |writer| goes_on(writer.aggregate_statement())),
    plain(5, |writer| goes_on(writer.store_statement())),
    plain(3, |writer| goes_on(writer.load_statement())),
    plain(2, |writer| goes_on(writer.copy_statement())),
    plain(1, |writer| goes_on(writer.array_copy_statement())),
    plain(1, |writer| goes_on(writer.neighbours_statement())),
    plain(2, |writer| goes_on(writer.call())),
    plain(5, |writer| writer.selection()),
    plain(1, |writer| writer.selection_with_like_arms()),
    plain(2, |writer| writer.switch()),
    plain(5, |writer| writer.repetition()),
    plain(3, |writer| writer.conditional_exit()),
    plain(1, |writer| goes_on(writer.exchange())),
    plain(3, |writer| goes_on(writer.derivative())),
    with(Features::VARIABLE_POINTERS, 2, |writer| goes_on(writer.pointer_statement())),
    with(Features::ATOMICS, 2, |writer| goes_on(writer.atomic())),
    with(Features::SUBGROUPS, 2, |writer| goes_on(writer.subgroup_statement())),
    with(Features::IMAGES, 2, |writer| goes_on(writer.sampling())),
    with(Features::STORAGE_IMAGES, 1, |writer| goes_on(writer.storage_image_access())),
    with(Features::DEMOTE, 1, |writer| goes_on(writer.demotion())),
];

impl Writer<'_> {
    pub(crate) fn statement(&mut self) -> Flow {
        for _ in 0..4 {
            let statement = self.dice.weighted(self.swarm.statements.iter().copied());
            if let Some(flow) = statement.and_then(|statement| (statement.write)(self)) {
                return flow;
            }
        }
        Flow::GoesOn
    }

    fn aggregate_statement(&mut self) -> Option<()> {
        let ty = self.dice.any(self.aggregates.iter().copied())?;
        self.aggregate(ty, self.swarm.depth);
        Some(())
    }
}
