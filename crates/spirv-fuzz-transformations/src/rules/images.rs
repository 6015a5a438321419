//! Images and samplers, which must stay in the block that loads or combines them.

use spirv_ir::Contains;

use crate::prelude::*;

/// Whether a type is an image, a sampler or the two combined.
pub(crate) fn is_image_or_sampler(ir: &Module, ty: Id) -> bool {
    matches!(ir.op_of(ty), Some(Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage))
}

/// Requires that `user` may take `id` even if that is an `OpSampledImage`.
pub(crate) fn require_no_stray_sampled_image(
    ir: &Module,
    id: Id,
    user: Inst,
) -> Result<(), Rejection> {
    let stays = |def: Inst| {
        ir.block_of(def) == ir.block_of(user) && !matches!(ir.op(user), Op::Phi | Op::Select)
    };
    require!(
        ir.def_with(id, Op::SampledImage).is_none_or(stays),
        "a sampled image would be parted from its use"
    );
    Ok(())
}

/// Images and samplers may only go straight from a load to an image instruction of that block.
pub(crate) fn flag_opaque(state: &State, ty: Id, found: &mut Hazards) {
    found.flag(state.ir.type_contains(ty, Contains::OPAQUE), "an opaque value would be passed on");
}

impl State {
    /// Whether a value that `wanted` accepts is defined before `at` in its block, and used from
    /// `at` on.
    fn is_used_across(&self, at: Inst, wanted: impl Fn(Inst) -> bool) -> bool {
        let ir = &self.ir;
        let is_earlier =
            |def: Inst| ir.block_of(def) == ir.block_of(at) && ir.rank(def) < ir.rank(at);
        ir.insts_from(at)
            .flat_map(|inst| ir.id_operands(inst))
            .filter_map(|(_, id)| ir.def(id))
            .any(|def| wanted(def) && is_earlier(def))
    }

    /// Whether cutting a block before `at` would part an `OpSampledImage` from a use: invalid.
    pub(crate) fn cut_parts_sampled_image(&self, at: Inst) -> bool {
        self.is_used_across(at, |def| self.ir.op(def) == Op::SampledImage)
    }

    /// Whether cutting a block before `at` would part an image or sampler from a use. The
    /// specification forbids that too, though the validator does not notice.
    pub(crate) fn cut_parts_image(&self, at: Inst) -> bool {
        self.is_used_across(at, |def| is_image_or_sampler(&self.ir, self.ir.result_type(def)))
    }
}
