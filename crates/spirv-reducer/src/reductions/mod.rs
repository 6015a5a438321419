//! The table of reductions.
//!
//! A reduction lists the sites of a case at which it can make an edit. An edit need not keep what
//! the module computes, as the interpreter says anew what each candidate must. It need not lower the
//! cost either, nor leave the module valid: such a candidate is dropped without a test.

mod blocks;
mod constants;
mod control;
mod declarations;
mod functions;
mod inputs;
mod lanes;
mod loads;
mod members;
mod preamble;
mod promote;
mod results;
mod statements;
#[cfg(test)]
mod tests;
mod values;

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv_ir::{Block, Inst, Module};

use crate::edit::{Edit, View};
use Care::{Alone, Batched, Verified};

/// The reductions in stages, coarse before fine.
pub(crate) static REDUCTIONS: [&[Reduction]; 3] = [
    &[
        reduction("drop entry points", preamble::entry_points, Batched),
        reduction("drop debug information", preamble::debug_information, Batched),
        reduction("drop unused code", statements::unused, Batched),
        reduction("run fewer invocations", inputs::invocations, Batched),
        reduction("cut what never ran", control::never_taken, Verified),
        reduction("drop outputs", statements::outputs, Batched),
        reduction("skip constructs", control::constructs, Verified),
        reduction("drop statements", statements::statements, Batched),
        reduction("shorten loops", constants::loop_bounds, Batched),
        reduction("use constant values", values::constant, Batched),
        reduction("choose a branch", control::branches, Verified),
    ],
    &[
        reduction("merge blocks", blocks::merges, Verified),
        reduction("bypass empty blocks", blocks::bypasses, Verified),
        reduction("forward stores", loads::forwarded, Batched),
        reduction("use equal operands", values::equal_operands, Batched),
        reduction("drop variables", statements::variables, Verified),
        reduction("use zeros", values::zeros, Batched),
        reduction("run loops once", control::loops_once, Verified),
        reduction("turn loops into selections", control::loops_to_selections, Verified),
        reduction("drop cases", control::cases, Verified),
        reduction("inline", functions::single_calls, Verified),
        reduction("drop parameters", functions::parameters, Verified),
        reduction("drop results", functions::results, Verified),
        reduction("use operands", values::operands, Batched),
        reduction("use first values", values::first, Batched),
        reduction("fold one operation alone", results::constant_operations, Alone),
        reduction("store one value alone", results::plain_outputs, Alone),
        reduction("drop members", members::members, Verified),
        reduction("freeze specialization", constants::specialized, Verified),
        reduction("drop decorations", declarations::decorations, Batched),
        reduction("drop hints", declarations::hints, Batched),
        reduction("drop capabilities", preamble::unneeded_features, Batched),
    ],
    &[
        reduction("drop merge instructions", blocks::needless_merges, Verified),
        reduction("merge equal declarations", declarations::twins, Verified),
        reduction("promote variables", promote::variables, Verified),
        reduction("unwrap aggregates", members::wrappers, Verified),
        reduction("make integers unsigned", declarations::signed_types, Verified),
        reduction("use earlier values", values::earlier, Batched),
        reduction("narrow vectors", lanes::extracts, Alone),
        reduction("store one component", lanes::stores, Alone),
        reduction("join access chains", loads::chains, Batched),
        reduction("use plain variables", loads::plain_variables, Alone),
        reduction("load held values", loads::from_buffer, Alone),
        reduction("shorten arrays", members::arrays, Verified),
        reduction("simplify composites", constants::composites, Batched),
        reduction("spell out zeros", constants::null_scalars, Batched),
        reduction("simplify constants", constants::scalars, Batched),
        reduction("keep only the operands", statements::users, Alone),
        reduction("use undefined values", values::undefined, Batched),
        reduction("leave constants undefined", constants::unknown, Verified),
        reduction("fix the workgroup size", inputs::workgroup_constant, Verified),
        reduction("drop what the validator allows", preamble::with_validator, Alone),
        reduction("shorten inputs", inputs::lengths, Batched),
        reduction("simplify inputs", inputs::values, Batched),
    ],
];

pub(crate) struct Reduction {
    pub name: &'static str,
    find: fn(&View<'_>, &mut Sites),
    care: Care,
}

#[derive(Clone, Copy, PartialEq)]
enum Care {
    /// Its edits are nearly always valid, so a batch is verified as a whole.
    Batched,
    /// Each edit of a batch is verified, and is undone if it breaks the module.
    Verified,
    /// Its edits seldom pay, and one that does not would spoil a batch.
    Alone,
}

const fn reduction(name: &'static str, find: fn(&View<'_>, &mut Sites), care: Care) -> Reduction {
    Reduction { name, find, care }
}

/// `None` means that the edit cannot be made, or no longer after the others of its batch.
type Change = dyn Fn(&mut Edit<'_>) -> Option<()> + Send + Sync;

/// One edit that could be made.
pub(crate) struct Site {
    /// It stays the same while the case changes elsewhere.
    pub key: u64,
    change: Box<Change>,
}

pub(crate) struct Sites {
    name: &'static str,
    found: Vec<Site>,
    /// Equal statements are told apart by how many came before.
    repeats: FxHashMap<u64, u32>,
}

impl Sites {
    /// `about` must be made of ids and numbers, as handles change from one case to the next.
    fn add(
        &mut self,
        about: impl Hash,
        change: impl Fn(&mut Edit<'_>) -> Option<()> + Send + Sync + 'static,
    ) {
        let hash = FxBuildHasher.hash_one((self.name, about));
        let repeats = self.repeats.entry(hash).or_default();
        *repeats += 1;
        let key = FxBuildHasher.hash_one((hash, *repeats));
        self.found.push(Site { key, change: Box::new(change) });
    }

    /// A site that deletes an instruction which nothing uses.
    fn add_deletion(&mut self, module: &Module, inst: Inst) {
        self.add(identity(module, inst), move |edit| edit.find(inst).map(|inst| edit.delete(inst)));
    }
}

impl Reduction {
    pub(crate) fn is_batched(&self) -> bool {
        self.care != Alone
    }

    pub(crate) fn sites(&self, view: &View<'_>) -> Vec<Site> {
        let mut sites = Sites { name: self.name, found: Vec::new(), repeats: FxHashMap::default() };
        (self.find)(view, &mut sites);
        sites.found
    }

    /// True if the edit was made.
    pub(crate) fn apply(&self, site: &Site, edit: &mut Edit<'_>) -> bool {
        if self.care != Verified {
            return (site.change)(edit).is_some();
        }
        let before = edit.clone();
        let is_made = (site.change)(edit).is_some() && edit.module.verify().is_ok();
        if !is_made {
            *edit = before;
        }
        is_made
    }
}

/// What tells an instruction from others across cases.
fn identity(module: &Module, inst: Inst) -> impl Hash + '_ {
    let result = module.result(inst).non_zero();
    (module.opcode(inst), result, result.is_none().then(|| module.operands(inst)))
}

fn all_blocks(module: &Module) -> impl DoubleEndedIterator<Item = Block> + '_ {
    module.functions().flat_map(|function| module.blocks(function))
}

/// The instructions of all blocks, the last first: an edit there takes the most along.
fn code_backwards(module: &Module) -> impl Iterator<Item = Inst> + '_ {
    all_blocks(module).flat_map(|block| module.insts(block)).rev()
}
