//! Notes that composites are synonyms wherever all their components are. The module is unchanged.

use spirv_fuzz_proto::steps::ComputeDataSynonymFactClosure;

use crate::prelude::*;

impl Transformation for ComputeDataSynonymFactClosure {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn check(&self, _: &State) -> Result<(), Rejection> {
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.close_synonyms(self.maximum_equivalence_class_size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    #[test]
    fn equal_components_make_equal_vectors() {
        let mut case = Case::new(
            "%entry = OpLabel
             %a = OpCompositeConstruct %v2int %int_1 %int_2
             %b = OpVectorShuffle %v2int %a %a 0 1
             OpReturn",
        )
        .synonym("a 0", "b 0")
        .synonym("a 1", "b 1");
        case.applies(
            "example",
            ComputeDataSynonymFactClosure { maximum_equivalence_class_size: 1000 },
        );
    }
}
