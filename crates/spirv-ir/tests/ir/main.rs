//! Tests of the crate as its users see it.

mod analyses;
mod binary;
mod building;
mod editing;
mod markers;
mod text;
mod verifier;

use std::path::{Path, PathBuf};

use spirv_ir::{
    AssembleError, CallGraph, Id, Malformed, Module, Names, ReadError, VerifyError, Version,
};

/// Every fixture module, with its bytes.
fn fixtures() -> Vec<(PathBuf, Vec<u8>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let entries = ["shaders", "modern"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "spv"));
    paths.sort();
    assert!(paths.len() > 60);
    paths.into_iter().map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

/// A shader with common declarations, then `globals`, then `body` as the body of `%main`.
fn shader(globals: &str, body: &str) -> (Module, Names) {
    let text = format!(
        "OpCapability Shader
         OpMemoryModel Logical GLSL450
         OpEntryPoint GLCompute %main \"main\"
         OpExecutionMode %main LocalSize 1 1 1
         %file = OpString \"file\"
         %void = OpTypeVoid
         %fn = OpTypeFunction %void
         %bool = OpTypeBool
         %int = OpTypeInt 32 1
         %float = OpTypeFloat 32
         %v2int = OpTypeVector %int 2
         %p_int = OpTypePointer Function %int
         %true = OpConstantTrue %bool
         %one = OpConstant %int 1
         %half = OpConstant %float 0.5
         {globals}
         %main = OpFunction %void None %fn
         %entry = OpLabel
         {body}
         OpFunctionEnd"
    );
    Module::assemble_with(&text, Version(1, 3)).unwrap()
}

fn id(names: &Names, name: &str) -> Id {
    names.id(name).unwrap()
}

/// Modules and errors can cross threads.
const _: () = {
    const fn shareable<T: Send + Sync + Clone + std::fmt::Debug>() {}
    shareable::<(Module, Names, CallGraph)>();
    shareable::<(ReadError, AssembleError, VerifyError, Malformed)>();
};
