//! Copies an object into a new variable whose contents do not matter.

use rustc_hash::FxHashSet;
use spirv_fuzz_proto::steps::AddCopyMemory;

use super::access::Access;
use super::variables::NewVariable;
use crate::prelude::*;

/// Whether an object can soundly be copied before `at`, given a variable fit to hold it.
pub fn can_copy_from(state: &State, source: Id, at: Inst) -> bool {
    Access::is_sound(
        state,
        source,
        at,
        |source| require_source(state, source),
        |source, found| flag_source(state, source, found),
    )
}

fn require_source(state: &State, source: &Access) -> Result<(), Rejection> {
    require!(is_copyable(state, source.pointee), "an object of that type is not copied");
    source.require_plain(state)
}

/// Stored sequences take any sized array to be copyable, whatever it holds.
fn is_copyable(state: &State, ty: Id) -> bool {
    let ir = &state.ir;
    if state.is_constructible(ty) || ir.is_block_struct(ty) {
        return !ir.is_block_struct(ty);
    }
    let mut pending = vec![ty];
    let mut seen = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        match ir.ty(ty) {
            Type::Struct(members) => pending.extend(members.iter().filter(|&&id| seen.insert(id))),
            Type::Array(..) => {}
            _ if state.is_constructible(ty) => {}
            _ => return false,
        }
    }
    true
}

fn flag_source(state: &State, source: &Access, found: &mut Hazards) {
    source.flag_read(state, found);
    found.flag(
        !state.is_dead(source.block) && !state.is_pointee_known_defined(source.pointer, source.at),
        "an irrelevant pointee may become undefined",
    );
}

impl Transformation for AddCopyMemory {
    type Plan = (Access, NewVariable);

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<Self::Plan, Rejection> {
        let (at, block) = state.resolve_insertion(&self.instruction_descriptor)?;
        let source = Access::new(state, Id(self.source_id), at)?;
        require_source(state, &source)?;
        let target = NewVariable::new(
            state,
            block,
            self.storage_class,
            source.pointee,
            self.initializer_id,
        )?;
        Ok((source, target))
    }

    fn hazards(&self, (source, target): &Self::Plan, state: &State, found: &mut Hazards) {
        flag_source(state, source, found);
        target.flag(state, found);
        found.flag(
            !state.is_known_defined(Id(self.initializer_id)),
            "an irrelevant pointee may become undefined",
        );
    }

    fn apply(&self, (source, target): Self::Plan, edit: &mut Edit) {
        target.declare(self.fresh_id, edit);
        let operands = [self.fresh_id, self.source_id];
        edit.insert_statement(Position::Before(source.at), Op::CopyMemory, &operands);
        edit.mark_irrelevant_pointee(Id(self.fresh_id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::tests::*;
    use crate::testing::Case;
    use spirv_ir::spirv::StorageClass::{self, Function, Private, Workgroup};

    fn copy(case: &Case, source: &str, class: StorageClass, initializer: &str) -> AddCopyMemory {
        AddCopyMemory {
            instruction_descriptor: case.at(LIVE),
            fresh_id: 100,
            source_id: case.id(source),
            storage_class: class as u32,
            initializer_id: case.id(initializer),
        }
    }

    fn variables() -> Case {
        shader(
            "; needs %int_0",
            "%set = OpVariable %ptr_Function_int Function %int_7
             %unset = OpVariable %ptr_Function_int Function",
        )
    }

    #[test]
    fn the_copy_is_irrelevant() {
        let mut case = variables();
        case.applies("example", copy(&case, "set", Function, "int_0"));
    }

    #[test]
    fn rejections() {
        let case = variables();
        case.rejects(
            copy(&case, "set", Workgroup, "int_0"),
            "the storage class is neither Function nor Private",
        );
        case.rejects(copy(&case, "set", Private, "int_0"), "the pointer type is missing");
        case.rejects(
            copy(&case, "set", Function, "true"),
            "the initializer is not a constant of the type",
        );
        let case = shader(OLD_BUFFER, "");
        case.rejects(
            copy(&case, "buffer", Function, "true"),
            "an object of that type is not copied",
        );
    }

    #[test]
    fn hazards() {
        let case = variables();
        case.hazard(
            copy(&case, "unset", Function, "int_0"),
            "an irrelevant pointee may become undefined",
        );
        let case = shader(
            "; Version: 1.5
             OpDecorate %two ArrayStride 4
             %two = OpTypeArray %int %int_2
             %zero = OpConstantNull %two",
            "%source = OpVariable %ptr_Function_two Function %zero",
        );
        case.hazard(
            copy(&case, "source", Function, "zero"),
            "Vulkan does not allow a variable of that type",
        );
    }

    #[test]
    fn the_source_is_undefined_just_before_its_first_store() {
        let mut case =
            shader("", "%late = OpVariable %ptr_Function_int Function\nOpStore %late %int_0");
        let step = copy(&case, "late", Function, "int_0");
        case.hazard(
            AddCopyMemory { instruction_descriptor: case.at("late/Store"), ..step },
            "an irrelevant pointee may become undefined",
        );
        case.step(step);
    }

    #[test]
    fn an_untyped_pointer_has_no_object_to_copy() {
        let case = untyped_pointer("");
        case.rejects(copy(&case, "source", Function, "int_0"), "the id is not a pointer");
    }
}
