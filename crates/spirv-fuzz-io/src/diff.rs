//! The difference between two modules, as assembly.

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use spirv_ir::{Module, Names};

/// A unified diff with readable names, without a file header. It is empty if nothing differs.
pub fn assembly_diff(before: &Module, after: &Module) -> String {
    let mut names = Names::friendly(before);
    names.extend(after);
    let [before, after] = [before, after].map(|module| module.disassemble_with(&names));
    // Most lines of assembly are unique, which is where this algorithm is fast and reads best.
    let lines = InternedInput::new(before.as_str(), after.as_str());
    let diff = Diff::compute(Algorithm::Histogram, &lines);
    diff.unified_diff(&BasicLineDiffPrinter(&lines.interner), UnifiedDiffConfig::default(), &lines)
        .to_string()
}
