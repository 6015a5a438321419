//! Notes that composites are synonyms wherever all their components are. The module is unchanged.

use spirv_fuzz_proto::steps::ComputeDataSynonymFactClosure;

use crate::prelude::*;

impl Transformation for ComputeDataSynonymFactClosure {
    type Plan = ();

    fn check(&self, _: &State) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.close_synonyms(self.maximum_equivalence_class_size);
    }
}
