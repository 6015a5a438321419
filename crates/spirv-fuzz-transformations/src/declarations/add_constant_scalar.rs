//! Declares an integer or float constant, and may note that its value is irrelevant.

use spirv_fuzz_proto::steps::AddConstantScalar;

use crate::prelude::*;

impl Transformation for AddConstantScalar {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn fresh_ids(&self) -> FreshIds {
        [self.fresh_id].into()
    }

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let ty = Id(self.type_id);
        let bits = spirv_ir::bits_from_words(&self.word);
        let literal = state.literal(ty, bits).ok_or("the type is not a number")?;
        require!(literal[..] == self.word[..], "the words are not a literal of that type");
        require!(!state.is_storage_only(ty), "the type is only for storage");
        Ok(())
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        edit.append_global(Op::Constant, Id(self.type_id), Id(self.fresh_id), &self.word);
        if self.is_irrelevant {
            edit.mark_irrelevant(Id(self.fresh_id));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Case;

    use crate::declarations::tests::awkward_types;

    fn scalar(case: &Case, ty: &str, words: &[u32]) -> AddConstantScalar {
        AddConstantScalar {
            fresh_id: 100,
            type_id: case.id(ty),
            word: words.to_vec(),
            is_irrelevant: false,
        }
    }

    #[test]
    fn holds_its_words() {
        let mut case = Case::new("; needs %int");
        case.applies("example", scalar(&case, "int", &[42]));
    }

    #[test]
    fn the_low_word_comes_first() {
        let mut case = Case::new(
            "OpCapability Int64
             %long = OpTypeInt 64 0",
        );
        case.applies(
            "wide_irrelevant",
            AddConstantScalar { is_irrelevant: true, ..scalar(&case, "long", &[2, 1]) },
        );
    }

    #[test]
    fn the_words_must_fit_the_type() {
        let mut case = awkward_types(
            "OpCapability Int8
             %char = OpTypeInt 8 1
             %byte = OpTypeInt 8 0",
        );
        case.rejects(scalar(&case, "void", &[0]), "the type is not a number");
        case.rejects(scalar(&case, "int", &[]), "the words are not a literal of that type");
        case.rejects(scalar(&case, "int", &[0, 0, 0]), "the words are not a literal of that type");
        case.rejects(scalar(&case, "char", &[0xFF]), "the words are not a literal of that type");
        case.rejects(scalar(&case, "byte", &[0x100]), "the words are not a literal of that type");
        case.rejects(scalar(&case, "short", &[1]), "the type is only for storage");
        case.step(scalar(&case, "char", &[u32::MAX]));
    }
}
