//! Types, constants and global variables.

use spirv_ir::spirv::{Decoration, Op, StorageClass};
use spirv_ir::{Id, Inst, Type};

use super::{Decoded, Decoder, MISTYPED, Source, ensure};
use crate::code::{Backing, Code, Object, Pointer, Pure, Span};
use crate::interface::{Binding, Slot};
use crate::machine::compute;
use crate::scalar::{Origin, mask};
use crate::variation::Variation;
use crate::{Error, Scalar};

impl Decoder<'_> {
    /// Constants get the first registers and variables the next, so that one copy resets them.
    pub(super) fn globals(&mut self, listed: &[Id]) -> Result<(), Error> {
        let module = self.module;
        let is_variable = |&inst: &Inst| module.op(inst) == Op::Variable;
        // A struct may hold an address whose type is declared after it.
        for inst in module.globals().filter(|&inst| module.op(inst) == Op::TypePointer) {
            self.program.sizes.declare(module, inst, None);
        }
        for inst in module.globals().filter(|inst| !is_variable(inst)) {
            if module.op(inst).is_type() {
                let length = match module.ty(module.result(inst)) {
                    Type::Array(_, length) => Some(self.constant(length).unwrap_or(0)),
                    _ => None,
                };
                self.program.sizes.declare(module, inst, length);
            } else if module.type_of(module.result(inst)).is_some() {
                self.global(inst, Self::constant_value);
            }
        }
        let start = self.program.register_count;
        for inst in module.globals().filter(is_variable) {
            self.global(inst, Self::global_variable);
        }
        self.program.variables = Span { start, len: self.program.register_count - start };
        listed.iter().try_for_each(|&variable| self.ports(variable))
    }

    /// Decodes a global and runs its code at once, as later types may depend on its value.
    fn global(&mut self, inst: Inst, decode: fn(&mut Self, Source<'_>, Span) -> Decoded) {
        self.site = Origin::of(inst);
        let source = Source::new(self.module, inst);
        let mut decoded = self.define(inst).and_then(|span| decode(self, source, span));
        if source.op != Op::Variable {
            self.complete(source.id);
        }
        let program = &mut self.program;
        program.globals.resize(program.register_count as usize, Scalar::default());
        for instr in &program.code {
            if let Code::Pure(pure) = &instr.code
                && decoded.is_ok()
                && compute(pure, instr, &mut program.globals, &Variation::default()).is_err()
            {
                decoded = Err("a specialization constant whose value is undefined".into());
            }
        }
        match decoded {
            Ok(()) => program.prologue.append(&mut program.code),
            Err(obstacle) => {
                program.code.clear();
                self.disown(inst, obstacle);
            }
        }
    }

    fn constant_value(&mut self, source: Source<'_>, span: Span) -> Decoded {
        use Op::*;
        let literal = match source.op {
            ConstantTrue | SpecConstantTrue => 1,
            ConstantFalse | SpecConstantFalse | ConstantNull => 0,
            Constant | SpecConstant => {
                u64::from(source.operand(1).0) << 32 | u64::from(source.operand(0).0)
            }
            SpecConstantOp => {
                let op = Op::from_u32(source.operand(0).0).ok_or(MISTYPED)?;
                return self.computation(super::Source { op, ..source.skip(1) });
            }
            _ => return self.computation(source),
        };
        let spec_id = self.module.decoration(source.id, Decoration::SpecId);
        let given = spec_id.and_then(|id| self.setup.specializations.get(id.first()?));
        let bits = match (given, self.module.numeric(source.ty)) {
            (Some(&given), Some(ty)) if ty.width == 1 => (given != 0).into(),
            (_, Some(ty)) => given.unwrap_or(&literal) & mask(ty.width),
            _ => literal,
        };
        self.emit_pure(Pure::Fill(Scalar::new(bits)), span);
        Ok(())
    }

    fn global_variable(&mut self, source: Source<'_>, span: Span) -> Decoded {
        use StorageClass::*;
        let (class, pointee) = self.module.pointer(source.ty).ok_or(MISTYPED)?;
        let object = self.program.objects.len() as u32;
        match class {
            Private | Input | Output => return self.local_variable(source, span),
            UniformConstant => return self.handles(source, pointee, span),
            PushConstant => _ = self.add_object(source.id, Backing::PushConstants),
            Uniform | StorageBuffer => {
                let (element, slots) = self.descriptors(source.id, pointee)?;
                if element != pointee {
                    self.descriptor_arrays.insert(source.id, slots.len() as u32);
                }
                slots
                    .into_iter()
                    .for_each(|slot| _ = self.add_object(source.id, Backing::Buffer(slot)));
            }
            Workgroup => {
                ensure(!self.module.is_block_struct(pointee), "aliased workgroup memory")?;
                let first = match source.operand(1).non_zero() {
                    None => Scalar::undefined(self.site),
                    Some(value) if self.module.is_zero_constant(value) => Scalar::new(0),
                    Some(_) => return Err("workgroup memory with this initializer".into()),
                };
                self.add_object(source.id, Backing::Workgroup(self.size(pointee)?, first));
            }
            _ => return Err(format!("the storage class {class:?}")),
        }
        self.point(span, Pointer { object, offset: 0 });
        Ok(())
    }

    /// A variable that lives in registers, global or not.
    pub(super) fn local_variable(&mut self, source: Source<'_>, span: Span) -> Decoded {
        let (_, pointee) = self.module.pointer(source.ty).ok_or(MISTYPED)?;
        let storage = self.allocate(self.size(pointee)?)?;
        let initialize = match source.operand(1).non_zero() {
            Some(value) => Pure::Copy(self.value(value)?.start),
            None => Pure::Fill(Scalar::undefined(self.site)),
        };
        self.emit_pure(initialize, storage);
        let object = self.add_object(source.id, Backing::Registers);
        self.point(span, Pointer { object, offset: storage.start });
        Ok(())
    }

    /// Images and samplers are read from a variable in registers that holds their handles.
    fn handles(&mut self, source: Source<'_>, pointee: Id, span: Span) -> Decoded {
        let (element, slots) = self.descriptors(source.id, pointee)?;
        self.size(element)?;
        let (has_image, has_sampler) = match self.module.op_of(element) {
            Some(Op::TypeImage) => (true, false),
            Some(Op::TypeSampler) => (false, true),
            Some(Op::TypeSampledImage) => (true, true),
            _ => return Err("a uniform outside a block".into()),
        };
        let storage = self.allocate(slots.len() as u32)?;
        if let Type::RuntimeArray(_) = self.module.ty(pointee) {
            self.descriptor_arrays.insert(source.id, storage.len);
        }
        for (slot, index) in slots.into_iter().zip(0..) {
            let mut add = |wanted: bool, backing: Backing| {
                if wanted { u64::from(self.add_object(source.id, backing)) } else { 0 }
            };
            let bits = add(has_image, Backing::Image(slot))
                | add(has_sampler, Backing::Sampler(slot)) << 32;
            self.emit_pure(Pure::Fill(Scalar::new(bits)), storage.part(index, 1));
        }
        let object = self.add_object(source.id, Backing::Registers);
        self.point(span, Pointer { object, offset: storage.start });
        Ok(())
    }

    /// The type of each descriptor of a variable, and their slots.
    fn descriptors(&self, variable: Id, pointee: Id) -> Decoded<(Id, Vec<Slot>)> {
        let found = self.program.interface.bindings.iter().find(|binding| binding.id == variable);
        let &Binding { set, binding, count, is_array, .. } =
            found.ok_or("this kind of resource")?;
        let element = if is_array { self.module.indexed_type(pointee, 0) } else { Some(pointee) };
        ensure(self.count(pointee) <= count || !is_array, "a descriptor array of this length")?;
        let slots = (0..count).map(|element| Slot { set, binding, element });
        Ok((element.ok_or(MISTYPED)?, slots.collect()))
    }

    fn add_object(&mut self, variable: Id, backing: Backing) -> u32 {
        let is_array = self
            .program
            .interface
            .bindings
            .iter()
            .any(|binding| binding.id == variable && binding.is_array);
        let is_element = is_array && !matches!(backing, Backing::Registers);
        self.program.objects.push(Object { variable, backing, is_element });
        self.program.objects.len() as u32 - 1
    }

    fn point(&mut self, span: Span, pointer: Pointer) {
        self.emit_pure(Pure::Fill(Scalar::new(pointer.bits())), span);
    }
}
