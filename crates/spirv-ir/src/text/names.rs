//! Names for ids in assembly.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::numbers::NumberType;
use crate::{Id, Inst, Module, Type};

/// A name for each of some ids, without the `%`. No two share one.
#[derive(Clone, Debug, Default)]
pub struct Names {
    by_id: FxHashMap<Id, String>,
    by_name: FxHashMap<String, Id>,
}

/// The name of a nested type spells out its parts, which could go on for very long.
const LONGEST_NAME: usize = 60;

impl Names {
    /// Readable names, from `OpName`s and from what types and constants are.
    pub fn friendly(module: &Module) -> Names {
        let mut names = Names::default();
        names.extend(module);
        names
    }

    /// Gives readable names to the ids of `module` that have none yet. A module and an edited
    /// copy can so share names, which keeps their difference small.
    pub fn extend(&mut self, module: &Module) {
        for inst in module.all_insts() {
            let id = module.result(inst);
            if id != Id::NONE && !self.by_id.contains_key(&id) {
                let name = module.name(id).or_else(|| self.describe(module, inst));
                self.add_readable(id, &name.unwrap_or_default());
            }
        }
    }

    /// The name of an id.
    pub fn name(&self, id: Id) -> Option<&str> {
        self.by_id.get(&id).map(String::as_str)
    }

    /// The id with a name.
    pub fn id(&self, name: &str) -> Option<Id> {
        self.by_name.get(name).copied()
    }

    pub(super) fn add(&mut self, id: Id, name: String) {
        self.by_name.insert(name.clone(), id);
        self.by_id.insert(id, name);
    }

    pub(super) fn spell(&self, id: Id) -> String {
        self.name(id).map_or_else(|| id.0.to_string(), str::to_owned)
    }

    fn add_readable(&mut self, id: Id, text: &str) {
        let safe = text
            .chars()
            .take(LONGEST_NAME)
            .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
        let mut name: String = safe.collect();
        // A number would read as another id.
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            return;
        }
        while self.by_name.contains_key(&name) {
            name = format!("{name}_{}", id.0);
        }
        self.add(id, name);
    }

    fn describe(&self, module: &Module, inst: Inst) -> Option<String> {
        let sized = |base: &str, width: u32| {
            if width == 32 { base.to_owned() } else { format!("{base}{width}") }
        };
        Some(match (module.op(inst), module.ty(module.result(inst))) {
            (_, Type::Void) => "void".to_owned(),
            (_, Type::Bool) => "bool".to_owned(),
            (_, Type::Int { width, signed }) => sized(if signed { "int" } else { "uint" }, width),
            (_, Type::Float { width, .. }) => sized("float", width),
            (_, Type::Vector(component, count)) => format!("v{count}{}", self.spell(component)),
            (_, Type::Matrix(column, count)) => format!("mat{count}{}", self.spell(column)),
            (_, Type::Array(element, length)) => {
                format!("_arr_{}_{}", self.spell(element), self.spell(length))
            }
            (_, Type::RuntimeArray(element)) => format!("_runtimearr_{}", self.spell(element)),
            (_, Type::Pointer(class, pointee)) => format!("_ptr_{class:?}_{}", self.spell(pointee)),
            (Op::ConstantTrue, _) => "true".to_owned(),
            (Op::ConstantFalse, _) => "false".to_owned(),
            (Op::Constant, _) => {
                let ty = module.def(module.result_type(inst))?;
                let value = NumberType::declared_by(module.op(ty), module.operands(ty))?
                    .format(module.operands(inst))?;
                format!("{}_{}", self.spell(module.result(ty)), value.replace('-', "n"))
            }
            _ => return None,
        })
    }
}
