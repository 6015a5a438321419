//! The scalar code for each vector and matrix operation. Stored sequences fix the order of the
//! instructions, and that an extraction is repeated and never shared.

use smallvec::{SmallVec, smallvec};

use super::builder::Builder;
use crate::prelude::*;

type Ids = SmallVec<[Id; 4]>;

/// A scalar is 1 by 1, and a vector is one column.
#[derive(Clone, Copy, Debug)]
struct Shape {
    columns: u32,
    rows: u32,
    column_type: Id,
    scalar_type: Id,
}

impl Shape {
    fn of(ir: &Module, value: Id) -> Option<Shape> {
        let (column_type, columns) = match ir.value_ty(value) {
            Type::Matrix(column, count) => (column, count),
            _ => (ir.type_of(value)?, 1),
        };
        let column = ir.numeric(column_type)?;
        matches!(ir.ty(column.scalar), Type::Float { encoded: false, .. }).then_some(Shape {
            columns,
            rows: column.count,
            column_type,
            scalar_type: column.scalar,
        })
    }
}

/// A vector or matrix operation that can be spelt out.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub(super) inst: Inst,
    op: Op,
    /// The operands. A transpose has the same one twice.
    operands: [Id; 2],
    shapes: [Shape; 2],
    result: Shape,
}

impl Expansion {
    /// Whether an opcode is a vector or matrix operation.
    pub fn suits(op: Op) -> bool {
        use Op::*;
        matches!(op, Transpose | VectorTimesScalar | MatrixTimesScalar | OuterProduct | Dot)
            || matches!(op, VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix)
    }

    /// `None` for other opcodes, for cooperative types and for floats that are not IEEE 754.
    pub fn of(ir: &Module, inst: Inst) -> Option<Expansion> {
        let op = Some(ir.op(inst)).filter(|&op| Self::suits(op))?;
        let operands = [ir.operand(inst, 0), Id(*ir.operands(inst).last()?)];
        let shapes = [Shape::of(ir, operands[0])?, Shape::of(ir, operands[1])?];
        let expansion =
            Expansion { inst, op, operands, shapes, result: Shape::of(ir, ir.result(inst))? };
        expansion.shapes_agree().then_some(expansion)
    }

    /// The verifier does not vouch for this, and `write` relies on it.
    fn shapes_agree(&self) -> bool {
        let [a, b] = self.shapes;
        let is_vector = |shape: Shape| shape.columns == 1 && shape.rows > 1;
        let is_matrix = |shape: Shape| shape.columns > 1;
        match self.op {
            Op::Transpose | Op::MatrixTimesScalar => is_matrix(a),
            Op::VectorTimesScalar => is_vector(a),
            Op::VectorTimesMatrix => is_vector(a) && is_matrix(b) && a.rows == b.rows,
            Op::MatrixTimesVector => is_matrix(a) && is_vector(b) && a.columns == b.rows,
            Op::MatrixTimesMatrix => is_matrix(a) && is_matrix(b) && a.columns == b.rows,
            Op::OuterProduct => is_vector(a) && is_vector(b),
            _ => is_vector(a) && is_vector(b) && a.rows == b.rows,
        }
    }

    /// The number of fresh ids that the message needs.
    pub fn fresh_ids(&self) -> usize {
        let [(columns, rows), (b_columns, b_rows)] =
            self.shapes.map(|shape| (shape.columns as usize, shape.rows as usize));
        match self.op {
            Op::Transpose => rows * (2 * columns + 1),
            Op::VectorTimesScalar => 2 * rows,
            Op::MatrixTimesScalar => 2 * columns * (rows + 1),
            Op::VectorTimesMatrix => b_rows * (3 * b_columns + 1),
            Op::MatrixTimesVector => 3 * columns * rows + 2 * columns - rows,
            Op::MatrixTimesMatrix => b_columns * (2 + rows * (5 * columns - 1)),
            Op::OuterProduct => 2 * b_rows * (rows + 1),
            _ => 4 * rows - 2,
        }
    }

    /// Writes all but the last instruction, and gives that one's opcode and operands.
    pub(super) fn write(&self, code: &mut Builder<'_>) -> (Op, Ids) {
        let [a, b] = self.operands;
        let [a_shape, b_shape] = self.shapes;
        let parts = match self.op {
            Op::Transpose => self.columns(code, a_shape.rows, |code, row| {
                each(a_shape.columns, |column| element(code, a, column, row))
            }),
            Op::VectorTimesScalar => self.scale(code, a, b),
            Op::MatrixTimesScalar => self.columns(code, a_shape.columns, |code, index| {
                let column = code.extract(a, index);
                self.scale(code, column, b)
            }),
            Op::VectorTimesMatrix => self.vector_times_matrix(code),
            Op::MatrixTimesVector => self.matrix_times_vector(code),
            Op::MatrixTimesMatrix => {
                self.columns(code, b_shape.columns, |code, index| self.product_column(code, index))
            }
            Op::OuterProduct => self.columns(code, b_shape.rows, |code, index| {
                let factor = code.extract(b, index);
                self.products(code, a_shape.rows, |code, row| [factor, code.extract(a, row)])
            }),
            _ => {
                let products = self.products(code, a_shape.rows, |code, row| {
                    [code.extract(a, row), code.extract(b, row)]
                });
                return (Op::FAdd, self.last_addends(code, &products));
            }
        };
        (Op::CompositeConstruct, parts)
    }

    fn scale(&self, code: &mut Builder<'_>, vector: Id, factor: Id) -> Ids {
        self.products(code, self.shapes[0].rows, |code, row| [code.extract(vector, row), factor])
    }

    fn vector_times_matrix(&self, code: &mut Builder<'_>) -> Ids {
        let [vector, matrix] = self.operands;
        let Shape { columns, rows, .. } = self.shapes[1];
        let components = each(rows, |row| code.extract(vector, row));
        each(columns, |index| {
            let column = code.extract(matrix, index);
            self.sum_of_products(code, rows, |code, row| {
                [components[row as usize], code.extract(column, row)]
            })
        })
    }

    fn matrix_times_vector(&self, code: &mut Builder<'_>) -> Ids {
        let [matrix, vector] = self.operands;
        let Shape { columns: count, rows, .. } = self.shapes[0];
        let columns = each(count, |index| code.extract(matrix, index));
        let components = each(count, |index| code.extract(vector, index));
        each(rows, |row| {
            self.sum_of_products(code, count, |code, index| {
                [code.extract(columns[index as usize], row), components[index as usize]]
            })
        })
    }

    /// The components of one column of the product of two matrices.
    fn product_column(&self, code: &mut Builder<'_>, index: u32) -> Ids {
        let [left, right] = self.operands;
        let Shape { columns, rows, .. } = self.shapes[0];
        let column = code.extract(right, index);
        each(rows, |row| {
            self.sum_of_products(code, columns, |code, inner| {
                [element(code, left, inner, row), code.extract(column, inner)]
            })
        })
    }

    /// Builds each column of the result from its components.
    fn columns(
        &self,
        code: &mut Builder<'_>,
        count: u32,
        components: impl Fn(&mut Builder<'_>, u32) -> Ids,
    ) -> Ids {
        each(count, |index| {
            let components = components(code, index);
            code.value(Op::CompositeConstruct, self.result.column_type, &components)
        })
    }

    fn products(
        &self,
        code: &mut Builder<'_>,
        count: u32,
        factors: impl Fn(&mut Builder<'_>, u32) -> [Id; 2],
    ) -> Ids {
        each(count, |index| {
            let factors = factors(code, index);
            code.value(Op::FMul, self.result.scalar_type, &factors)
        })
    }

    fn sum_of_products(
        &self,
        code: &mut Builder<'_>,
        count: u32,
        factors: impl Fn(&mut Builder<'_>, u32) -> [Id; 2],
    ) -> Id {
        let products = self.products(code, count, factors);
        let addends = self.last_addends(code, &products);
        code.value(Op::FAdd, self.result.scalar_type, &addends)
    }

    /// Writes a sum without its last addition, and gives the operands of that one.
    fn last_addends(&self, code: &mut Builder<'_>, terms: &[Id]) -> Ids {
        terms[2..].iter().fold(terms[..2].into(), |addends: Ids, &term| {
            smallvec![term, code.value(Op::FAdd, self.result.scalar_type, &addends)]
        })
    }
}

fn each(count: u32, make: impl FnMut(u32) -> Id) -> Ids {
    (0..count).map(make).collect()
}

fn element(code: &mut Builder<'_>, matrix: Id, column: u32, row: u32) -> Id {
    let column = code.extract(matrix, column);
    code.extract(column, row)
}
