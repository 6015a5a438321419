use spirv_ir::Module;

use super::*;

/// Uses all but `unused`. The uniform block has a row-major matrix, and an array whose length is
/// specialized.
const FRAGMENT: &str = r#"
    OpCapability Shader
    OpCapability Float64
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %uv %wide %colour
    OpExecutionMode %main OriginUpperLeft
    OpName %count "count"
    OpMemberName %Params 0 "scale"
    OpMemberName %Params 1 "basis"
    OpMemberName %Params 2 "steps"
    OpMemberName %Data 0 "total"
    OpMemberName %Data 1 "items"
    OpDecorate %count SpecId 7
    OpDecorate %uv Location 0
    OpDecorate %uv Component 2
    OpDecorate %wide Location 1
    OpDecorate %wide Flat
    OpDecorate %colour Location 0
    OpDecorate %Params Block
    OpMemberDecorate %Params 0 Offset 0
    OpMemberDecorate %Params 1 Offset 16
    OpMemberDecorate %Params 1 RowMajor
    OpMemberDecorate %Params 1 MatrixStride 16
    OpMemberDecorate %Params 2 Offset 48
    OpDecorate %steps ArrayStride 16
    OpDecorate %Data BufferBlock
    OpMemberDecorate %Data 0 Offset 0
    OpMemberDecorate %Data 1 Offset 8
    OpDecorate %items ArrayStride 8
    OpDecorate %Push Block
    OpMemberDecorate %Push 0 Offset 0
    OpDecorate %params DescriptorSet 0
    OpDecorate %params Binding 0
    OpDecorate %data DescriptorSet 1
    OpDecorate %data Binding 2
    OpDecorate %unused DescriptorSet 0
    OpDecorate %unused Binding 3
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %double = OpTypeFloat 64
    %vec2 = OpTypeVector %float 2
    %dvec3 = OpTypeVector %double 3
    %mat2 = OpTypeMatrix %vec2 2
    %count = OpSpecConstant %int 2
    %steps = OpTypeArray %int %count
    %items = OpTypeRuntimeArray %vec2
    %Params = OpTypeStruct %float %mat2 %steps
    %Data = OpTypeStruct %int %items
    %Push = OpTypeStruct %double
    %cube = OpTypeImage %float Cube 0 0 0 1 Unknown
    %sampled = OpTypeSampledImage %cube
    %to_params = OpTypePointer Uniform %Params
    %to_data = OpTypePointer Uniform %Data
    %to_push = OpTypePointer PushConstant %Push
    %to_sampled = OpTypePointer UniformConstant %sampled
    %in_vec2 = OpTypePointer Input %vec2
    %in_dvec3 = OpTypePointer Input %dvec3
    %out_vec2 = OpTypePointer Output %vec2
    %params = OpVariable %to_params Uniform
    %data = OpVariable %to_data Uniform
    %push = OpVariable %to_push PushConstant
    %unused = OpVariable %to_sampled UniformConstant
    %uv = OpVariable %in_vec2 Input
    %wide = OpVariable %in_dvec3 Input
    %colour = OpVariable %out_vec2 Output
    %main = OpFunction %void None %signature
    %entry = OpLabel
    %a = OpCopyObject %to_params %params
    %b = OpCopyObject %to_data %data
    %c = OpLoad %Push %push
    %d = OpLoad %dvec3 %wide
    %e = OpLoad %vec2 %uv
    OpStore %colour %e
    OpReturn
    OpFunctionEnd
"#;

const PARAMS: Slot = Slot { set: 0, binding: 0, element: 0 };
const DATA: Slot = Slot { set: 1, binding: 2, element: 0 };

fn module() -> Module {
    Module::assemble(FRAGMENT).unwrap()
}

fn resolve(text: &str) -> Result<Setup, InputsError> {
    Inputs::parse(&format!("version = 1\n{text}"))?.resolve(&module())
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.chunks(4).map(|word| f32::from_le_bytes(word.try_into().unwrap())).collect()
}

#[test]
fn reflection_keeps_to_what_is_used_and_a_setup_provides_the_rest() {
    let setup = resolve("").unwrap();
    let interface = Interface::new(&module(), &setup).unwrap();
    let bindings: Vec<_> =
        interface.bindings.iter().map(|b| (b.set, b.binding, b.writable)).collect();
    assert_eq!(bindings, [(0, 0, false), (1, 2, true)]);
    let scalars = interface.inputs.iter().flat_map(|input| &input.scalars);
    let places: Vec<_> = scalars.map(|scalar| (scalar.location, scalar.component)).collect();
    assert_eq!(places, [(0, 2), (0, 3), (1, 0), (1, 2), (2, 0)]);
    assert_eq!(setup.images[&Slot { binding: 3, ..PARAMS }].layers, 6);
}

#[test]
fn values_land_where_the_layout_says() {
    let setup = resolve(
        "specializations.count = 3
         varyings.0 = [1, 2]
         [[buffer]]
         binding = 0
         values = { scale = 0.5, basis = [[1, 2], [3, 4]], 2 = 0 }
         [[buffer]]
         set = 1
         binding = 2
         length = 2
         values = [0, { start = 1, step = 0.5 }]",
    )
    .unwrap();
    let params = floats(&setup.buffers[&PARAMS]);
    assert_eq!(params[..10], [0.5, 0.0, 0.0, 0.0, 1.0, 3.0, 0.0, 0.0, 2.0, 4.0]);
    assert_eq!(params.len(), 12 + 2 * 4 + 1);
    assert_eq!(floats(&setup.buffers[&DATA]), [0.0, 0.0, 1.0, 1.5, 2.0, 2.5]);
    assert_eq!(setup.varyings[&0], [[0, 0, 1f32.to_bits(), 2f32.to_bits()]; 3]);
}

#[test]
fn generated_values_depend_on_the_seed_and_not_on_other_inputs() {
    let plain = resolve("").unwrap();
    assert_eq!(plain, Inputs::default().resolve(&module()).unwrap());
    assert_ne!(plain.buffers, resolve("seed = 1").unwrap().buffers);
    assert_eq!(
        plain.buffers[&DATA],
        resolve("[[buffer]]\nbinding = 0\nvalues = 0").unwrap().buffers[&DATA]
    );
}

#[test]
fn a_saved_setup_resolves_to_itself() {
    let odd_values = "push_constants = [\"0x7ff8000000000001\"]
        specializations.7 = 1
        [[image]]
        binding = 3
        format = \"rgba8\"
        levels = 2
        [[sampler]]
        binding = 3
        linear = true
        [[buffer]]
        set = 1
        binding = 2
        values.items = [[-0.0, -inf], [0.1, nan]]";
    let mut padded = resolve("").unwrap();
    padded.buffers.get_mut(&PARAMS).unwrap()[5] = 1;
    padded.push_constants.push(9);
    for setup in [resolve("seed = 5").unwrap(), resolve(odd_values).unwrap(), padded] {
        let text = setup.to_inputs_file(&module(), Tolerance::EXACT).unwrap();
        let inputs = Inputs::parse(&text).unwrap();
        assert_eq!(inputs.resolve(&module()).unwrap(), setup, "{text}");
        assert_eq!(inputs.tolerance, Tolerance::EXACT);
    }
}

#[test]
fn mistakes_are_explained() {
    let params = |keys: &str| format!("[[buffer]]\nbinding = 0\n{keys}");
    for (text, expected) in [
        ("workgroup = [1, 1, 1]".into(), "did you mean `workgroups`?"),
        ("target.format = \"rgba32\"".into(), "did you mean `rgba32"),
        ("target.format = \"r32ui\"".into(), "needs one like rgba32f"),
        ("target.size = [0, 4]".into(), "target: size: 0 is not between 1 and 4096"),
        ("entry_point = \"mian\"".into(), "did you mean `main`?"),
        ("specializations.cuont = 1".into(), "did you mean `count`?"),
        ("specializations.count = 2000000000".into(), "more than 16 MiB"),
        ("tolerance.absolute = nan".into(), "cannot be negative"),
        ("varyings.uv = 1".into(), "not the number of a location"),
        (
            params("values.scael = 1"),
            "set 0 binding 0: unknown member `scael`; did you mean `scale`?",
        ),
        (params("values.steps = [1, 2.5]"), "steps: element 1: 2.5 is not a value of type int32"),
        (params("values.steps = 2147483648"), "not a value of type int32"),
        (params("values.scale = 1e39"), "not a value of type float32"),
        (params("values.basis = [1, 2, 3, 4]"), "expected 2 values, found 4"),
        (params("values = \"hex:00\""), "expected at least 68 bytes"),
        (params("length = 1"), "the block has none"),
        (params(&params("")), "given twice"),
        ("[[buffer]]\nset = 1\nbinding = 2\nlength = 9000000000000000000".into(), "too large"),
        ("[[image]]\nbinding = 3\nsize = [4096, 4096]".into(), "too large"),
        ("[[image]]\nbinding = 3\nlevels = 9".into(), "levels: 9 is not between 1 and 4"),
    ] {
        let error = resolve(&text).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}\ngave: {error}");
    }
    assert!(Inputs::parse("seed = 1").unwrap_err().to_string().contains("version = 1"));
    assert!(Inputs::parse("version = 3\nnew = 1").unwrap_err().to_string().contains("version 3"));
}

#[test]
fn entries_without_a_binding_are_listed() {
    let inputs = Inputs::parse("version = 1\n[[buffer]]\nbinding = 9").unwrap();
    assert_eq!(
        inputs.unused(&inputs.resolve(&module()).unwrap()),
        ["the buffer at set 0 binding 9"]
    );
}

#[test]
fn only_uniform_blocks_give_scalars() {
    let setup = resolve("[[buffer]]\nbinding = 0\nvalues.basis = [[1, 2], [3, 4]]").unwrap();
    let scalars = uniform_scalars(&module(), &setup).unwrap();
    assert_eq!(scalars.len(), 7);
    assert!(scalars.iter().all(|scalar| (scalar.set, scalar.binding) == (0, 0)));
    assert_eq!(
        (&scalars[3].index[..], &scalars[3].words[..]),
        (&[1, 1, 0][..], &[3f32.to_bits()][..])
    );
}

#[test]
fn outputs_are_compared_and_shown_by_type() {
    let with = |values: &str| {
        resolve(&format!("[[buffer]]\nset = 1\nbinding = 2\nvalues = {values}")).unwrap()
    };
    let outputs = |setup: &Setup| Outputs {
        buffers: [(DATA, setup.buffers[&DATA].clone())].into(),
        ..Outputs::default()
    };
    let setup = with("[1000, [[0.0, nan], [1000, inf]]]");
    let interface = Interface::new(&module(), &setup).unwrap();
    let against = |other: &Outputs| {
        interface.compare(&setup, &outputs(&setup), other, Tolerance::default()).to_string()
    };
    assert_eq!(against(&outputs(&with("[1000, [[-0.0, -nan], [1000.5, inf]]]"))), "");
    assert_eq!(against(&Outputs::default()), "");
    assert_eq!(
        against(&outputs(&with("[1001, [[0.0, 0.0], [1000, 3e38]]]"))),
        "buffer at set 1 binding 2: total: 1000 against 1001\n\
         buffer at set 1 binding 2: items[0][1]: nan against 0.0\n\
         buffer at set 1 binding 2: items[1][1]: inf against 3e38\n"
    );
    assert_eq!(
        interface.show(&outputs(&setup)),
        "buffer at set 1 binding 2:\n  total = 1000\n  items[0] = (0.0, nan)\n  items[1] = (1000.0, inf)\n"
    );
}

#[test]
fn texels_are_converted() {
    let mut image = Image::new(Format::Rg16f, [2, 1, 1], 2, 1);
    assert!(image.set_texel(0, [1, 0, 1], [0.5f32, 2.0, 9.0, 9.0].map(f32::to_bits)));
    assert!(!image.set_texel(0, [2, 0, 0], [0; 4]));
    assert_eq!(image.texel(0, [1, 0, 1]), Some([0.5f32, 2.0, 0.0, 1.0].map(f32::to_bits)));
    let (size, pixels) = image.to_rgba8();
    assert_eq!((size, &pixels[12..]), ([2, 2], &[128, 255, 0, 255][..]));
}

#[test]
fn narrow_and_packed_formats_have_the_bits_that_vulkan_gives_them() {
    let floats = |values: [f32; 4]| values.map(f32::to_bits);
    for (format, texel, bytes, kept) in [
        (
            Format::Rg8Snorm,
            floats([-2.0, 1.0, 0.0, 0.0]),
            &[0x81, 0x7F][..],
            floats([-1.0, 1.0, 0.0, 1.0]),
        ),
        (
            Format::Rgb10A2,
            floats([1.0, 0.0, 0.0, 0.9]),
            &[0xFF, 3, 0, 0xC0],
            floats([1.0, 0.0, 0.0, 1.0]),
        ),
        (
            Format::R11fG11fB10f,
            floats([1.0, -1.0, 1e9, 0.0]),
            &[0xC0, 3, 0xC0, 0xF7],
            floats([1.0, 0.0, 64512.0, 1.0]),
        ),
        (Format::R16i, [-2i32 as u32; 4], &[0xFE, 0xFF], [-2i32 as u32, 0, 0, 1]),
    ] {
        let mut stored = vec![0; format.texel_bytes()];
        format.encode(texel, &mut stored);
        assert_eq!((&stored[..], format.decode(&stored)), (bytes, kept), "{format}");
    }
}

#[test]
fn images_that_share_a_binding_with_a_sampler_each_get_one() {
    let text = FRAGMENT.replace("%void =", "OpDecorate %cubes Binding 3\n%void =").replace(
        "%main = OpFunction",
        "%array = OpTypeArray %cube %count
         %to_array = OpTypePointer UniformConstant %array
         %cubes = OpVariable %to_array UniformConstant
         %main = OpFunction",
    );
    let setup = Inputs::default().resolve(&Module::assemble(&text).unwrap()).unwrap();
    assert_eq!((setup.images.len(), setup.samplers.len()), (2, 2));
}
