//! Whether a value is known to be defined.
//!
//! An undefined value may differ at each use, and branching on one is undefined behaviour. Shaders
//! hold them harmlessly all the time, so a transformation must not spread them to where they count.
//!
//! An answer must stay true under later transformations. These change only irrelevant ids and
//! pointees, so the strict rules keep one invariant: **outside dead blocks, whatever replaces an
//! irrelevant id, is passed as an irrelevant argument, or is put in an irrelevant pointee, is
//! defined.**

use smallvec::SmallVec;
use spirv_ir::spirv::StorageClass;
use spirv_ir::{Effects, Parent};

use crate::donation::bounds::operand_bounds;
use crate::prelude::*;
use crate::rules::buffers::is_constant_buffer;
use crate::rules::pointers::root_pointer;
use crate::rules::spec_constants::is_total_spec_op;

/// The search gives up, and answers no, after this many ids and uses.
const EFFORT: usize = 96;

#[doc(hidden)]
impl State {
    /// Whether every part of a value is defined whenever the value is computed. "No" only means
    /// that a short search could not show it.
    pub fn is_known_defined(&self, id: Id) -> bool {
        let mut search = Search::new(self);
        search.need(id);
        search.finish()
    }

    /// [`Self::is_known_defined`], or learned to be.
    pub fn is_shown_defined(&self, id: Id) -> bool {
        self.facts.learned_range(id).is_some() || self.is_known_defined(id)
    }

    /// Whether a load from `pointer` just before `at` would be [`Self::is_known_defined`].
    pub fn is_pointee_known_defined(&self, pointer: Id, at: Inst) -> bool {
        let mut search = Search::new(self);
        search.visit_pointee(pointer, at) && search.finish()
    }
}

/// A value is defined if all that it is made from is. Meeting an id again adds nothing, which is
/// right for loops: the first iteration gets its values from outside.
struct Search<'a> {
    state: &'a State,
    needed: SmallVec<[Id; 32]>,
    /// Those whose stores have been visited.
    buffers: SmallVec<[Id; 4]>,
    effort: usize,
}

impl<'a> Search<'a> {
    fn new(state: &'a State) -> Self {
        Search { state, needed: SmallVec::new(), buffers: SmallVec::new(), effort: 0 }
    }

    fn need(&mut self, id: Id) {
        if self.state.ir.op_of(id) != Some(Op::Constant)
            && self.effort <= EFFORT
            && !self.needed.contains(&id)
        {
            self.needed.push(id);
            self.effort += 1;
        }
    }

    fn finish(mut self) -> bool {
        let mut done = 0;
        while let Some(&id) = self.needed.get(done) {
            if self.effort > EFFORT || !self.state.ir.def(id).is_some_and(|def| self.visit(def)) {
                return false;
            }
            done += 1;
        }
        self.effort <= EFFORT
    }

    /// Notes what `def` needs, or says that it cannot be shown to be defined.
    fn visit(&mut self, def: Inst) -> bool {
        let state = self.state;
        let ir = &self.state.ir;
        match (ir.op(def), ir.parent(def)) {
            (Op::Load, _) => return self.visit_pointee(ir.operand(def, 0), def),
            (Op::Variable, _) => {}
            (Op::Phi, _) => {
                let is_live =
                    |parent: Id| !ir.block(parent).is_some_and(|parent| state.is_dead(parent));
                ir.phi_pairs(def).filter(|pair| is_live(pair.1)).for_each(|pair| self.need(pair.0));
            }
            (_, Parent::Parameters(function)) => {
                let position =
                    ir.parameters(function).take_while(|&parameter| parameter != def).count();
                let live_calls =
                    ir.calls_of(function).into_iter().filter(|&call| !state.is_dead_inst(call));
                live_calls.for_each(|call| self.need(ir.operand(call, position + 1)));
            }
            _ if self.is_total(def) => {
                let is_value = |id: Id| ir.type_of(id).is_some();
                ir.id_operands(def)
                    .filter(|&(_, id)| is_value(id))
                    .for_each(|(_, id)| self.need(id));
            }
            _ => return false,
        }
        true
    }

    /// Whether defined operands give a defined result, whatever they are.
    fn is_total(&self, inst: Inst) -> bool {
        let ir = &self.state.ir;
        match ir.op(inst) {
            Op::SpecConstantOp => is_total_spec_op(ir, inst),
            op if op.is_constant() => true,
            Op::VectorShuffle => !ir.operands(inst)[2..].contains(&u32::MAX),
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
                let amount = ir.operand(inst, 1);
                let width = ir.numeric(ir.result_type(inst)).map_or(0, |shape| shape.width);
                let in_range =
                    |leaf: Id| ir.int_constant(leaf).is_some_and(|bits| bits < width.into());
                !self.state.is_irrelevant(amount) && ir.all_constant_leaves(amount, in_range)
            }
            // Compilers give an undefined value for a float that does not fit, and do not trap.
            Op::ConvertFToU | Op::ConvertFToS => operand_bounds(ir, inst).is_some_and(|bounds| {
                bounds.iter().all(|&(operand, bound)| {
                    let may_change = |id: Id| self.state.is_irrelevant(id);
                    bound.is_kept_by(ir, ir.operand(inst, operand), &may_change)
                })
            }),
            Op::ExtInst => ir.glsl_op(inst).is_some() && ir.effects(inst).is_empty(),
            op => op.is_side_effect_free() && !ir.effects(inst).contains(Effects::MAY_BE_UNDEFINED),
        }
    }

    fn visit_pointee(&mut self, pointer: Id, at: Inst) -> bool {
        use StorageClass::*;
        let state = self.state;
        let ir = &self.state.ir;
        let Some(root) = root_pointer(ir, pointer) else { return false };
        let variable = ir.def_with(root, Op::Variable);
        let initializer = variable.and_then(|variable| ir.operand(variable, 1).non_zero());
        self.need(pointer);
        match ir.value_pointer(root).map(|(class, _)| class) {
            Some(Input | UniformConstant | PushConstant) => true,
            Some(Uniform | StorageBuffer) => variable.is_some() && self.visit_buffer(root),
            Some(Function | Private) if state.facts.has_irrelevant_pointee(root) => {
                initializer.inspect(|&value| self.need(value)).is_some()
                    || ir.op_of(root) == Some(Op::FunctionParameter)
            }
            Some(Function | Private) if variable.is_some() => {
                initializer.inspect(|&value| self.need(value));
                let is_whole_store =
                    |user: Inst| ir.op(user) == Op::Store && ir.operand(user, 0) == root;
                let mut uses = ir.plain_uses(root).take(EFFORT);
                let is_set = initializer.is_some()
                    || uses.any(|found| {
                        // The read comes before `at`, so a store there is too late.
                        found.user != at
                            && is_whole_store(found.user)
                            && ir.inst_dominates(found.user, at)
                    });
                is_set && self.visit_stores(root)
            }
            _ => false,
        }
    }

    /// A buffer starts defined, but a shader may park an undefined value in it.
    fn visit_buffer(&mut self, buffer: Id) -> bool {
        if self.state.original_uses.is_aliased(buffer) {
            return false;
        }
        if is_constant_buffer(&self.state.ir, buffer) || self.buffers.contains(&buffer) {
            return true;
        }
        self.buffers.push(buffer);
        self.visit_stores(buffer)
    }

    /// Needs every value stored through a pointer. Fails if it gets out of sight.
    fn visit_stores(&mut self, pointer: Id) -> bool {
        let state = self.state;
        let ir = &self.state.ir;
        ir.plain_uses(pointer).all(|found| {
            self.effort += 1;
            self.effort <= EFFORT
                && match (ir.op(found.user), found.operand) {
                    _ if state.is_dead_inst(found.user) || ir.is_debug_info(found.user) => true,
                    (Op::Load | Op::ArrayLength | Op::EntryPoint, _) => true,
                    (Op::CopyMemory, Some(1)) => true,
                    (op, Some(0)) if op.is_atomic() => {
                        ir.id_operands(found.user).skip(1).for_each(|(_, id)| self.need(id));
                        true
                    }
                    (Op::Store, Some(0)) => {
                        self.need(ir.operand(found.user, 1));
                        true
                    }
                    (Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject, _) => {
                        self.visit_stores(ir.result(found.user))
                    }
                    _ => false,
                }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::{BUFFER, shader};
    use crate::testing::Case;

    fn is_defined(case: &Case, name: &str) -> bool {
        case.state.is_known_defined(Id(case.id(name)))
    }

    #[test]
    fn a_float_may_not_fit_an_integer() {
        let case = shader(
            "%any = OpSpecConstant %float 1",
            "%unknown = OpConvertFToS %int %any
             %negative = OpConvertFToU %uint %float_n1
             %small = OpConvertFToS %int %float_n1",
        );
        assert!(!is_defined(&case, "unknown") && !is_defined(&case, "negative"));
        assert!(is_defined(&case, "small"));
    }

    #[test]
    fn a_buffer_is_as_defined_as_what_is_stored_in_it() {
        let case = |write: &str| {
            let code = format!(
                "%cell = OpAccessChain %ptr_StorageBuffer_int %buffer %int_0
                 %length = OpArrayLength %uint %buffer 1
                 %old = OpLoad %int %cell
                 %next = OpIAdd %int %old %int_1
                 %junk = OpUndef %int
                 {write}
                 %new = OpLoad %int %cell"
            );
            shader(BUFFER, &code)
        };
        for write in ["OpStore %cell", "%sum = OpAtomicIAdd %int %cell %uint_1 %uint_0"] {
            assert!(is_defined(&case(&format!("{write} %next")), "new"));
            assert!(!is_defined(&case(&format!("{write} %junk")), "new"));
        }
    }
}
