//! A module as assembly for people to read.

use spirv_ir::{Module, Names};

/// Assembly that gives the module back, with names for ids where an assembler would number them as
/// the module does.
pub fn listing(module: &Module) -> String {
    if keeps_its_numbers(module) {
        return module.disassemble();
    }
    format!(
        "; SPIR-V\n; Version: {}\n{}",
        module.version(),
        module.disassemble_with(&Names::friendly(module))
    )
}

/// The options with which `spirv-as` makes the module from its [`listing`].
pub fn assembler_options(module: &Module) -> String {
    let numbers = if keeps_its_numbers(module) { " --preserve-numeric-ids" } else { "" };
    format!("--target-env spv{}{numbers}", module.version())
}

fn keeps_its_numbers(module: &Module) -> bool {
    module.renumbered().to_words() != module.to_words()
}
