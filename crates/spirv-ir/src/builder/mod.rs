//! Writes new code at a cursor, and works out the types and declarations that it needs.

mod control;
mod debug;
mod declarations;
mod promote;
mod values;

use smallvec::SmallVec;
use spirv::Op;

pub use self::debug::{DebugOp, DebugUnit};
use crate::{Block, Id, Inst, Module, Position, Section};

/// One operand word. Ids and literals are different types, so neither can pass for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// An id.
    Id(Id),
    /// A number, an enumerant or a mask.
    Literal(u32),
}

impl From<Id> for Word {
    fn from(id: Id) -> Word {
        Word::Id(id)
    }
}

impl Word {
    /// The word as the binary has it.
    pub fn raw(self) -> u32 {
        match self {
            Word::Id(id) => id.0,
            Word::Literal(word) => word,
        }
    }
}

/// Where the ids of new instructions come from.
pub trait IdSource {
    /// An id that the module does not define.
    fn next_id(&mut self, module: &mut Module) -> Id;

    /// The same for a type, a constant or an import, which is added only where it is missing.
    fn next_declaration_id(&mut self, module: &mut Module) -> Id {
        self.next_id(module)
    }

    /// Whether new code may use a constant that is there already.
    fn may_share(&self, _module: &Module, _constant: Id) -> bool {
        true
    }
}

/// The ids from the module's bound on.
#[derive(Clone, Copy, Debug, Default)]
pub struct NewIds;

impl IdSource for NewIds {
    fn next_id(&mut self, module: &mut Module) -> Id {
        module.take_id()
    }
}

/// A closure can hand out ids that were settled beforehand.
impl<F: FnMut() -> Id> IdSource for F {
    fn next_id(&mut self, _: &mut Module) -> Id {
        self()
    }
}

/// A cursor in a module. Instructions go in at the cursor, in the order of the calls. Types and
/// constants are declared when they are first needed, and are found again after that.
///
/// Like every edit, it does not check that the module stays valid, and it declares no capability.
/// A method that infers a type panics if its operands are of a kind that has none to give.
///
/// ```
/// use spirv_ir::{Builder, Module, spirv::Op};
///
/// let mut module = Module::assemble("OpCapability Shader OpCapability Linkage
///                                    OpMemoryModel Logical GLSL450")?;
/// let mut builder = Builder::new(&mut module);
/// let int = builder.int_type(32, true);
/// let (_, parameters) = builder.function(int, &[int]);
/// let zero = builder.zero(int);
/// let is_negative = builder.binary(Op::SLessThan, parameters[0], zero);
/// let absolute = builder.choose(
///     is_negative,
///     |builder| vec![builder.unary(Op::SNegate, parameters[0])],
///     |_| vec![parameters[0]],
/// );
/// builder.statement(Op::ReturnValue, &[absolute[0].into()]);
/// module.verify()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Builder<'a, S = NewIds> {
    module: &'a mut Module,
    ids: S,
    cursor: Position,
}

impl<S> std::fmt::Debug for Builder<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Builder").field("cursor", &self.cursor).finish_non_exhaustive()
    }
}

impl<'a> Builder<'a> {
    /// A builder at the end of the globals, which takes new ids.
    pub fn new(module: &'a mut Module) -> Builder<'a> {
        Builder::with_ids(module, NewIds)
    }
}

impl<'a, S: IdSource> Builder<'a, S> {
    /// A builder at the end of the globals, which takes its ids from `ids`.
    pub fn with_ids(module: &'a mut Module, ids: S) -> Builder<'a, S> {
        Builder { module, ids, cursor: Position::Section(Section::Globals) }
    }

    /// The module so far.
    pub fn module(&self) -> &Module {
        self.module
    }

    /// The module, for edits that the builder does not have.
    pub fn module_mut(&mut self) -> &mut Module {
        self.module
    }

    /// Moves the cursor in front of an instruction.
    pub fn go_before(&mut self, inst: Inst) -> &mut Self {
        self.cursor = Position::Before(inst);
        self
    }

    /// Moves the cursor to the end of a block that has no terminator yet.
    pub fn go_to_end(&mut self, block: Block) -> &mut Self {
        self.cursor = Position::End(block);
        self
    }

    /// The block that the cursor is in.
    ///
    /// # Panics
    /// If it is in none. So does every method that builds control flow.
    pub fn block(&self) -> Block {
        let block = match self.cursor {
            Position::Before(inst) => self.module.block_of(inst),
            Position::End(block) => Some(block),
            _ => None,
        };
        block.expect("the cursor is in no block")
    }

    /// An id from the builder's source.
    pub fn new_id(&mut self) -> Id {
        self.ids.next_id(self.module)
    }

    /// Adds any instruction that has a type and a result, and gives the result.
    pub fn value(&mut self, op: Op, ty: Id, operands: &[Word]) -> Id {
        let result = self.new_id();
        self.module.insert(self.cursor, op, ty, result, &raw(operands));
        result
    }

    /// Adds any instruction that has no result.
    pub fn statement(&mut self, op: Op, operands: &[Word]) -> Inst {
        self.module.insert_statement(self.cursor, op, &raw(operands))
    }

    /// [`Self::value`] for operands that are all ids.
    pub fn apply(&mut self, op: Op, ty: Id, operands: &[Id]) -> Id {
        self.value(op, ty, &words(operands, &[]))
    }

    fn type_of(&self, value: Id) -> Id {
        self.module.type_of(value).expect("an operand is no value")
    }
}

fn raw(operands: &[Word]) -> SmallVec<[u32; 8]> {
    operands.iter().map(|word| word.raw()).collect()
}

/// Some ids, and then some literals.
fn words(ids: &[Id], literals: &[u32]) -> SmallVec<[Word; 8]> {
    ids.iter().copied().map(Word::Id).chain(literals.iter().copied().map(Word::Literal)).collect()
}
