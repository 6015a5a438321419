//! An operand that gives way to an equal value, which new code computes.

use spirv_fuzz_proto::IdUseDescriptor;
use spirv_ir::{Function, NumericKind};

use crate::prelude::*;
use crate::rules::descriptors::UseSite;
use crate::synonyms::takes_any_value;

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    site: UseSite,
    /// Where the new code goes.
    pub at: Inst,
    pub block: Block,
    pub id: Id,
    pub ty: Id,
}

/// Where the code for a new value of an operand would go, if the operand can take one.
pub fn place_for_equal_value(state: &State, user: Inst, index: usize) -> Option<Inst> {
    let ir = &state.ir;
    let id = ir.operand(user, index);
    let is_data = ir.type_of(id).is_some_and(|ty| state.is_plain(ty));
    let is_free = is_data
        && !ir.is_debug_info(user)
        && takes_any_value(state, user, index)
        && !state.needs_its_decorations(id);
    let at = is_free.then(|| ir.insertion_point_for_use(user, index))??;
    ir.block_of(at).filter(|&block| ir.is_reachable(block)).map(|_| at)
}

impl Operand {
    pub(crate) fn find(
        state: &State,
        named: &Option<IdUseDescriptor>,
    ) -> Result<Operand, Rejection> {
        let site = state.resolve_use(named)?;
        let describe = || {
            let at = place_for_equal_value(state, site.user, site.index)?;
            let (block, ty) = state.ir.block_of(at).zip(state.ir.type_of(site.id))?;
            Some(Operand { site, at, block, id: site.id, ty })
        };
        Ok(describe().ok_or("the operand cannot take a computed value")?)
    }

    pub(crate) fn function(self, ir: &Module) -> Function {
        ir.function_of(self.block)
    }

    pub(crate) fn replace(self, edit: &mut Edit, compute: impl FnOnce(&mut Code) -> Id) {
        let value = compute(&mut edit.before(self.at));
        edit.set_operand(self.site.user, self.site.index, value.0);
    }
}

#[doc(hidden)]
impl State {
    /// The bits of a scalar that is a literal constant, or is learned to be constant.
    pub fn known_bits(&self, id: Id) -> Option<u64> {
        let ir = &self.ir;
        let literal = ir.constant_bits(id).or(ir.bool_constant(id).map(u64::from));
        literal.or_else(|| self.facts.learned_range(id)?.only())
    }

    /// Whether a value is an integer scalar or vector that can be computed with.
    pub fn is_integer(&self, id: Id) -> bool {
        let number = self.ir.value_numeric(id);
        number.is_some_and(|number| {
            number.kind == NumericKind::Int && self.allows_width(number.width)
        })
    }
}

/// A value as another type of the same width.
pub(crate) fn cast(code: &mut Code, value: Id, ty: Id) -> Id {
    let is_it = code.module().type_of(value) == Some(ty);
    if is_it { value } else { code.apply(Op::Bitcast, ty, &[value]) }
}

/// The unsigned integer type of a width, with as many components as `ty`.
pub(crate) fn unsigned_like(code: &mut Code, ty: Id, width: u32) -> Id {
    let count = code.module().numeric(ty).map_or(1, |number| number.count);
    let scalar = code.int_type(width, false);
    code.vector_type(scalar, count)
}

/// An integer as an unsigned one of any width.
pub(crate) fn resize(code: &mut Code, value: Id, width: u32, extension: Op) -> Id {
    let ty = code.module().type_of(value).unwrap_or_default();
    let resized = unsigned_like(code, ty, width);
    if code.module().numeric(ty).is_some_and(|number| number.width == width) {
        return cast(code, value, resized);
    }
    code.apply(extension, resized, &[value])
}

/// An integer as one of another type, cut or extended by zeros.
pub(crate) fn convert(code: &mut Code, value: Id, ty: Id) -> Id {
    let width = code.module().numeric(ty).map_or(32, |number| number.width);
    let resized = resize(code, value, width, Op::UConvert);
    cast(code, resized, ty)
}
