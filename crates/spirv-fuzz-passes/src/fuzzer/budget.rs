//! The limits on one run: steps, growth and work. Work is counted and never timed, so that a seed
//! gives the same variant on any machine.

use super::Fuzzer;

/// The module may grow by this many words for each step of the budget.
const WORDS_PER_STEP: usize = 24;
/// A unit of work is about one instruction looked at.
const WORK_PER_STEP: usize = 2000;
/// A large module gets more work, for each of its words: passes scan it.
const WORK_PER_WORD: usize = 20;
pub(super) const WORK_PER_ATTEMPT: usize = 20;
/// One run of a pass starts on no new place once it has used this fraction of the steps.
const PASS_SHARE: usize = 6;
/// The same in an extended run. With more passes in a variant, more kinds meet.
const EXTENDED_PASS_SHARE: usize = 40;
/// This fraction of each limit is kept for the final passes.
const FINAL_SHARE: usize = 5;
/// Growth and work are limited as for at least this many steps: one step can be a whole function.
const LEAST_STEPS: usize = 200;
/// The repeated passes give up after this much work without a step, for each that is enabled.
const IDLE_WORK: usize = 50_000;
/// They try for longer in a large module, for each of its words.
const IDLE_WORK_PER_WORD: usize = 2;
/// A pass that applied nothing is taken to have looked at one in this many words, on top of what
/// it counted. So none can repeat a walk for free.
const IDLE_SCAN_SHARE: usize = 16;

#[derive(Clone, Copy)]
struct Limits {
    steps: usize,
    size: usize,
    work: usize,
}

pub(super) struct Budget {
    whole: Limits,
    /// What holds now: less than the whole until the final passes.
    current: Limits,
    original_size: usize,
    steps_per_pass: usize,
    /// The running pass should end at this many steps.
    pass_end: usize,
    work: usize,
    /// The work since the last step, and how much of it ends the repeated passes.
    idle_work: usize,
    most_idle_work: usize,
}

impl Budget {
    pub(crate) fn new(steps: usize, original_size: usize) -> Budget {
        let scale = steps.max(LEAST_STEPS);
        let size = original_size.saturating_add(scale.saturating_mul(WORDS_PER_STEP));
        let whole = Limits {
            steps,
            size,
            work: scale.saturating_mul(WORK_PER_STEP).saturating_add(original_size * WORK_PER_WORD),
        };
        Budget {
            whole,
            current: whole,
            original_size,
            steps_per_pass: steps.div_ceil(PASS_SHARE),
            pass_end: 0,
            work: 0,
            idle_work: 0,
            most_idle_work: usize::MAX,
        }
    }
}

impl Fuzzer<'_> {
    /// Holds back a share of the budget if there are final passes.
    pub(crate) fn reserve_for(&mut self, final_passes: usize) {
        let Budget { whole, original_size, .. } = self.budget;
        let less = |limit: usize, base: usize| limit - (limit - base) / FINAL_SHARE;
        if final_passes > 0 {
            self.budget.current = Limits {
                steps: less(whole.steps, 0),
                size: less(whole.size, original_size),
                work: less(whole.work, 0),
            };
        }
    }

    pub(crate) fn use_small_shares(&mut self) {
        self.budget.steps_per_pass = self.budget.whole.steps.div_ceil(EXTENDED_PASS_SHARE);
    }

    /// Lets this many repeated passes give up if they apply nowhere, long before the work is spent.
    pub(crate) fn limit_idling_of(&mut self, passes: usize) {
        let each = IDLE_WORK + self.budget.original_size * IDLE_WORK_PER_WORD;
        self.budget.most_idle_work = each.saturating_mul(passes);
    }

    /// Opens the whole budget, of which the next pass may take an even share.
    pub(crate) fn share_rest_between(&mut self, passes: usize) {
        self.budget.current = self.budget.whole;
        self.budget.most_idle_work = usize::MAX;
        self.budget.steps_per_pass = (self.budget.whole.steps - self.applied()).div_ceil(passes);
    }

    pub(super) fn start_pass(&mut self) {
        self.budget.pass_end = self
            .applied()
            .saturating_add(self.budget.steps_per_pass)
            .min(self.budget.current.steps);
    }

    pub(super) fn note_step(&mut self) {
        self.budget.idle_work = 0;
    }

    pub(super) fn note_idle_pass(&mut self) {
        self.budget.idle_work += self.ir().size() / IDLE_SCAN_SHARE;
    }

    /// Whether so much work has given no step that more is not worth trying.
    #[inline]
    pub(crate) fn has_stalled(&self) -> bool {
        self.budget.idle_work >= self.budget.most_idle_work
    }

    /// Counts work that a pass does by itself, such as instructions scanned.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) {
        self.budget.work += work;
        self.budget.idle_work += work;
    }

    /// Whether nothing more can be emitted.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        let limits = self.budget.current;
        self.applied() >= limits.steps || self.budget.work >= limits.work || !self.can_grow(1)
    }

    /// Whether the running pass has had its share. [`Fuzzer::each`] asks this by itself.
    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.steps_left_in_pass() == 0 || self.is_spent() || self.has_stalled()
    }

    pub(crate) fn steps_left_in_pass(&self) -> usize {
        self.budget.pass_end.saturating_sub(self.applied())
    }

    /// The steps that can still be emitted, whatever the share of the running pass.
    pub(crate) fn steps_left(&self) -> usize {
        self.budget.current.steps.saturating_sub(self.applied())
    }

    /// Whether the module may grow by this many words. A pass must ask before a step that can add
    /// more than a few hundred, such as a copy of a function.
    #[inline]
    pub(crate) fn can_grow(&self, words: usize) -> bool {
        self.ir().size() + words <= self.budget.current.size
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::prelude::*;

    /// How often a pass runs before it gives up on a module where it applies nowhere.
    fn idle_turns(module: Module, name: &str) -> usize {
        let options = Options { passes: vec![name.to_owned()], ..Options::default() };
        let pass = options.allowed_passes().unwrap()[0];
        let mut fuzzer = Fuzzer::new(State::new(module).unwrap(), &[], &options, 1);
        fuzzer.limit_idling_of(1);
        let mut turns = 0;
        while !fuzzer.has_stalled() {
            assert_eq!(fuzzer.run(pass), 0);
            turns += 1;
        }
        turns
    }

    /// A compute shader with a buffer that others may write. `code` follows the first label.
    fn shader(code: &str) -> Module {
        let text = format!(
            "OpCapability Shader
             OpMemoryModel Logical GLSL450
             OpEntryPoint GLCompute %main \"main\"
             OpDecorate %block Block
             %void = OpTypeVoid
             %signature = OpTypeFunction %void
             %int = OpTypeInt 32 1
             %zero = OpConstant %int 0
             %block = OpTypeStruct %int
             %pointer = OpTypePointer StorageBuffer %block
             %buffer = OpVariable %pointer StorageBuffer
             %main = OpFunction %void None %signature
             %entry = OpLabel
             %content = OpLoad %block %buffer
             {code}
             OpReturn
             OpFunctionEnd"
        );
        Module::assemble(&text).unwrap()
    }

    #[test]
    fn walks_over_a_long_chain_of_callers_are_counted() {
        let link = |depth: usize| {
            format!(
                "%call{depth} = OpFunctionCall %void %function{depth}
                 OpReturn
                 OpFunctionEnd
                 %function{depth} = OpFunction %void None %signature
                 %entry{depth} = OpLabel\n"
            )
        };
        let chain: String = (0..400).map(link).collect();
        assert!(idle_turns(shader(&chain), "add_loads") < 10);
    }

    #[test]
    fn passes_give_up_on_a_wide_switch() {
        let targets: String = (0..6000).map(|case| format!(" {case} %case{case}")).collect();
        let cases: String =
            (0..6000).map(|case| format!("%case{case} = OpLabel\nOpBranch %merge\n")).collect();
        let module = shader(&format!(
            "OpSelectionMerge %merge None
             OpSwitch %zero %merge {targets}
             {cases}
             %merge = OpLabel"
        ));
        for pass in ["add_dead_blocks", "add_loads", "invert_comparison_operators"] {
            assert!(idle_turns(module.clone(), pass) < 60, "{pass}");
        }
    }
}
