//! Calls livesafe functions from live code, and any function from dead code.

use spirv_fuzz_proto::steps::FunctionCall;
use spirv_ir::CallGraph;
use spirv_ir::spirv::StorageClass;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("add_function_calls", run)
    .recommends(&["inline_functions", "replace_irrelevant_ids"]);

const CALL: Chance = Chance(1, 10);
/// How many callees are tried at one place.
const TRIES: usize = 3;
/// Compilers inline every call, dead or not, so nested calls multiply what they must compile. With
/// all calls inlined, the entry points may exceed the module by this many instructions.
const MOST_INLINED_GROWTH: u64 = 6000;

fn run(fuzzer: &mut Fuzzer<'_>) {
    let ir = fuzzer.ir();
    let any: Vec<Function> = ir.functions().filter(|&callee| !ir.is_entry_point(callee)).collect();
    let safe: Vec<Function> =
        any.iter().copied().filter(|&callee| fuzzer.state().is_safe_to_call(callee)).collect();
    if any.is_empty() {
        return;
    }
    let mut inlining = Inlining::new(fuzzer);
    let sites = fuzzer.sites(CALL);
    fuzzer.each(sites, |fuzzer, at| {
        let block = fuzzer.ir().block_of(at)?;
        let caller = fuzzer.ir().function_of(block);
        let candidates = if fuzzer.state().is_dead(block) { &any } else { &safe };
        let callee = (0..TRIES).find_map(|_| {
            let callee =
                fuzzer.choose(candidates).filter(|&callee| inlining.fits(caller, callee))?;
            fuzzer.spend(inlining.size(callee) as usize / 4);
            fuzzer.state().can_call(callee, block).then_some(callee)
        })?;
        call(fuzzer, callee, at, block)?;
        inlining.add_call(fuzzer, caller, callee);
        Some(())
    });
}

fn call(fuzzer: &mut Fuzzer<'_>, callee: Function, at: Inst, block: Block) -> Option<()> {
    let ir = fuzzer.ir();
    let types: Vec<Id> = ir.parameters(callee).map(|inst| ir.result_type(inst)).collect();
    // Existing values come first, so that a call that cannot be made declares nothing.
    let mut existing: Vec<Option<Id>> = Vec::new();
    for &ty in &types {
        let can_make = can_make(fuzzer.state(), ty, block);
        let is_wanted = !can_make || (fuzzer.ir().is_pointer_type(ty) && fuzzer.coin());
        let found = is_wanted.then(|| pick_argument(fuzzer, ty, at, &existing, can_make)).flatten();
        (found.is_some() || can_make).then_some(())?;
        existing.push(found);
    }
    let caller = fuzzer.ir().function_of(block);
    let arguments = types.into_iter().zip(existing).map(|(ty, found)| {
        let argument = found.or_else(|| match fuzzer.ir().pointer(ty) {
            Some(_) => fuzzer.new_variable(ty, caller, Relevant),
            None => fuzzer.zero_constant(ty, Irrelevant),
        });
        argument.map(|id| id.0)
    });
    let argument_id = arguments.collect::<Option<Vec<u32>>>()?;
    let callee_id = fuzzer.ir().function_id(callee).0;
    let instruction_to_insert_before = fuzzer.at(at);
    fuzzer
        .define(|fresh_id| FunctionCall {
            fresh_id,
            callee_id,
            argument_id,
            instruction_to_insert_before,
        })
        .map(drop)
}

/// Whether a new constant or variable can serve as an argument.
fn can_make(state: &State, ty: Id, block: Block) -> bool {
    let Some((class, pointee)) = state.module().pointer(ty) else {
        return Fuzzer::is_handy(state, ty);
    };
    let is_allowed = match class {
        StorageClass::Function | StorageClass::Private => true,
        StorageClass::Workgroup => state.is_dead(block) && state.all_stages_have_workgroups(),
        _ => false,
    };
    is_allowed && Fuzzer::is_handy(state, pointee) && state.is_fit_for_variable(pointee, class)
}

fn pick_argument(
    fuzzer: &mut Fuzzer<'_>,
    ty: Id,
    at: Inst,
    taken: &[Option<Id>],
    only_local: bool,
) -> Option<Id> {
    let caller = fuzzer.ir().enclosing_function(at)?;
    fuzzer.pick(at, Pool::Type(ty), |state, id| {
        let ir = state.module();
        let is_dead = state.is_dead_inst(at);
        if !ir.is_pointer_type(ty) {
            return ir.op_of(id) != Some(Op::SampledImage)
                && (is_dead || state.is_known_defined(id));
        }
        let is_harmless = || {
            state.facts().has_irrelevant_pointee(id)
                && state.is_pointee_known_defined(id, at)
                && !taken.contains(&Some(id))
        };
        matches!(ir.op_of(id), Some(Op::Variable | Op::FunctionParameter))
            && !(only_local && ir.is_global(id))
            && state.can_safely_mention(id, caller)
            && (is_dead || is_harmless())
    })
}

/// What the module would be with every call inlined, kept up to date as calls are added.
struct Inlining {
    /// By function index: its instructions without those of callees, and a callee for each call.
    own: Vec<(u64, Vec<usize>)>,
    entry_points: Vec<usize>,
    /// By function index: its inlined size, and how many copies of it the entry points hold.
    sizes: Vec<u64>,
    copies: Vec<u64>,
    /// The inlined size of all entry points, and the most that it may become.
    total: u64,
    limit: u64,
}

impl Inlining {
    fn new(fuzzer: &mut Fuzzer<'_>) -> Inlining {
        fuzzer.spend(fuzzer.ir().inst_count() / 4);
        let ir = fuzzer.ir();
        let mut own = vec![(0, Vec::new()); ir.functions().count()];
        for function in ir.functions() {
            let callees = ir.body(function).filter_map(|inst| ir.callee(inst)).map(Function::index);
            own[function.index()] = (ir.body(function).count() as u64, callees.collect());
        }
        let limit = MOST_INLINED_GROWTH + own.iter().map(|function| function.0).sum::<u64>();
        let entry_points = ir.entry_points().map(|entry| entry.function.index()).collect();
        let mut inlining =
            Inlining { own, entry_points, sizes: vec![], copies: vec![], total: 0, limit };
        inlining.measure(fuzzer);
        inlining
    }

    fn size(&self, function: Function) -> u64 {
        self.sizes[function.index()]
    }

    fn fits(&self, caller: Function, callee: Function) -> bool {
        let growth = self.size(callee).saturating_mul(self.copies[caller.index()].max(1));
        // A function that nothing reaches must stay small enough to be called later.
        self.total.max(self.size(caller)).saturating_add(growth) <= self.limit
    }

    fn add_call(&mut self, fuzzer: &mut Fuzzer<'_>, caller: Function, callee: Function) {
        self.own[caller.index()].1.push(callee.index());
        self.measure(fuzzer);
    }

    /// A kernel's recursive functions are not measured, and so never fit.
    fn measure(&mut self, fuzzer: &mut Fuzzer<'_>) {
        fuzzer.spend(self.own.iter().map(|(_, callees)| 4 + callees.len()).sum());
        let order = CallGraph::new(fuzzer.ir()).callers_first();
        self.sizes = vec![u64::MAX; self.own.len()];
        self.copies = vec![0; self.own.len()];
        self.entry_points.iter().for_each(|&entry| self.copies[entry] = 1);
        for caller in order.iter().map(|function| function.index()) {
            for &callee in &self.own[caller].1 {
                self.copies[callee] = self.copies[callee].saturating_add(self.copies[caller]);
            }
        }
        for caller in order.iter().rev().map(|function| function.index()) {
            let (own, callees) = &self.own[caller];
            let sizes = callees.iter().map(|&callee| self.sizes[callee]);
            self.sizes[caller] = sizes.fold(*own, u64::saturating_add);
        }
        let entry_points = self.entry_points.iter().map(|&entry| self.sizes[entry]);
        self.total = entry_points.fold(0, u64::saturating_add);
    }
}
