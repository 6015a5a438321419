//! Loads a module, reports its loops, gives every function call a block of its own, and writes
//! the result: `cargo run -p spirv-ir --example split_blocks IN.spv OUT.spv`.

use spirv_ir::{Inst, Module};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [input, output] = paths.as_slice() else {
        return Err("usage: split_blocks IN.spv OUT.spv".into());
    };
    let mut module = Module::from_bytes(&std::fs::read(input)?)?;
    module.verify()?;

    for function in module.functions() {
        let id = module.function_id(function);
        let name = module.name(id).unwrap_or_else(|| id.to_string());
        let depth = module.blocks(function).map(|block| module.loop_depth(block)).max();
        println!("{name}: loops nest {} deep", depth.unwrap_or(0));
    }

    let calls: Vec<Inst> = module.functions().flat_map(|callee| module.calls_of(callee)).collect();
    for call in calls {
        // A loop header must keep its merge instruction.
        if module.block_of(call).is_some_and(|block| !module.is_loop_header(block)) {
            let label = module.take_id();
            module.split_block(call, label);
        }
    }

    module.verify()?;
    Ok(std::fs::write(output, module.to_bytes())?)
}
