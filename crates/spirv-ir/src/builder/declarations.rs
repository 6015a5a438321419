//! Types, constants and variables.

use spirv::{Capability, Decoration, Op, StorageClass};

use super::{Builder, IdSource, Word, raw, words};
use crate::{Id, Position, Section, Type, Version, string_words};

impl<S: IdSource> Builder<'_, S> {
    /// Finds or adds a type or constant. One that is decorated may mean something else, and is
    /// passed over. Give [`Id::NONE`] as the type of a type.
    pub fn declare(&mut self, op: Op, ty: Id, operands: &[Word]) -> Id {
        let wanted = raw(operands);
        let mut equal = self.module.find_declarations(op, ty, &wanted);
        // SPIR-V allows no second declaration of a type that is neither aggregate nor pointer.
        let may_repeat = ty != Id::NONE
            || matches!(
                op,
                Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer
            );
        let is_plain = |id: Id| !may_repeat || !self.module.is_decorated(id);
        let is_free = |id: Id| ty == Id::NONE || self.ids.may_share(self.module, id);
        let found = equal.find(|&id| is_plain(id) && is_free(id));
        drop(equal);
        found.unwrap_or_else(|| {
            let result = self.ids.next_declaration_id(self.module);
            self.module.append_global(op, ty, result, &wanted);
            result
        })
    }

    /// Adds a declaration even if there is an equal one, as for a type that is to be decorated.
    pub fn declare_anew(&mut self, op: Op, ty: Id, operands: &[Word]) -> Id {
        let result = self.new_id();
        self.module.append_global(op, ty, result, &raw(operands));
        result
    }

    /// `OpTypeVoid`.
    pub fn void_type(&mut self) -> Id {
        self.declare(Op::TypeVoid, Id::NONE, &[])
    }

    /// `OpTypeBool`.
    pub fn bool_type(&mut self) -> Id {
        self.declare(Op::TypeBool, Id::NONE, &[])
    }

    /// `OpTypeInt`.
    pub fn int_type(&mut self, width: u32, signed: bool) -> Id {
        self.declare(Op::TypeInt, Id::NONE, &words(&[], &[width, signed.into()]))
    }

    /// `OpTypeFloat`.
    pub fn float_type(&mut self, width: u32) -> Id {
        self.declare(Op::TypeFloat, Id::NONE, &[Word::Literal(width)])
    }

    /// `OpTypeVector`, or the scalar itself for a count of 1.
    pub fn vector_type(&mut self, scalar: Id, count: u32) -> Id {
        if count == 1 {
            return scalar;
        }
        self.declare(Op::TypeVector, Id::NONE, &words(&[scalar], &[count]))
    }

    /// `OpTypeMatrix`.
    pub fn matrix_type(&mut self, column: Id, count: u32) -> Id {
        self.declare(Op::TypeMatrix, Id::NONE, &words(&[column], &[count]))
    }

    /// `OpTypeArray`, with no stride.
    pub fn array_type(&mut self, element: Id, length: u32) -> Id {
        let length = self.uint(length);
        self.declare(Op::TypeArray, Id::NONE, &words(&[element, length], &[]))
    }

    /// `OpTypeStruct`, with no offsets.
    pub fn struct_type(&mut self, members: &[Id]) -> Id {
        self.declare(Op::TypeStruct, Id::NONE, &words(members, &[]))
    }

    /// `OpTypePointer`.
    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.declare(Op::TypePointer, Id::NONE, &[Word::Literal(class as u32), pointee.into()])
    }

    /// `OpTypeFunction`.
    pub fn function_type(&mut self, returns: Id, parameters: &[Id]) -> Id {
        self.declare(Op::TypeFunction, Id::NONE, &words(&[&[returns], parameters].concat(), &[]))
    }

    /// The literal of a number of a scalar type. SPIR-V extends a narrow signed one to a word.
    pub fn literal(&self, ty: Id, bits: u64) -> Vec<Word> {
        let shape = self.module.numeric(ty).expect("only a number has a literal");
        let unused = 64 - shape.width.min(64);
        let extended = if shape.signed {
            ((bits << unused) as i64 >> unused) as u64
        } else {
            bits << unused >> unused
        };
        let all = [extended as u32, (extended >> 32) as u32];
        all[..if shape.width > 32 { 2 } else { 1 }].iter().copied().map(Word::Literal).collect()
    }

    /// The scalar constant with these bits. Every component of a vector gets them.
    pub fn constant(&mut self, ty: Id, bits: u64) -> Id {
        match self.module.ty(ty) {
            Type::Bool if bits == 0 => self.declare(Op::ConstantFalse, ty, &[]),
            Type::Bool => self.declare(Op::ConstantTrue, ty, &[]),
            Type::Vector(scalar, count) => {
                let component = self.constant(scalar, bits);
                self.composite_constant(ty, &vec![component; count as usize])
            }
            _ => self.declare(Op::Constant, ty, &self.literal(ty, bits)),
        }
    }

    /// A constant of the unsigned 32-bit type.
    pub fn uint(&mut self, value: u32) -> Id {
        let ty = self.int_type(32, false);
        self.constant(ty, value.into())
    }

    /// `OpConstantComposite`.
    pub fn composite_constant(&mut self, ty: Id, parts: &[Id]) -> Id {
        self.declare(Op::ConstantComposite, ty, &words(parts, &[]))
    }

    /// The constant whose scalars, in index order at every depth, have the bits that `scalars` gives.
    ///
    /// # Panics
    /// If `scalars` ends early, or the type holds anything but booleans and numbers.
    pub fn constant_of(&mut self, ty: Id, scalars: &mut dyn Iterator<Item = u64>) -> Id {
        if !self.module.is_composite_type(ty) {
            return self.constant(ty, scalars.next().expect("there are too few scalars"));
        }
        let types: Vec<Id> =
            (0..).map_while(|index| self.module.component_type(ty, index)).collect();
        let parts: Vec<Id> =
            types.into_iter().map(|part| self.constant_of(part, scalars)).collect();
        self.composite_constant(ty, &parts)
    }

    /// A plain zero for a scalar, and `OpConstantNull` for anything else.
    pub fn zero(&mut self, ty: Id) -> Id {
        match self.module.ty(ty) {
            Type::Bool | Type::Int { .. } | Type::Float { .. } => self.constant(ty, 0),
            _ => self.declare(Op::ConstantNull, ty, &[]),
        }
    }

    /// A new variable. One of the class `Function` goes to the start of the cursor's function. Any
    /// other is listed by every entry point, if the module's version wants that.
    pub fn variable(&mut self, class: StorageClass, pointee: Id, initializer: Option<Id>) -> Id {
        let ty = self.pointer_type(class, pointee);
        let mut operands = vec![Word::Literal(class as u32)];
        operands.extend(initializer.map(Word::Id));
        if class == StorageClass::Function {
            let function = self.module.function_of(self.block());
            let entry = self.module.entry_block(function).expect("it has the cursor's block");
            let result = self.new_id();
            self.module.insert(Position::Start(entry), Op::Variable, ty, result, &raw(&operands));
            return result;
        }
        let result = self.declare_anew(Op::Variable, ty, &operands);
        let is_listed = self.module.version() >= Version(1, 4)
            || matches!(class, StorageClass::Input | StorageClass::Output);
        if is_listed {
            for entry in self.module.section(Section::EntryPoints).collect::<Vec<_>>() {
                self.module.push_operands(entry, &[result.0]);
            }
        }
        result
    }

    /// Declares a capability, unless the module has it.
    pub fn require_capability(&mut self, capability: Capability) {
        if !self.module.has_capability(capability) {
            let at = Position::Section(Section::Capabilities);
            self.module.insert_statement(at, Op::Capability, &[capability as u32]);
        }
    }

    /// Declares an extension, unless the module has it or is of a version that includes it.
    pub fn require_extension(&mut self, name: &str, core_since: Version) {
        if self.module.version() < core_since && !self.module.has_extension(name) {
            let at = Position::Section(Section::Extensions);
            self.module.insert_statement(at, Op::Extension, &string_words(name));
        }
    }

    /// `OpDecorate`.
    pub fn decorate(&mut self, id: Id, kind: Decoration, literals: &[u32]) {
        self.annotate(Op::Decorate, &[&[id.0, kind as u32], literals].concat());
    }

    /// `OpMemberDecorate`.
    pub fn decorate_member(&mut self, ty: Id, member: u32, kind: Decoration, literals: &[u32]) {
        self.annotate(Op::MemberDecorate, &[&[ty.0, member, kind as u32], literals].concat());
    }

    fn annotate(&mut self, op: Op, operands: &[u32]) {
        self.module.insert_statement(Position::Section(Section::Annotations), op, operands);
    }

    /// Finds or adds the import of a set of extended instructions.
    pub fn import(&mut self, name: &str) -> Id {
        let wanted = string_words(name);
        let module = &*self.module;
        let found =
            module.section(Section::Imports).find(|&inst| module.operands(inst) == &wanted[..]);
        if let Some(import) = found {
            return module.result(import);
        }
        let result = self.ids.next_declaration_id(self.module);
        let at = Position::Section(Section::Imports);
        self.module.insert(at, Op::ExtInstImport, Id::NONE, result, &wanted);
        result
    }
}
