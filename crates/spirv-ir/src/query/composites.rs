//! Composites whose type is only known after specialization.

use spirv::Op;

use crate::{Id, Inst, Module};

impl Module {
    /// The first `OpCompositeConstruct`, `OpConstantComposite` or `OpSpecConstantComposite` that
    /// builds an array from more or fewer constituents than its length. Neither `spirv-val` nor
    /// [`Self::verify`] can tell if the length is a specialization constant.
    ///
    /// `length_of` gives the value of the id that is an array's length. Arrays for which it gives
    /// `None` are passed over.
    pub fn misfit_composite(&self, length_of: impl Fn(Id) -> Option<u64>) -> Option<Inst> {
        self.all_insts().find(|&inst| {
            let length = self.length_built_by(inst).and_then(&length_of);
            length.is_some_and(|length| length != self.operands(inst).len() as u64)
        })
    }

    /// The id of the length, if an instruction lists the elements of an array.
    fn length_built_by(&self, inst: Inst) -> Option<Id> {
        let lists_parts = matches!(
            self.op(inst),
            Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite
        );
        let array = self.def_with(self.result_type(inst), Op::TypeArray)?;
        lists_parts.then(|| self.operand(array, 1))
    }
}
