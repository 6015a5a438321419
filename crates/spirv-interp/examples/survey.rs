//! Runs modules on generated inputs, and prints how each run ends and how long it took.
//!
//! `cargo run -p spirv-interp --example survey -- [--stability] [INPUTS.toml] MODULE.spv...`

use std::error::Error;
use std::time::Instant;

use spirv_interp::interface::{Inputs, Tolerance};
use spirv_interp::{Limits, Program};
use spirv_ir::Module;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut inputs, mut judges_stability) = (Inputs::default(), false);
    for argument in std::env::args().skip(1) {
        if argument == "--stability" {
            judges_stability = true;
        } else if argument.ends_with(".toml") {
            inputs = Inputs::parse(&std::fs::read_to_string(&argument)?)?;
        } else {
            match survey(&argument, &inputs, judges_stability) {
                Ok(outcome) => println!("{argument}\tran\t{outcome}"),
                Err(error) => println!("{argument}\tfailed\t{error}"),
            }
        }
    }
    Ok(())
}

fn survey(path: &str, inputs: &Inputs, judges_stability: bool) -> Result<String, Box<dyn Error>> {
    let module = Module::from_bytes(&std::fs::read(path)?)?;
    module.verify()?;
    let (setup, limits) = (inputs.resolve(&module)?, Limits::default());
    let start = Instant::now();
    let program = Program::new(&module, &setup)?;
    program.run(&setup, &limits)?;
    let mut outcome = format!("{:.2} ms", start.elapsed().as_secs_f64() * 1000.0);
    if judges_stability {
        let stability = program.stability(&setup, &limits, Tolerance::default())?;
        outcome += &format!("\t{}", stability.to_string().replace('\n', ";"));
    }
    Ok(outcome)
}
