//! The difference between two modules, as assembly.

use similar::{Algorithm, TextDiff};
use spirv_ir::{Module, Names};

/// A unified diff with readable names, without a file header. It is empty if nothing differs.
pub fn assembly_diff(before: &Module, after: &Module) -> String {
    let mut names = Names::friendly(before);
    names.extend(after);
    let [before, after] = [before, after].map(|module| module.disassemble_with(&names));
    // Most lines of assembly are unique, which is where this algorithm is fast and reads best.
    TextDiff::configure()
        .algorithm(Algorithm::Patience)
        .diff_lines(&before, &after)
        .unified_diff()
        .to_string()
}
