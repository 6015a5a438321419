//! Which registers the stage's inputs and outputs stand in.

use spirv_ir::spirv::{BuiltIn, Decoration, Op, StorageClass};
use spirv_ir::{Id, NumericKind, Type};

use super::{Decoded, Decoder, MISTYPED, ensure};
use crate::Error;
use crate::code::{BuiltInPort, Pointer, Port, Ports, Span};
use crate::interface::StageVariable;
use crate::machine::{depends_on_subgroups, is_provided};
use crate::scalar::Origin;

impl Decoder<'_> {
    /// Connects a variable, if it is an input or an output. An input that cannot be connected is
    /// an error only when it is used.
    pub(super) fn ports(&mut self, variable: Id) -> Result<(), Error> {
        let module = self.module;
        let Some(inst) = module.def_with(variable, Op::Variable) else { return Ok(()) };
        self.site = Origin::of(inst);
        match module.value_pointer(variable) {
            Some((StorageClass::Input, pointee)) => match self.input_ports(variable, pointee) {
                Ok(ports) => append(&mut self.program.inputs, ports),
                Err(obstacle) => self.disown(inst, obstacle),
            },
            // The second source of dual-source blending reaches no attachment.
            Some((StorageClass::Output, pointee))
                if module.decoration(variable, Decoration::Index) != Some(&[1]) =>
            {
                let ports = self.connect(variable, pointee, &self.program.interface.outputs);
                let ports =
                    ports.map_err(|feature| Error::unsupported(feature, module, self.site))?;
                append(&mut self.program.outputs, ports);
            }
            _ => {}
        }
        Ok(())
    }

    fn input_ports(&mut self, variable: Id, pointee: Id) -> Decoded<Ports> {
        let per_vertex = self.module.has_decoration(variable, Decoration::PerVertexKHR);
        ensure(!per_vertex, "per-vertex inputs")?;
        let ports = self.connect(variable, pointee, &self.program.interface.inputs)?;
        for port in &ports.built_ins {
            let is_known =
                port.span.len <= 4 && is_provided(port.built_in, self.program.interface.stage);
            ensure(is_known, &format!("the built-in {:?}", port.built_in))?;
            self.program.uses_subgroups |= depends_on_subgroups(port.built_in);
        }
        Ok(ports)
    }

    fn connect(&self, variable: Id, pointee: Id, reflected: &[StageVariable]) -> Decoded<Ports> {
        let module = self.module;
        let pointer = self.program.globals[self.value(variable)?.start as usize];
        let storage =
            Span { start: Pointer::from_bits(pointer.bits).offset, len: self.size(pointee)? };
        let part = |path: &[u32]| -> Decoded<(Span, Id)> {
            let span = self.program.sizes.part(module, pointee, path).ok_or(MISTYPED)?;
            let ty = path.iter().try_fold(pointee, |ty, &index| module.indexed_type(ty, index));
            Ok((storage.part(span.start, span.len), ty.ok_or(MISTYPED)?))
        };
        let mut ports = Ports::default();
        for decorated in module.decorations(variable).chain(module.decorations(pointee)) {
            if let (Decoration::BuiltIn, &[built_in]) = (decorated.kind, decorated.operands) {
                let (span, ty) = part(decorated.member.as_slice())?;
                ports.built_ins.push(self.built_in(built_in, span, ty)?);
            }
        }
        let scalars =
            reflected.iter().filter(|found| found.id == variable).flat_map(|found| &found.scalars);
        for scalar in scalars {
            let (span, ty) = part(&scalar.path)?;
            let ty = module.numeric(ty).ok_or(MISTYPED)?;
            let is_flat = |&member: &u32| {
                module.member_decoration(pointee, member, Decoration::Flat).is_some()
            };
            let flat = ty.kind != NumericKind::Float
                || module.has_decoration(variable, Decoration::Flat)
                || scalar.path.first().is_some_and(is_flat);
            let place = scalar.clone();
            ports.located.push(Port { reg: span.start, place, ty, flat, variable: self.site });
        }
        Ok(ports)
    }

    fn built_in(&self, number: u32, span: Span, ty: Id) -> Decoded<BuiltInPort> {
        let built_in = BuiltIn::from_u32(number).ok_or("this built-in")?;
        let element = if let Type::Array(element, _) = self.module.ty(ty) { element } else { ty };
        let fits = self.module.numeric(element).is_some_and(|ty| matches!(ty.width, 1 | 32));
        ensure(fits, &format!("the built-in {built_in:?} with this type"))?;
        Ok(BuiltInPort { built_in, span, variable: self.site })
    }
}

fn append(all: &mut Ports, more: Ports) {
    all.located.extend(more.located);
    all.built_ins.extend(more.built_ins);
}
