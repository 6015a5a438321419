//! Records what runs of the original have shown: the blocks that never run, the range of each integer
//! and boolean, and the values that all invocations compute alike. It changes no word.

use spirv_fuzz_proto::steps::AssumeLearnedFacts;

use super::module_hash;
use crate::prelude::*;

impl Transformation for AssumeLearnedFacts {
    type Plan = ();

    const IS_ENABLING: bool = true;

    fn check(&self, state: &State) -> Result<(), Rejection> {
        let hash = self.facts.as_ref().map(|facts| facts.module_hash);
        require!(
            hash == Some(module_hash(&state.ir)),
            "the facts were learned from another module"
        );
        Ok(())
    }

    fn hazards(&self, (): &(), state: &State, found: &mut Hazards) {
        let facts = &state.facts;
        let lists = [facts.irrelevant_ids(), facts.irrelevant_pointers(), facts.livesafe_ids()];
        found.flag(
            lists.iter().any(|ids| !ids.is_empty()),
            "other facts allow steps that change what was learned",
        );
    }

    fn apply(&self, (): (), edit: &mut Edit) {
        self.facts.iter().for_each(|facts| edit.assume(facts));
    }
}

#[cfg(test)]
mod tests {
    use spirv_fuzz_proto::steps::FlattenConditionalBranch;

    use super::*;
    use crate::testing::Case;
    use crate::testing::running::IF_ELSE;

    #[test]
    fn a_block_that_never_runs_is_dead() {
        let mut case = Case::running("", &IF_ELSE.replace("%bool %x %y", "%bool %seven %int_0"));
        let mut step = case.assumption(&[("index", 0, 3)]);
        step.facts.as_mut().unwrap().dead_block_id = case.ids("then");
        case.applies("example", step);
        assert_eq!(case.state.facts.learned_range(Id(case.id("index"))).unwrap().high, 3);
    }

    #[test]
    fn the_range_of_a_value_is_forgotten_when_it_runs_on_other_paths() {
        let mut case = Case::running(
            "",
            &IF_ELSE.replace("OpIMul %int %x %y", "OpSelect %int %is_less %int_1 %x"),
        );
        case.step(case.assumption(&[("product", 1, 1)]));
        case.step(FlattenConditionalBranch {
            header_block_id: case.id("top"),
            ..Default::default()
        });
        assert_eq!(case.state.known_bits(Id(case.id("product"))), None);
    }

    #[test]
    fn refusals() {
        let case = Case::running("", IF_ELSE);
        let step = case.assumption(&[]);
        Case::running("", "").rejects(step.clone(), "the facts were learned from another module");
        case.irrelevant("seven")
            .hazard(step, "other facts allow steps that change what was learned");
    }
}
