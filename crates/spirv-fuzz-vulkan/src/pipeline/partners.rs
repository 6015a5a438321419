//! The other stages that a pipeline needs. They feed every input of the tested shader, and use every
//! output.

use spirv_ir::spirv::{BuiltIn, Decoration, ExecutionMode as Mode, Op, StorageClass};
use spirv_ir::{Id, Module, Word};

use super::graphics::patch_size;
use super::numbers::to_float;
use super::writer::{Vertex, Writer, write};
use crate::outcome::Stop;
use crate::shader::{Port, Shader, Stage};

/// A generated shader. Its entry point is `main`.
pub(crate) struct Partner {
    pub stage: Stage,
    pub module: Module,
}

/// Writes the body of a partner, for the ports of the tested shader that it is connected to.
type Body = fn(&mut Writer<'_>, &[Port]) -> Result<(), Stop>;

pub(super) fn partners(tested: &Shader<'_>) -> Result<Vec<Partner>, Stop> {
    use Stage::*;
    let Shader { inputs, outputs, .. } = tested;
    let has_payload = tested.variables_in(StorageClass::TaskPayloadWorkgroupEXT).next().is_some();
    let wanted: &[(Stage, &[Port])] = match tested.stage {
        GLCompute | RayGenerationKHR => &[],
        MeshEXT if has_payload => &[(TaskEXT, &[]), (Fragment, outputs)],
        Vertex | MeshEXT => &[(Fragment, outputs)],
        TessellationControl => {
            &[(Vertex, inputs), (TessellationEvaluation, outputs), (Fragment, &[])]
        }
        TessellationEvaluation => {
            &[(Vertex, &[]), (TessellationControl, inputs), (Fragment, outputs)]
        }
        Geometry => &[(Vertex, inputs), (Fragment, outputs)],
        Fragment if inputs.iter().any(|input| input.is_per_primitive) => &[(MeshEXT, inputs)],
        Fragment => &[(Vertex, inputs)],
        TaskEXT => &[(MeshEXT, &[]), (Fragment, &[])],
        _ => &[(RayGenerationKHR, &[])],
    };
    wanted.iter().map(|&(stage, ports)| partner(tested, stage, ports)).collect()
}

pub(crate) fn partner(tested: &Shader<'_>, stage: Stage, ports: &[Port]) -> Result<Partner, Stop> {
    let body: Body = match stage {
        Stage::Vertex => vertex,
        Stage::TessellationControl => control,
        Stage::TessellationEvaluation => evaluation,
        Stage::Fragment => fragment,
        Stage::TaskEXT => task,
        Stage::MeshEXT => mesh,
        _ => ray_generation,
    };
    Ok(Partner { stage, module: write(tested, stage, |writer| body(writer, ports))? })
}

fn vertex(writer: &mut Writer<'_>, ports: &[Port]) -> Result<(), Stop> {
    let seed = writer.load_built_in(BuiltIn::VertexIndex, 1);
    writer.feed(ports, None, seed)
}

fn fragment(writer: &mut Writer<'_>, ports: &[Port]) -> Result<(), Stop> {
    writer.mode(Mode::OriginUpperLeft, &[]);
    let float = writer.code.float_type(32);
    let zero = writer.code.zero(float);
    let sum = writer.consume(ports, None, zero)?;
    let colour = writer.splat(sum, 4);
    let ty = writer.code.vector_type(float, 4);
    let output = writer.code.variable(StorageClass::Output, ty, None);
    writer.code.decorate(output, Decoration::Location, &[0]);
    writer.code.store(output, colour);
    Ok(())
}

/// Either stage of tessellation may have these modes. The partner adds what the other lacks.
fn complete_tessellation_modes(writer: &mut Writer<'_>) {
    let groups: [&[Mode]; 3] = [
        &[Mode::Triangles, Mode::Quads, Mode::Isolines],
        &[Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd],
        &[Mode::VertexOrderCw, Mode::VertexOrderCcw],
    ];
    for group in groups {
        let given = group.iter().find(|&&mode| writer.tested.entry.mode(mode).is_some());
        writer.mode(*given.unwrap_or(&group[0]), &[]);
    }
    writer.mode(Mode::OutputVertices, &[output_patch_size(writer.tested)]);
}

fn output_patch_size(tested: &Shader<'_>) -> u32 {
    let given = tested.entry.mode(Mode::OutputVertices).and_then(<[u32]>::first);
    given.copied().unwrap_or(patch_size(tested))
}

fn control(writer: &mut Writer<'_>, ports: &[Port]) -> Result<(), Stop> {
    complete_tessellation_modes(writer);
    let index = writer.load_built_in(BuiltIn::InvocationId, 1);
    let patch = writer.load_built_in(BuiltIn::PrimitiveId, 1);
    let seed = writer.code.binary(Op::IAdd, patch, index);
    let level = to_float(&mut writer.code, patch);
    for (built_in, count) in [(BuiltIn::TessLevelOuter, 4), (BuiltIn::TessLevelInner, 2)] {
        let float = writer.code.float_type(32);
        let ty = writer.code.array_type(float, count);
        let variable = writer.built_in(StorageClass::Output, built_in, ty);
        writer.code.decorate(variable, Decoration::Patch, &[]);
        let levels = writer.code.apply(Op::CompositeConstruct, ty, &vec![level; count as usize]);
        writer.code.store(variable, levels);
    }
    writer.feed(ports, Some(Vertex { count: output_patch_size(writer.tested), index }), seed)
}

fn evaluation(writer: &mut Writer<'_>, ports: &[Port]) -> Result<(), Stop> {
    complete_tessellation_modes(writer);
    let first =
        Some(Vertex { count: output_patch_size(writer.tested), index: writer.code.uint(0) });
    let position = writer.position(StorageClass::Input, first);
    let position = writer.code.load(position);
    let length = writer.code.binary(Op::Dot, position, position);
    let sum = writer.consume(ports, first, length)?;
    writer.write_position(sum, None);
    Ok(())
}

/// A variable like the one through which the tested shader talks to its partner, if it has one.
fn payload(
    writer: &mut Writer<'_>,
    theirs: StorageClass,
    ours: StorageClass,
) -> Result<Option<Id>, Stop> {
    let Some((_, ty)) = writer.tested.variables_in(theirs).next() else { return Ok(None) };
    let ty = writer.copy_type(ty)?;
    Ok(Some(writer.code.variable(ours, ty, None)))
}

fn task(writer: &mut Writer<'_>, _: &[Port]) -> Result<(), Stop> {
    use StorageClass::TaskPayloadWorkgroupEXT as Payload;
    writer.mode(Mode::LocalSize, &[1, 1, 1]);
    let mut operands = vec![Word::Id(writer.code.uint(1)); 3];
    operands.extend(payload(writer, Payload, Payload)?.map(Word::Id));
    writer.code.statement(Op::EmitMeshTasksEXT, &operands);
    Ok(())
}

/// Each of three invocations writes a vertex and a triangle.
fn mesh(writer: &mut Writer<'_>, ports: &[Port]) -> Result<(), Stop> {
    const COUNT: u32 = 3;
    writer.mode(Mode::LocalSize, &[COUNT, 1, 1]);
    writer.mode(Mode::OutputVertices, &[COUNT]);
    writer.mode(Mode::OutputPrimitivesEXT, &[COUNT]);
    writer.mode(Mode::OutputTrianglesEXT, &[]);
    let count = writer.code.uint(COUNT);
    writer.code.statement(Op::SetMeshOutputsEXT, &[count.into(); 2]);
    let index = writer.load_built_in(BuiltIn::LocalInvocationIndex, 1);

    let uint = writer.code.int_type(32, false);
    let triangle = writer.code.vector_type(uint, 3);
    let ty = writer.code.array_type(triangle, COUNT);
    let triangles = writer.built_in(StorageClass::Output, BuiltIn::PrimitiveTriangleIndicesEXT, ty);
    let place = writer.code.access_chain(triangles, &[index]);
    let corners = writer.code.constant_of(triangle, &mut (0..3));
    writer.code.store(place, corners);
    writer.feed(ports, Some(Vertex { count: COUNT, index }), index)
}

/// It calls the tested shader, as a driver may leave out one that nothing can reach. The address of
/// the scene is made up, so that it needs no descriptor.
fn ray_generation(writer: &mut Writer<'_>, _: &[Port]) -> Result<(), Stop> {
    use StorageClass::*;
    let is_callable = writer.tested.stage == Stage::CallableKHR;
    let (theirs, ours) = if is_callable {
        (IncomingCallableDataKHR, CallableDataKHR)
    } else {
        (IncomingRayPayloadKHR, RayPayloadKHR)
    };
    let float = writer.code.float_type(32);
    let payload =
        payload(writer, theirs, ours)?.unwrap_or_else(|| writer.code.variable(ours, float, None));
    let launch = writer.load_built_in(BuiltIn::LaunchIdKHR, 3);
    let number = writer.code.extract(launch, &[2]);
    if is_callable {
        writer.code.statement(Op::ExecuteCallableKHR, &[number.into(), payload.into()]);
        return Ok(());
    }
    let address = writer.code.shuffle(launch, launch, &[0, 1]);
    let ty = writer.code.declare(Op::TypeAccelerationStructureKHR, Id::NONE, &[]);
    let scene = writer.code.apply(Op::ConvertUToAccelerationStructureKHR, ty, &[address]);
    let distance = to_float(&mut writer.code, number);
    let vector = writer.splat(distance, 3);
    // The flags, the mask, and three indexes into the table of shaders.
    let mut operands = vec![scene, number, number, number, number, number];
    operands.extend([vector, distance, vector, distance, payload]);
    writer
        .code
        .statement(Op::TraceRayKHR, &operands.into_iter().map(Word::Id).collect::<Vec<Word>>());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// No driver of the other tests has task and mesh shaders.
    #[test]
    #[ignore = "needs a current spirv-val"]
    fn the_partners_of_task_and_mesh_shaders_are_valid() {
        let validator =
            std::env::var("SPIRV_TOOLS_BIN").expect("it names the tools") + "/spirv-val";
        for (name, stages) in [
            ("cull", [Stage::MeshEXT, Stage::Fragment]),
            ("fan", [Stage::TaskEXT, Stage::Fragment]),
        ] {
            let bytes = std::fs::read(format!("../../fixtures/modern/{name}.spv")).unwrap();
            let module = Module::from_bytes(&bytes).unwrap();
            let partners = partners(&Shader::new(&module, &Default::default()).unwrap()).unwrap();
            assert!(partners.iter().map(|partner| partner.stage).eq(stages));
            for partner in partners {
                let file = tempfile::NamedTempFile::new().unwrap();
                std::fs::write(&file, partner.module.to_bytes()).unwrap();
                let verdict = Command::new(&validator)
                    .args(["--target-env", "vulkan1.2"])
                    .arg(file.path())
                    .status();
                assert!(verdict.unwrap().success(), "{}", partner.module.disassemble());
            }
        }
    }
}
