//! Replaces one use of an id by another id that is known to hold the same value.

use spirv_fuzz_proto::steps::ReplaceIdWithSynonym;
use spirv_ir::spirv::Decoration;

use super::operands::{are_compatible, flag_equal_value, require_accepts};
use crate::prelude::*;
use crate::rules::descriptors::UseSite;

impl Transformation for ReplaceIdWithSynonym {
    type Plan = UseSite;

    fn check(&self, state: &State) -> Result<UseSite, Rejection> {
        let (ir, new) = (&state.ir, Id(self.synonymous_id));
        let site @ UseSite { user, index, id } = state.resolve_use(&self.id_use_descriptor)?;
        require!(state.facts.are_synonyms(id.into(), new.into()), "the ids are not synonyms");
        require!(state.is_replaceable_use(user, index), "the operand cannot be replaced");
        let (old_type, new_type) =
            ir.type_of(id).zip(ir.type_of(new)).ok_or("the id is not a value")?;
        require!(are_compatible(ir, user, index, old_type, new_type), "the values differ in type");
        require!(ir.is_available_at_use(new, user, index), "the value is not available there");
        require_accepts(state, site, Some(new))?;
        if let Some(block) = ir.block_of(user) {
            state.require_mentionable(new, block)?;
        }
        Ok(site)
    }

    fn hazards(&self, &site: &UseSite, state: &State, found: &mut Hazards) {
        let (ir, new) = (&state.ir, Id(self.synonymous_id));
        flag_equal_value(state, site, Some(new), found);
        crate::composites::flag_opaque(state, ir.type_of(new).unwrap_or_default(), found);
        if let Some(block) = ir.block_of(site.user) {
            state.flag_new_mention(new, block, found);
        }
        let only = |has: Id, lacks: Id, kind: Decoration| {
            ir.has_decoration(has, kind) && !ir.has_decoration(lacks, kind)
        };
        found.flag(only(site.id, new, Decoration::NonUniform), "the synonym is not NonUniform");
        found.flag(
            only(new, site.id, Decoration::RelaxedPrecision) && !state.is_dead_inst(site.user),
            "precision may be lost",
        );
    }

    fn apply(&self, site: UseSite, edit: &mut Edit) {
        edit.set_operand(site.user, site.index, self.synonymous_id);
    }
}
