//! Turns a module into a [`Program`].
//!
//! The verifier leaves many operand types unchecked, so decoding checks whatever the machine
//! relies on to stay inside its registers. An instruction that fails a check, or is not
//! supported, becomes one that reports so when it runs.

mod arithmetic;
mod collective;
mod composites;
mod dots;
mod functions;
mod globals;
mod images;
mod layout;
mod memory;
mod ports;
mod relaxed;
mod sizes;

use std::cell::RefCell;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv_ir::spirv::{Capability, Decoration, ExecutionMode, ExecutionModel, Op};
use spirv_ir::{EntryPoint, Id, Inst, Module, Numeric, NumericKind, Section};

use self::layout::Layout;
pub(crate) use self::sizes::Sizes;
use crate::code::{Backing, BlockCode, Code, Instr, Leaf, Object, Pure, Reg, Span};
use crate::interface::{InputsError, Interface, Setup, entry_point};
use crate::machine::Quads;
use crate::scalar::Origin;
use crate::{Error, Program};

const MAX_REGISTERS: u32 = 1 << 24;
const MAX_WORKGROUP: u64 = 1 << 16;
const MISTYPED: &str = "operands of these types";

/// The error names the feature that is not supported.
type Decoded<T = ()> = Result<T, String>;

fn ensure(holds: bool, feature: &str) -> Decoded {
    if holds { Ok(()) } else { Err(feature.into()) }
}

/// An instruction, or the operation inside an `OpSpecConstantOp` or `OpExtInst`.
#[derive(Clone, Copy)]
struct Source<'a> {
    op: Op,
    id: Id,
    ty: Id,
    operands: &'a [Id],
}

impl<'a> Source<'a> {
    fn new(module: &'a Module, inst: Inst) -> Source<'a> {
        let op = module.op(inst);
        let id = module.result(inst);
        let ty = module.result_type(inst);
        Source { op, id, ty, operands: Id::slice(module.operands(inst)) }
    }

    /// [`Id::NONE`] if the instruction is shorter.
    fn operand(&self, index: usize) -> Id {
        self.operands.get(index).copied().unwrap_or_default()
    }

    fn skip(self, count: usize) -> Source<'a> {
        Source { operands: self.operands.get(count..).unwrap_or_default(), ..self }
    }

    fn unsupported<T>(&self) -> Decoded<T> {
        Err(format!("Op{:?}", self.op))
    }
}

struct Decoder<'a> {
    module: &'a Module,
    setup: &'a Setup,
    program: Program,
    /// The instruction being decoded.
    site: Origin,
    /// Why each unusable constant or variable is so.
    obstacles: FxHashMap<Id, String>,
    /// The layout behind each pointer into a matrix of a buffer.
    matrix_layouts: FxHashMap<Id, Layout>,
    /// By struct. One may have hundreds of members, each with an access chain.
    member_layouts: RefCell<FxHashMap<Id, Vec<spirv_ir::MemberLayout>>>,
    /// The length of each array of buffers, and of each runtime array of images or samplers.
    descriptor_arrays: FxHashMap<Id, u32>,
    leaves: FxHashMap<(Id, Layout), Arc<[Leaf]>>,
    /// Whether anything in the module is decorated `RelaxedPrecision`.
    has_relaxed: bool,
    /// The pointers into relaxed variables and members.
    relaxed_pointers: FxHashSet<Id>,
    /// The narrowed operands of the instruction being decoded.
    relaxed_operands: FxHashMap<Id, Span>,
    /// Whether that instruction is relaxed.
    is_site_relaxed: bool,
}

pub(crate) fn decode(module: &Module, setup: &Setup) -> Result<Program, Error> {
    let entry = entry_point(module, setup.entry_point.as_deref())
        .map_err(|error| Error::Setup(error.to_string()))?;
    let unsupported = |feature: String| Error::unsupported(feature, module, Origin::of(entry.inst));
    check_stage(module, &entry).map_err(unsupported)?;
    let first_block = module.entry_block(entry.function);
    let first_block = first_block.ok_or_else(|| unsupported("a function without a body".into()))?;
    let interface = Interface::new(module, setup).map_err(|error| match error {
        InputsError::Unsupported(feature) => unsupported(feature),
        other => Error::Setup(other.to_string()),
    })?;
    let size = interface.local_size;
    let invocations = size.iter().fold(1_u64, |all, &side| all.saturating_mul(side.into()));
    if !(1..=MAX_WORKGROUP).contains(&invocations) {
        return Err(unsupported(format!("a workgroup of size {size:?}")));
    }
    let program = Program {
        module: module.clone(),
        entry_point: setup.entry_point.clone(),
        specializations: setup.specializations.clone(),
        interface,
        main: module.function_id(entry.function),
        first_block: first_block.index() as u32,
        sizes: Sizes::new(module),
        spans: vec![None; module.inst_count()],
        prologue: Vec::new(),
        code: Vec::new(),
        blocks: vec![BlockCode::default(); module.block_count()],
        globals: Vec::new(),
        variables: Span::default(),
        register_count: 0,
        objects: vec![Object { variable: Id::NONE, backing: Backing::Null, is_element: false }],
        cell_size: layout::cell_size(module),
        inputs: Default::default(),
        outputs: Default::default(),
        uses_subgroups: false,
        uses_derivatives: false,
        uses_relaxed_precision: false,
        uses_quads: false,
        uses_addresses: module.has_capability(Capability::PhysicalStorageBufferAddresses),
        quads: quads(module, &entry, size).map_err(unsupported)?,
    };
    let mut decoder = Decoder {
        module,
        setup,
        program,
        site: Origin::DEFINED,
        obstacles: FxHashMap::default(),
        matrix_layouts: FxHashMap::default(),
        member_layouts: RefCell::default(),
        descriptor_arrays: FxHashMap::default(),
        leaves: FxHashMap::default(),
        has_relaxed: has_relaxed(module),
        relaxed_pointers: FxHashSet::default(),
        relaxed_operands: FxHashMap::default(),
        is_site_relaxed: false,
    };
    decoder.globals(entry.interface)?;
    decoder.functions(entry.function);
    Ok(decoder.program)
}

fn has_relaxed(module: &Module) -> bool {
    module.section(Section::Annotations).any(|inst| {
        let kind = module.operand(inst, if module.op(inst) == Op::MemberDecorate { 2 } else { 1 });
        matches!(module.op(inst), Op::Decorate | Op::MemberDecorate)
            && kind.0 == Decoration::RelaxedPrecision as u32
    })
}

fn quads(module: &Module, entry: &EntryPoint<'_>, [x, y, z]: [u32; 3]) -> Decoded<Option<Quads>> {
    let has = |wanted: ExecutionMode| {
        module.execution_modes(entry.function).any(|(mode, _)| mode == wanted)
    };
    let misfit = "a workgroup that does not divide into quads";
    if has(ExecutionMode::DerivativeGroupQuadsKHR) {
        ensure(x % 2 == 0 && y % 2 == 0, misfit).map(|()| Some(Quads::Square))
    } else if has(ExecutionMode::DerivativeGroupLinearKHR) {
        ensure(x * y * z % 4 == 0, misfit).map(|()| Some(Quads::Linear))
    } else {
        Ok(None)
    }
}

fn check_stage(module: &Module, entry: &EntryPoint<'_>) -> Decoded {
    use ExecutionMode::*;
    use ExecutionModel::{Fragment, GLCompute, Vertex};
    if !matches!(entry.model, GLCompute | Fragment | Vertex) {
        return Err(format!("the {:?} stage", entry.model));
    }
    ensure(module.has_capability(Capability::Shader), "modules without the Shader capability")?;
    ensure(module.parameters(entry.function).next().is_none(), "an entry point with parameters")?;
    module.execution_modes(entry.function).try_for_each(|(mode, _)| match mode {
        LocalSize
        | LocalSizeId
        | OriginUpperLeft
        | EarlyFragmentTests
        | PostDepthCoverage
        | DepthReplacing
        | DepthGreater
        | DepthLess
        | DepthUnchanged
        | StencilRefReplacingEXT
        | Xfb
        | DenormPreserve
        | SignedZeroInfNanPreserve
        | RoundingModeRTE
        | SubgroupUniformControlFlowKHR
        | MaximallyReconvergesKHR
        | RequireFullQuadsKHR
        | DerivativeGroupQuadsKHR
        | DerivativeGroupLinearKHR
        | QuadDerivativesKHR => Ok(()),
        _ => Err(format!("the execution mode {mode:?}")),
    })
}

impl Decoder<'_> {
    fn allocate(&mut self, len: u32) -> Decoded<Span> {
        let start = self.program.register_count;
        if len > MAX_REGISTERS - start {
            return Err(format!("shaders with more than {MAX_REGISTERS} scalars"));
        }
        self.program.register_count += len;
        Ok(Span { start, len })
    }

    fn size(&self, ty: Id) -> Decoded<u32> {
        let sizes = &self.program.sizes;
        sizes.of(self.module, ty).ok_or_else(|| sizes.obstacle(self.module, ty))
    }

    fn count(&self, ty: Id) -> u32 {
        self.program.sizes.count(self.module, ty)
    }

    /// Gives registers to the result of an instruction.
    fn define(&mut self, inst: Inst) -> Decoded<Span> {
        let span = self.allocate(self.size(self.module.result_type(inst))?)?;
        self.program.spans[inst.index()] = Some(span);
        Ok(span)
    }

    /// Records that an id cannot be used, and why.
    fn disown(&mut self, inst: Inst, obstacle: String) {
        self.program.spans[inst.index()] = None;
        self.obstacles.insert(self.module.result(inst), obstacle);
    }

    fn value(&self, id: Id) -> Decoded<Span> {
        let obstacle = || self.obstacles.get(&id).map_or(MISTYPED, String::as_str).into();
        self.relaxed_operands.get(&id).copied().or(self.program.span(id)).ok_or_else(obstacle)
    }

    fn type_of(&self, id: Id) -> Id {
        self.module.type_of(id).unwrap_or_default()
    }

    /// A value that must be a scalar or vector.
    fn numeric(&self, id: Id) -> Decoded<(Span, Numeric)> {
        Ok((self.value(id)?, self.module.value_numeric(id).ok_or(MISTYPED)?))
    }

    /// A value that must be one scalar of this kind.
    fn scalar(&self, id: Id, kind: NumericKind) -> Decoded<Reg> {
        let (span, ty) = self.numeric(id)?;
        ensure(ty.kind == kind && span.len == 1, MISTYPED).map(|()| span.start)
    }

    /// The value of an integer constant, specialized.
    fn constant(&self, id: Id) -> Decoded<u32> {
        let reg = self.scalar(id, NumericKind::Int)?;
        let scalar = self.program.globals.get(reg as usize).filter(|_| self.module.is_constant(id));
        let bits = scalar.and_then(|scalar| scalar.bits()?.try_into().ok());
        bits.ok_or_else(|| "an operand that is not a 32-bit constant".into())
    }

    fn emit(&mut self, code: Code, value: Span) {
        self.program.code.push(Instr {
            code,
            value,
            site: self.site,
            is_relaxed: self.is_site_relaxed,
            result: Id::NONE,
        });
    }

    fn emit_pure(&mut self, pure: Pure, value: Span) {
        self.emit(Code::Pure(pure), value);
    }

    /// Marks the point at which an id has its value.
    fn complete(&mut self, id: Id) {
        let site = self.site;
        let last = self.program.code.last_mut();
        // An invocation comes back from a call or a wait at the next instruction.
        let goes_on = |code: &Code| !matches!(code, Code::Call(..) | Code::Collective(_));
        match last.filter(|last| last.site == site && goes_on(&last.code)) {
            Some(last) => last.result = id,
            None => {
                let code = Code::Pure(Pure::Nop);
                let value = Span::default();
                self.program.code.push(Instr { code, value, site, is_relaxed: false, result: id });
            }
        }
    }
}
