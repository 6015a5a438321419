//! Subgroup operations whose results are the same for any size and layout of the subgroups.

use spirv_ir::spirv::{BuiltIn, Capability, GroupOperation, Op, Scope};
use spirv_ir::{Id, OpInfo, Word};

use crate::Features;
use crate::shape::{Kind, Shape, Value};
use crate::writer::Writer;

const BALLOT: Shape = Shape { lanes: 4, ..Shape::UINT };

fn capability(op: Op) -> Capability {
    use Op::*;
    use spirv_ir::spirv::Capability;
    match op {
        GroupNonUniformElect => Capability::GroupNonUniform,
        GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformAllEqual => {
            Capability::GroupNonUniformVote
        }
        GroupNonUniformShuffle | GroupNonUniformShuffleXor => Capability::GroupNonUniformShuffle,
        GroupNonUniformShuffleUp | GroupNonUniformShuffleDown => {
            Capability::GroupNonUniformShuffleRelative
        }
        _ if op.is_within(GroupNonUniformIAdd, GroupNonUniformLogicalXor) => {
            Capability::GroupNonUniformArithmetic
        }
        _ => Capability::GroupNonUniformBallot,
    }
}

/// The reductions that give a value back if every invocation has it, and then the others.
fn reductions(kind: Kind) -> [&'static [Op]; 2] {
    use Op::*;
    match kind {
        Kind::Bool => {
            [&[GroupNonUniformLogicalAnd, GroupNonUniformLogicalOr], &[GroupNonUniformLogicalXor]]
        }
        Kind::Float => [
            &[GroupNonUniformFMin, GroupNonUniformFMax],
            &[GroupNonUniformFAdd, GroupNonUniformFMul],
        ],
        Kind::Signed => [
            &[
                GroupNonUniformSMin,
                GroupNonUniformSMax,
                GroupNonUniformBitwiseAnd,
                GroupNonUniformBitwiseOr,
            ],
            &[GroupNonUniformIAdd, GroupNonUniformIMul, GroupNonUniformBitwiseXor],
        ],
        Kind::Unsigned => [
            &[
                GroupNonUniformSMin,
                GroupNonUniformUMin,
                GroupNonUniformSMax,
                GroupNonUniformUMax,
                GroupNonUniformBitwiseAnd,
                GroupNonUniformBitwiseOr,
            ],
            &[GroupNonUniformIAdd, GroupNonUniformIMul, GroupNonUniformBitwiseXor],
        ],
    }
}

impl Writer<'_> {
    pub(crate) fn subgroup_statement(&mut self) -> Option<()> {
        self.is_compute().then_some(())?;
        self.used |= Features::SUBGROUPS;
        let shape = self
            .dice
            .pick(&[Shape::UINT, Shape::INT, Shape::FLOAT, Shape::BOOL])
            .times(self.some_lanes());
        // Two operations see the same invocations only where all are together.
        let result = match self.dice.below(if self.body.is_converged { 8 } else { 3 }) {
            0 => self.on_uniform_value(shape),
            1 => self.shuffled_in_place(shape),
            2 => self.in_clusters_of_one(shape),
            3 | 4 => self.through_ballot(),
            5 | 6 => self.between_scans(),
            _ => return self.add_once_for_each_subgroup(),
        };
        self.offer(Value::tame(result));
        Some(())
    }

    fn group(
        &mut self,
        op: Op,
        shape: Shape,
        operation: Option<GroupOperation>,
        operands: &[Id],
    ) -> Id {
        self.require(capability(op));
        let mut words = vec![Word::Id(self.builder.uint(Scope::Subgroup as u32))];
        words.extend(operation.map(|operation| Word::Literal(operation as u32)));
        words.extend(operands.iter().copied().map(Word::Id));
        let ty = self.ty(shape);
        self.builder.value(op, ty, &words)
    }

    fn on_uniform_value(&mut self, shape: Shape) -> Id {
        let lanes = self.lanes(shape);
        let value = self.input(shape, &[lanes]);
        match self.dice.below(5) {
            0 => self.group(Op::GroupNonUniformBroadcastFirst, shape, None, &[value]),
            1 => self.group(Op::GroupNonUniformAllEqual, Shape::BOOL, None, &[value]),
            2 if shape == Shape::BOOL => {
                let vote = self.dice.pick(&[Op::GroupNonUniformAll, Op::GroupNonUniformAny]);
                self.group(vote, shape, None, &[value])
            }
            _ => {
                let op = self.dice.pick(reductions(shape.kind)[0]);
                let operation =
                    self.dice.pick(&[GroupOperation::Reduce, GroupOperation::InclusiveScan]);
                self.group(op, shape, Some(operation), &[value])
            }
        }
    }

    fn own_lane(&mut self) -> Id {
        self.require(Capability::GroupNonUniform);
        self.built_in(BuiltIn::SubgroupLocalInvocationId, Shape::UINT)
    }

    fn shuffled_in_place(&mut self, shape: Shape) -> Id {
        use Op::*;
        let value = self.tame_number(shape, 1);
        let op = self.dice.pick(&[
            GroupNonUniformShuffle,
            GroupNonUniformShuffleXor,
            GroupNonUniformShuffleUp,
            GroupNonUniformShuffleDown,
        ]);
        let selector = match op {
            GroupNonUniformShuffle => self.own_lane(),
            _ if self.dice.chance(50) => self.builder.uint(0),
            _ => self.input(Shape::UINT, &[vec![0]]),
        };
        self.group(op, shape, None, &[value, selector])
    }

    fn in_clusters_of_one(&mut self, shape: Shape) -> Id {
        self.require(Capability::GroupNonUniformClustered);
        let op = self.dice.pick(&reductions(shape.kind).concat());
        let operands = [self.tame_number(shape, 1), self.builder.uint(1)];
        self.group(op, shape, Some(GroupOperation::ClusteredReduce), &operands)
    }

    /// A condition, read back from a ballot of it.
    fn through_ballot(&mut self) -> Id {
        use Op::*;
        let condition = self.tame_number(Shape::BOOL, 1);
        let ballot = self.group(GroupNonUniformBallot, BALLOT, None, &[condition]);
        let lane = self.own_lane();
        match self.dice.below(5) {
            0 => self.group(GroupNonUniformInverseBallot, Shape::BOOL, None, &[ballot]),
            1 => self.group(GroupNonUniformBallotBitExtract, Shape::BOOL, None, &[ballot, lane]),
            2 => {
                let scans = [GroupOperation::InclusiveScan, GroupOperation::ExclusiveScan];
                let [with, without] = scans.map(|scan| {
                    self.group(GroupNonUniformBallotBitCount, Shape::UINT, Some(scan), &[ballot])
                });
                self.builder.binary(ISub, with, without)
            }
            _ => {
                let yes = self.splat(Shape::BOOL, 1);
                let everyone = self.group(GroupNonUniformBallot, BALLOT, None, &[yes]);
                let (op, order) = self.dice.pick(&[
                    (GroupNonUniformBallotFindLSB, ULessThanEqual),
                    (GroupNonUniformBallotFindMSB, UGreaterThanEqual),
                ]);
                let end = self.group(op, Shape::UINT, None, &[everyone]);
                self.builder.binary(order, end, lane)
            }
        }
    }

    /// A value as the difference of a scan with it and one without it.
    fn between_scans(&mut self) -> Id {
        let shape = self.dice.pick(&[Shape::UINT, Shape::INT]).times(self.some_lanes());
        let value = self.tame_number(shape, 1);
        let (op, inverse) = self.dice.pick(&[
            (Op::GroupNonUniformIAdd, Op::ISub),
            (Op::GroupNonUniformBitwiseXor, Op::BitwiseXor),
        ]);
        let scans = [GroupOperation::InclusiveScan, GroupOperation::ExclusiveScan];
        let [with, without] = scans.map(|scan| self.group(op, shape, Some(scan), &[value]));
        self.builder.binary(inverse, with, without)
    }

    fn add_once_for_each_subgroup(&mut self) -> Option<()> {
        self.swarm.has(Features::ATOMICS).then_some(())?;
        self.used |= Features::ATOMICS;
        let value = self.tame_number(Shape::UINT, 1);
        let sum = self.group(
            Op::GroupNonUniformIAdd,
            Shape::UINT,
            Some(GroupOperation::Reduce),
            &[value],
        );
        let is_elected = self.group(Op::GroupNonUniformElect, Shape::BOOL, None, &[]);
        let zero = self.builder.uint(0);
        let share = self.builder.select(is_elected, sum, zero);
        let total = self.new_total(Shape::UINT);
        let operands = [self.atomic_operands(total), vec![share]].concat();
        self.apply(Op::AtomicIAdd, Shape::UINT, &operands);
        Some(())
    }
}
