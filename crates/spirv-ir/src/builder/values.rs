//! Instructions whose result type follows from their operands.

use spirv::{GlslStd450Op, Op};

use super::{Builder, IdSource, Word, words};
use crate::{Id, Inst, Numeric, OpInfo, Type};

impl<S: IdSource> Builder<'_, S> {
    fn shape_of(&self, value: Id) -> Numeric {
        self.module.value_numeric(value).expect("an operand is neither scalar nor vector")
    }

    /// Booleans, one for each component of a value.
    fn bools_like(&mut self, value: Id) -> Id {
        let bool_type = self.bool_type();
        self.vector_type(bool_type, self.shape_of(value).count)
    }

    /// The column type and the number of columns of a matrix.
    fn columns_of(&self, value: Id) -> (Id, u32) {
        match self.module.value_ty(value) {
            Type::Matrix(column, count) => (column, count),
            _ => panic!("an operand is no matrix"),
        }
    }

    /// One row of a matrix.
    fn row_type(&mut self, matrix: Id) -> Id {
        let (column, count) = self.columns_of(matrix);
        let scalar = self.module.indexed_type(column, 0).expect("a column is a vector");
        self.vector_type(scalar, count)
    }

    /// An operation on one operand. Conversions need a type, and so [`Self::apply`].
    pub fn unary(&mut self, op: Op, operand: Id) -> Id {
        let ty = match op {
            Op::Any | Op::All => self.bool_type(),
            _ if op.is_within(Op::IsNan, Op::SignBitSet) => self.bools_like(operand),
            Op::Transpose => {
                let rows = self.module.component_count(self.columns_of(operand).0);
                let row = self.row_type(operand);
                self.matrix_type(row, rows)
            }
            _ => self.type_of(operand),
        };
        self.apply(op, ty, &[operand])
    }

    /// An operation on two operands. An integer result has the signedness of the first.
    pub fn binary(&mut self, op: Op, first: Id, second: Id) -> Id {
        let ty = match op {
            _ if op.is_within(Op::IEqual, Op::FUnordGreaterThanEqual) => self.bools_like(first),
            _ if op.is_within(Op::IAddCarry, Op::SMulExtended) => {
                self.struct_type(&[self.type_of(first); 2])
            }
            Op::Dot | Op::VectorExtractDynamic => self.shape_of(first).scalar,
            Op::MatrixTimesVector => self.columns_of(first).0,
            Op::VectorTimesMatrix => self.row_type(second),
            Op::MatrixTimesMatrix => {
                self.matrix_type(self.columns_of(first).0, self.columns_of(second).1)
            }
            Op::OuterProduct => self.matrix_type(self.type_of(first), self.shape_of(second).count),
            _ => self.type_of(first),
        };
        self.apply(op, ty, &[first, second])
    }

    /// `OpSelect`.
    pub fn select(&mut self, condition: Id, if_true: Id, if_false: Id) -> Id {
        self.apply(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// `OpCompositeExtract`.
    pub fn extract(&mut self, composite: Id, indexes: &[u32]) -> Id {
        let step = |ty: Id, &index: &u32| self.module.indexed_type(ty, index);
        let part = indexes.iter().try_fold(self.type_of(composite), step);
        let part = part.expect("an index selects no part");
        self.value(Op::CompositeExtract, part, &words(&[composite], indexes))
    }

    /// `OpCompositeInsert`.
    pub fn insert(&mut self, part: Id, composite: Id, indexes: &[u32]) -> Id {
        self.value(
            Op::CompositeInsert,
            self.type_of(composite),
            &words(&[part, composite], indexes),
        )
    }

    /// `OpVectorShuffle`.
    pub fn shuffle(&mut self, first: Id, second: Id, lanes: &[u32]) -> Id {
        let ty = self.vector_type(self.shape_of(first).scalar, lanes.len() as u32);
        self.value(Op::VectorShuffle, ty, &words(&[first, second], lanes))
    }

    /// `OpLoad`.
    pub fn load(&mut self, pointer: Id) -> Id {
        let (_, pointee) = self.module.value_pointer(pointer).expect("the operand is no pointer");
        self.apply(Op::Load, pointee, &[pointer])
    }

    /// `OpStore`.
    pub fn store(&mut self, pointer: Id, value: Id) -> Inst {
        self.statement(Op::Store, &[pointer.into(), value.into()])
    }

    /// `OpAccessChain`.
    pub fn access_chain(&mut self, base: Id, indexes: &[Id]) -> Id {
        let (class, whole) = self.module.value_pointer(base).expect("the base is no pointer");
        let part = indexes.iter().try_fold(whole, |ty, &index| self.module.chain_step(ty, index));
        let ty = self.pointer_type(class, part.expect("an index selects no part"));
        self.apply(Op::AccessChain, ty, &[&[base], indexes].concat())
    }

    /// `OpFunctionCall`.
    pub fn call(&mut self, function: Id, arguments: &[Id]) -> Id {
        let callee = self.module.function(function).expect("the callee is no function");
        self.apply(
            Op::FunctionCall,
            self.module.return_type(callee),
            &[&[function], arguments].concat(),
        )
    }

    /// An instruction of `GLSL.std.450`.
    pub fn glsl(&mut self, op: GlslStd450Op, ty: Id, arguments: &[Id]) -> Id {
        let mut operands = vec![self.import("GLSL.std.450").into(), Word::Literal(op as u32)];
        operands.extend(words(arguments, &[]));
        self.value(Op::ExtInst, ty, &operands)
    }
}
