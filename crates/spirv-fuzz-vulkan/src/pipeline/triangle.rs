//! The vertex shader that feeds a fragment shader in a run.

use std::collections::BTreeMap;

use spirv_interp::interface::{Location, StageScalar};
use spirv_ir::spirv::{BuiltIn, Op, StorageClass};
use spirv_ir::{Builder, Id};

use super::numbers::{resized, word_type};
use super::partners::Partner;
use super::writer::write;
use crate::outcome::Stop;
use crate::shader::{Shader, Stage};

/// The clip positions of a triangle that covers the target.
const CORNERS: [[f32; 4]; 3] =
    [[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]];
/// From this index on, all vertices coincide, so their triangles cover nothing.
pub(crate) const FIRST_EMPTY_VERTEX: u32 = 3;

/// It takes no attributes: vertices 0, 1 and 2 give the first, third and second corner, in which order
/// the triangle faces the front.
pub(crate) fn triangle(
    fragment: &Shader<'_>,
    varyings: &BTreeMap<u32, [Location; 3]>,
) -> Result<Partner, Stop> {
    let module = write(fragment, Stage::Vertex, |writer| {
        let index = writer.load_built_in(BuiltIn::VertexIndex, 1);
        let code = &mut writer.code;
        let [is_first, is_third] = [0, 1].map(|vertex| {
            let vertex = code.uint(vertex);
            code.binary(Op::IEqual, index, vertex)
        });
        let corner = Corner { is_first, is_third };
        let float = code.float_type(32);
        let components = [0, 1, 2, 3]
            .map(|at| corner.word(code, CORNERS.map(|corner| corner[at].to_bits()), float));
        let ty = code.vector_type(float, 4);
        let value = code.apply(Op::CompositeConstruct, ty, &components);
        let position = writer.position(StorageClass::Output, None);
        writer.code.store(position, value);
        writer.feed_with(&fragment.inputs, None, |code, scalar, ty| {
            corner.value(code, scalar, varyings.get(&scalar.location).unwrap_or(&[[0; 4]; 3]), ty)
        })
    })?;
    Ok(Partner { stage: Stage::Vertex, module })
}

/// Which corner the current vertex is.
struct Corner {
    is_first: Id,
    is_third: Id,
}

impl Corner {
    /// Its own of three words, as a 32-bit type.
    fn word(&self, code: &mut Builder<'_>, words: [u32; 3], ty: Id) -> Id {
        let [first, second, third] = words.map(|word| code.uint(word));
        let later = code.select(self.is_third, third, second);
        let word = code.select(self.is_first, first, later);
        resized(code, word, ty)
    }

    fn value(
        &self,
        code: &mut Builder<'_>,
        scalar: &StageScalar,
        corners: &[Location; 3],
        ty: Id,
    ) -> Id {
        let words = |at: usize| corners.map(|corner| corner[scalar.component + at]);
        if scalar.scalar.bytes < 8 {
            let wide = word_type(code, ty);
            let word = self.word(code, words(0), wide);
            return resized(code, word, ty);
        }
        let uint = code.int_type(32, false);
        let halves = [0, 1].map(|at| self.word(code, words(at), uint));
        let pair = code.vector_type(uint, 2);
        let pair = code.apply(Op::CompositeConstruct, pair, &halves);
        code.apply(Op::Bitcast, ty, &[pair])
    }
}
