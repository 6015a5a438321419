//! Takes a known bug's trigger out of a shader, so that what else is wrong with it can show.

use std::sync::Arc;

use spirv_fuzz_oracle::{Expectation, Shader};
use spirv_ir::{Builder, Inst, Module};

use crate::original::Original;

/// The shader with a constant in the place of each of some results. `None` if they are not all
/// numbers, or if it is then not well defined and stable.
pub(crate) fn defused(original: &Original, places: &[Inst]) -> Option<Arc<Original>> {
    let old = &original.shader.expectation;
    let mut module = old.module().clone();
    for &inst in places {
        replace_by_constant(&mut module, inst)?;
    }
    let module = Module::from_words(&module.to_words()).ok()?;
    module.verify().ok()?;
    let setup = old.setup().ok()?.clone();
    let expectation = Expectation::new(module, Ok(setup), old.tolerance());
    expectation.result().ok()?;
    let shader = Shader::new(&original.shader.path, expectation, Vec::new());
    Some(Arc::new(Original::generated(shader, original.validator().cloned())))
}

/// A divisor must not be 0, and 1 is also a shift amount and most often an index. A float is 0.
fn replace_by_constant(module: &mut Module, inst: Inst) -> Option<()> {
    module.block_of(inst)?;
    let ty = module.result_type(inst);
    let is_float = module.numeric(ty)?.kind == spirv_ir::NumericKind::Float;
    let constant = Builder::new(module).constant(ty, u64::from(!is_float));
    let result = module.result(inst);
    module.strip_annotations(result);
    module.replace_uses(result, constant);
    module.delete(inst);
    Some(())
}
