//! Sampling, fetching and storing, on images whose texels tell where they are.

use spirv_interp::UndefinedKind;
use spirv_interp::interface::{Format, Image, Sampler};

use crate::shader::{STORE_FLOAT, Shader, compute, fragment, slot};

/// Red is `x + 10 y + 100 z + 1000 level`.
fn numbered(size: [u32; 3], layers: u32, levels: usize) -> Image {
    let mut image = Image::new(Format::R32f, size, layers, levels);
    for (level, index) in (0..levels).flat_map(|level| (0..1000).map(move |index| (level, index))) {
        let number = (index + 1000 * level as u32) as f32;
        image.set_texel(level, [index % 10, index / 10 % 10, index / 100], [number.to_bits(); 4]);
    }
    image
}

/// `code` makes `%texel` from the combined image sampler `%texture`; its `channel` is stored.
fn textured(shape: &str, image: Image, linear: bool, code: &str, channel: u32) -> Shader {
    let shader = fragment(&format!(
        "OpDecorate %variable DescriptorSet 0
        OpDecorate %variable Binding 1
        %image = OpTypeImage %float {shape} 0 1 Unknown
        %combined = OpTypeSampledImage %image
        %pointer = OpTypePointer UniformConstant %combined
        %variable = OpVariable %pointer UniformConstant
        %step = OpConstantComposite %ivec2 %i_1 %i_m1
        ---
        %texture = OpLoad %combined %variable
        {code}
        %result = OpCompositeExtract %float %texel {channel}
        {STORE_FLOAT}"
    ));
    let mut sampler = Sampler::default();
    sampler.linear = linear;
    shader.with(|setup| {
        setup.images.insert(slot(1), image);
        setup.samplers.insert(slot(1), sampler);
    })
}

fn sample(shape: &str, image: Image, linear: bool, at: &str, operands: &str) -> f32 {
    let code = format!(
        "%at = OpCompositeConstruct {at}
        %texel = OpImageSampleExplicitLod %vec4 %texture %at {operands}"
    );
    textured(shape, image, linear, &code, 0).floats::<1>()[0]
}

#[test]
fn flat_images_filter_wrap_and_choose_levels() {
    let at = |linear, at: &str, operands| {
        sample("2D 0 0", numbered([4, 4, 1], 1, 3), linear, &format!("%vec2 {at}"), operands)
    };
    assert_eq!(at(false, "%f_0p3 %f_m0p1", "Lod %f_0"), 31.0);
    assert_eq!(at(false, "%f_0p3 %f_0p6", "Lod|ConstOffset %f_0 %step"), 12.0);
    assert_eq!(at(false, "%f_0p6 %f_0p3", "Lod %f_0p75"), 1001.0);
    assert_eq!(at(true, "%f_0p25 %f_0p5", "Lod %f_0"), 15.5);
    assert_eq!(at(true, "%f_0p25 %f_0p25", "Lod %f_1p5"), 1500.0);
}

#[test]
fn volumes_and_layers() {
    let at = "%vec3 %f_0p75 %f_0p25";
    assert_eq!(
        sample("3D 0 0", numbered([2; 3], 1, 1), true, &format!("{at} %f_0p5"), "Lod %f_0"),
        51.0
    );
    let layer =
        |z| sample("2D 0 1", numbered([2, 2, 1], 3, 1), true, &format!("{at} {z}"), "Lod %f_0");
    assert_eq!([layer("%f_0p75"), layer("%f_9")], [101.0, 201.0]);
}

#[test]
fn cubes_choose_a_face_and_filter_across_its_edges() {
    let towards = |linear, at: &str| {
        sample("Cube 0 0", numbered([2, 2, 1], 6, 1), linear, &format!("%vec3 {at}"), "Lod %f_0")
    };
    assert_eq!(towards(false, "%f_1 %f_0p5 %f_m0p5"), 1.0);
    assert_eq!(towards(false, "%f_0p5 %f_m1 %f_0p5"), 301.0);
    assert_eq!(towards(false, "%f_0p5 %f_m0p5 %f_m1"), 510.0);
    // Halfway between the right column of +z and the left column of +x.
    assert_eq!(towards(true, "%f_1 %f_0p5 %f_1"), (401.0 + 0.0) / 2.0);
}

#[test]
fn derivatives_choose_the_level() {
    let code = "%pixel = OpVectorShuffle %vec2 %place %place 0 1
        %at = OpVectorTimesScalar %vec2 %pixel %f_0p5
        %texel = OpImageSampleImplicitLod %vec4 %texture %at";
    let shader = textured("2D 0 0", numbered([4, 4, 1], 1, 3), false, code, 0);
    assert_eq!(shader.floats(), [1000.0, 1001.0, 1000.0, 1001.0, 1010.0]);
}

#[test]
fn gathering_goes_round_the_footprint() {
    let code = "%at = OpCompositeConstruct %vec2 %f_0p5 %f_0p25
        %texel = OpImageGather %vec4 %texture %at %u_0";
    let corner =
        |channel| textured("2D 0 0", numbered([4, 4, 1], 1, 1), false, code, channel).floats();
    assert_eq!([0, 1, 2, 3].map(corner), [[11.0], [12.0], [2.0], [1.0]]);
}

#[test]
fn a_fetch_outside_the_image_is_undefined() {
    let fetch = |level: &str| {
        let code = format!(
            "%bare = OpImage %image %texture
            %at = OpCompositeConstruct %uvec2 %column %row
            %texel = OpImageFetch %vec4 %bare %at Lod {level}"
        );
        textured("2D 0 0", numbered([4, 4, 1], 1, 2), false, &code, 0)
    };
    assert_eq!(fetch("%i_0").floats(), [0.0, 1.0, 2.0, 3.0, 10.0]);
    assert_eq!(fetch("%i_1").undefined(), Some(UndefinedKind::OutOfBounds));
}

#[test]
fn storage_images_keep_what_their_format_can() {
    let storing = |x: &str| {
        let shader = compute(&format!(
            "OpDecorate %variable DescriptorSet 0
            OpDecorate %variable Binding 1
            %image = OpTypeImage %float 2D 0 0 0 2 Rgba8
            %pointer = OpTypePointer UniformConstant %image
            %variable = OpVariable %pointer UniformConstant
            %colour = OpConstantComposite %vec4 %f_2 %f_0p2 %f_0 %f_m1
            ---
            %handle = OpLoad %image %variable
            %at = OpCompositeConstruct %uvec2 {x} %u_0
            OpImageWrite %handle %at %colour
            %texel = OpImageRead %vec4 %handle %at
            %result = OpCompositeExtract %float %texel 0
            {STORE_FLOAT}"
        ));
        shader.with(|setup| {
            _ = setup.images.insert(slot(1), Image::new(Format::Rgba8, [4, 1, 1], 1, 1))
        })
    };
    assert_eq!(storing("%id").floats(), [1.0; 4]);
    assert_eq!(storing("%id").run().unwrap().images[&slot(1)].levels[0], [255, 51, 0, 0].repeat(4));
    assert_eq!(storing("%u_0").undefined(), Some(UndefinedKind::DataRace));
}

#[test]
fn a_computed_offset_beyond_what_every_device_has_is_undefined() {
    let gather = |offset: &str| {
        let code = format!(
            "%at = OpCompositeConstruct %vec2 %f_0p5 %f_0p25
            %offset = OpCompositeConstruct %ivec2 {offset} %i_0
            %texel = OpImageGather %vec4 %texture %at %u_0 Offset %offset"
        );
        textured("2D 0 0", numbered([4, 4, 1], 1, 1), false, &code, 0).undefined()
    };
    assert!(gather("%i_7").is_none() && gather("%i_8").is_some());
}
