//! Images. Coordinates lie where no driver's rounding can pick another texel.

use spirv_interp::interface::{Format, Image, Sampler};
use spirv_ir::spirv::{
    Capability, Decoration, Dim, ExecutionModel, ImageFormat, ImageOperands, Op, StorageClass,
};
use spirv_ir::{Id, Word};

use crate::Features;
use crate::shape::{Kind, Shape, Value};
use crate::writer::Writer;

/// The texels of a sampled image along each axis, and its layers if it has any.
const SIDE: u32 = 4;
const MOST_PICTURES: usize = 3;
/// The values of the operand `Sampled` of an image type.
const WITH_SAMPLER: u32 = 1;
const WITHOUT_SAMPLER: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Picture {
    variable: Id,
    /// Its own variable, unless the image is combined with one.
    sampler: Option<Id>,
    image_type: Id,
    texel: Shape,
    axes: u32,
    is_arrayed: bool,
    is_depth: bool,
    is_storage: bool,
}

/// The operands of an image instruction after its coordinate.
#[derive(Default)]
struct Extras {
    before_mask: Option<Id>,
    mask: u32,
    after_mask: Vec<Id>,
}

impl Extras {
    /// They must be added in the order of their bits.
    fn add(&mut self, bit: ImageOperands, operands: &[Id]) {
        self.mask |= bit.bits();
        self.after_mask.extend(operands);
    }

    fn after(self, image: Id, coordinate: Id) -> Vec<Word> {
        let ids = [image, coordinate].into_iter().chain(self.before_mask).map(Word::Id);
        ids.chain((self.mask != 0).then_some(Word::Literal(self.mask)))
            .chain(self.after_mask.into_iter().map(Word::Id))
            .collect()
    }
}

fn sample_op(is_projective: bool, is_depth: bool, is_implicit: bool) -> Op {
    match (is_projective, is_depth, is_implicit) {
        (false, false, true) => Op::ImageSampleImplicitLod,
        (false, false, false) => Op::ImageSampleExplicitLod,
        (false, true, true) => Op::ImageSampleDrefImplicitLod,
        (false, true, false) => Op::ImageSampleDrefExplicitLod,
        (true, false, true) => Op::ImageSampleProjImplicitLod,
        (true, false, false) => Op::ImageSampleProjExplicitLod,
        (true, true, true) => Op::ImageSampleProjDrefImplicitLod,
        (true, true, false) => Op::ImageSampleProjDrefExplicitLod,
    }
}

impl Writer<'_> {
    fn picture(&mut self, is_storage: bool) -> Picture {
        let known = self
            .dice
            .any(self.pictures.iter().copied().filter(|picture| picture.is_storage == is_storage));
        let picture =
            known.filter(|_| self.pictures.len() >= MOST_PICTURES || self.dice.chance(80));
        picture.unwrap_or_else(|| {
            let picture = if is_storage { self.storage_picture() } else { self.sampled_picture() };
            self.pictures.push(picture);
            picture
        })
    }

    /// The literals are `Dim`, `Depth`, `Arrayed`, `MS`, `Sampled` and the format.
    fn image_type(&mut self, texel: Shape, literals: [u32; 6]) -> Id {
        let operands: Vec<Word> =
            [Word::Id(self.ty(texel))].into_iter().chain(literals.map(Word::Literal)).collect();
        self.builder.declare(Op::TypeImage, Id::NONE, &operands)
    }

    fn filled(
        &mut self,
        format: Format,
        size: [u32; 3],
        layers: u32,
        channel: &dyn Fn(&mut Self) -> u64,
    ) -> Image {
        let mut image = Image::new(format, size, layers, 1);
        for at in image.texels().map(|(at, _)| at).collect::<Vec<[u32; 3]>>() {
            image.set_texel(0, at, [(); 4].map(|()| channel(self) as u32));
        }
        image
    }

    fn sampled_picture(&mut self) -> Picture {
        let (texel, format) = self.dice.pick(&[
            (Shape::FLOAT, Format::Rgba32f),
            (Shape::FLOAT, Format::Rgba32f),
            (Shape::UINT, Format::Rgba32ui),
            (Shape::INT, Format::Rgba32i),
        ]);
        let (dim, axes) = self.dice.pick(&[
            (Dim::Dim1D, 1),
            (Dim::Dim2D, 2),
            (Dim::Dim2D, 2),
            (Dim::Dim2D, 2),
            (Dim::Dim3D, 3),
        ]);
        let is_arrayed = axes < 3 && self.dice.chance(25);
        let is_depth = axes == 2 && texel.is_float() && self.dice.chance(30);
        if dim == Dim::Dim1D {
            self.require(Capability::Sampled1D);
        }
        let unknown = ImageFormat::Unknown as u32;
        let literals = [dim as u32, is_depth.into(), is_arrayed.into(), 0, WITH_SAMPLER, unknown];
        let image_type = self.image_type(texel, literals);
        let is_combined = self.dice.chance(70);
        let held = if is_combined {
            self.builder.declare(Op::TypeSampledImage, Id::NONE, &[image_type.into()])
        } else {
            image_type
        };
        let variable = self.builder.variable(StorageClass::UniformConstant, held, None);
        let slot = self.bind(variable);

        let size = std::array::from_fn(|axis| if (axis as u32) < axes { SIDE } else { 1 });
        let channel = |writer: &mut Self| {
            if is_depth {
                texel.bits_of(f64::from(writer.dice.below(5)) / 4.0)
            } else {
                writer.lanes(texel)[0]
            }
        };
        let image = self.filled(
            if is_depth { Format::R32f } else { format },
            size,
            if is_arrayed { SIDE } else { 1 },
            &channel,
        );
        self.setup.images.insert(slot, image);

        let sampler = (!is_combined).then(|| {
            let ty = self.builder.declare(Op::TypeSampler, Id::NONE, &[]);
            self.builder.variable(StorageClass::UniformConstant, ty, None)
        });
        let sampler_slot = sampler.map_or(slot, |sampler| self.bind(sampler));
        self.setup.samplers.insert(sampler_slot, Sampler::default());
        Picture {
            variable,
            sampler,
            image_type,
            texel,
            axes,
            is_arrayed,
            is_depth,
            is_storage: false,
        }
    }

    /// It has a column for each invocation.
    fn storage_picture(&mut self) -> Picture {
        let formats = [
            (Shape::UINT, ImageFormat::R32ui),
            (Shape::INT, ImageFormat::R32i),
            (Shape::FLOAT, ImageFormat::Rgba32f),
            (Shape::UINT, ImageFormat::Rgba32ui),
        ];
        let (texel, declared) = self.dice.pick(&formats);
        let image_type =
            self.image_type(texel, [Dim::Dim2D as u32, 0, 0, 0, WITHOUT_SAMPLER, declared as u32]);
        let variable = self.builder.variable(StorageClass::UniformConstant, image_type, None);
        self.builder.decorate(variable, Decoration::Coherent, &[]);
        let slot = self.bind(variable);
        let format = Format::from_spirv(declared).unwrap_or_default();
        let image = self
            .filled(format, [self.swarm.invocations, SIDE, 1], 1, &|writer| writer.lanes(texel)[0]);
        self.setup.images.insert(slot, image);
        Picture {
            variable,
            sampler: None,
            image_type,
            texel: texel.times(format.channels() as u32),
            axes: 2,
            is_arrayed: false,
            is_depth: false,
            is_storage: true,
        }
    }

    fn sampled_image(&mut self, picture: Picture) -> Id {
        let held = self.builder.load(picture.variable);
        let Some(sampler) = picture.sampler else { return held };
        let sampler = self.builder.load(sampler);
        let ty = self.builder.declare(Op::TypeSampledImage, Id::NONE, &[picture.image_type.into()]);
        self.builder.apply(Op::SampledImage, ty, &[held, sampler])
    }

    fn bare_image(&mut self, picture: Picture) -> Id {
        let held = self.builder.load(picture.variable);
        if self.type_of(held) == picture.image_type {
            held
        } else {
            self.builder.apply(Op::Image, picture.image_type, &[held])
        }
    }

    pub(crate) fn sampling(&mut self) -> Option<()> {
        self.used |= Features::IMAGES;
        let picture = self.picture(false);
        let shape = Shape::INT.times(picture.axes + u32::from(picture.is_arrayed));
        let result = match self.dice.below(8) {
            0 => self.query(picture, shape),
            choice => {
                let texel = self.below(shape, SIDE, 1);
                self.note_partial(&[texel]);
                match choice {
                    1 if !picture.is_depth => self.fetch(picture, texel),
                    2 if picture.axes == 2 => self.gather(picture, texel),
                    _ => self.sample(picture, texel),
                }
            }
        };
        self.offer(Value::tame(result));
        Some(())
    }

    fn query(&mut self, picture: Picture, size: Shape) -> Id {
        self.require(Capability::ImageQuery);
        let image = self.bare_image(picture);
        let level = self.splat(Shape::INT, 0);
        match self.dice.chance(70) {
            _ if picture.is_storage => self.apply(Op::ImageQuerySize, size, &[image]),
            true => self.apply(Op::ImageQuerySizeLod, size, &[image, level]),
            false => self.apply(Op::ImageQueryLevels, Shape::INT, &[image]),
        }
    }

    fn image_instruction(&mut self, op: Op, shape: Shape, operands: &[Word]) -> Id {
        let ty = self.ty(shape);
        self.builder.value(op, ty, operands)
    }

    fn fetch(&mut self, picture: Picture, texel: Id) -> Id {
        let mut extras = Extras::default();
        extras.add(ImageOperands::LOD, &[self.splat(Shape::INT, 0)]);
        let image = self.bare_image(picture);
        self.image_instruction(Op::ImageFetch, picture.texel.times(4), &extras.after(image, texel))
    }

    /// The point that lies `inset` texels into a texel, along each axis.
    fn coordinate(&mut self, picture: Picture, texel: Id, inset: f64) -> Id {
        let shape = self.shape_of(texel).as_kind(Kind::Float);
        let whole = self.apply(Op::ConvertSToF, shape, &[texel]);
        let per_axis = |value: f64, for_layer: f64| -> Vec<u64> {
            (0..shape.lanes)
                .map(|axis| shape.bits_of(if axis < picture.axes { value } else { for_layer }))
                .collect()
        };
        let insets = self.constant_with(shape, &per_axis(inset, 0.0));
        let scales = self.constant_with(shape, &per_axis(1.0 / f64::from(SIDE), 1.0));
        let inside = self.builder.binary(Op::FAdd, whole, insets);
        self.builder.binary(Op::FMul, inside, scales)
    }

    /// It lies between the depths that an image holds.
    fn reference(&mut self) -> Id {
        let depth = f64::from(self.dice.below(4)) / 4.0 + 0.125;
        self.splat_of(Shape::FLOAT, depth)
    }

    fn add_offset(&mut self, picture: Picture, extras: &mut Extras) {
        if self.dice.chance(30) {
            let shape = Shape::INT.times(picture.axes);
            let lanes = self
                .lanes_by(shape, &|writer| shape.bits_of(f64::from(writer.dice.below(16)) - 8.0));
            extras.add(ImageOperands::CONST_OFFSET, &[self.constant_with(shape, &lanes)]);
        }
    }

    fn gather(&mut self, picture: Picture, texel: Id) -> Id {
        let corner = self.coordinate(picture, texel, 1.0);
        let channel = self.dice.below(4);
        let (op, operand) = if picture.is_depth {
            (Op::ImageDrefGather, self.reference())
        } else {
            (Op::ImageGather, self.builder.uint(channel))
        };
        let mut extras = Extras { before_mask: Some(operand), ..Extras::default() };
        self.add_offset(picture, &mut extras);
        let image = self.sampled_image(picture);
        self.image_instruction(op, picture.texel.times(4), &extras.after(image, corner))
    }

    /// The image has one level, so no level of detail changes the result.
    fn sample(&mut self, picture: Picture, texel: Id) -> Id {
        let mut coordinate = self.coordinate(picture, texel, 0.5);
        let is_implicit = self.swarm.stage == ExecutionModel::Fragment
            && self.body.is_converged
            && self.dice.chance(70);
        let is_projective = !picture.is_arrayed && self.dice.chance(25);
        if is_projective {
            let divisor = self.splat_of(Shape::FLOAT, 1.0);
            coordinate = self.apply(
                Op::CompositeConstruct,
                Shape::FLOAT.times(picture.axes + 1),
                &[coordinate, divisor],
            );
        }
        let mut extras =
            Extras { before_mask: picture.is_depth.then(|| self.reference()), ..Extras::default() };
        match (is_implicit, self.dice.chance(30)) {
            (true, true) => extras.add(ImageOperands::BIAS, &[self.splat_of(Shape::FLOAT, 1.0)]),
            (true, false) => {}
            (false, true) => extras.add(
                ImageOperands::GRAD,
                &[(); 2].map(|()| self.tame_number(Shape::FLOAT.times(picture.axes), 0)),
            ),
            (false, false) => extras.add(ImageOperands::LOD, &[self.tame_number(Shape::FLOAT, 0)]),
        }
        self.add_offset(picture, &mut extras);
        let op = sample_op(is_projective, picture.is_depth, is_implicit);
        let image = self.sampled_image(picture);
        self.image_instruction(
            op,
            picture.texel.times(if picture.is_depth { 1 } else { 4 }),
            &extras.after(image, coordinate),
        )
    }

    pub(crate) fn storage_image_access(&mut self) -> Option<()> {
        self.may_update_buffers().then_some(())?;
        self.used |= Features::STORAGE_IMAGES;
        let picture = self.picture(true);
        let choice = self.dice.below(8);
        if choice == 0 {
            let size = self.query(picture, Shape::INT.times(2));
            self.offer(Value::tame(size));
            return Some(());
        }
        let row = self.below(Shape::UINT, SIDE, 1);
        let texel =
            self.apply(Op::CompositeConstruct, Shape::UINT.times(2), &[self.body.invocation, row]);
        let colour = picture.texel.times(4);
        if choice < 4 {
            let image = self.bare_image(picture);
            let read = self.apply(Op::ImageRead, colour, &[image, texel]);
            self.offer(Value::tame(read));
        } else if choice < 6 || picture.texel.lanes > 1 || !self.swarm.has(Features::ATOMICS) {
            let value = self.tame_number(colour, 1);
            let image = self.bare_image(picture);
            self.builder.statement(Op::ImageWrite, &[image.into(), texel.into(), value.into()]);
        } else {
            self.used |= Features::ATOMICS;
            let scalar = self.ty(picture.texel);
            let ty = self.builder.pointer_type(StorageClass::Image, scalar);
            let sample = self.builder.uint(0);
            let pointer =
                self.builder.apply(Op::ImageTexelPointer, ty, &[picture.variable, texel, sample]);
            self.commutative_access(pointer);
        }
        Some(())
    }
}
