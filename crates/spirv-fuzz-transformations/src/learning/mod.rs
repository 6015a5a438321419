//! Facts that come from running the original. They hold for one set of inputs, so a variant that rests
//! on them is equivalent on those alone.

mod assume_learned_facts;

use spirv_ir::Module;
use xxhash_rust::xxh3::Xxh3;

/// Of the instructions of a normalized module, without its header, lines and scopes. Stored facts
/// hold it, so it must not change between releases.
pub fn module_hash(ir: &Module) -> u64 {
    let mut hasher = Xxh3::new();
    for inst in ir.all_insts() {
        let start = [ir.opcode(inst).into(), ir.result_type(inst).0, ir.result(inst).0];
        start.iter().chain(ir.operands(inst)).for_each(|word| hasher.update(&word.to_le_bytes()));
    }
    hasher.digest()
}
