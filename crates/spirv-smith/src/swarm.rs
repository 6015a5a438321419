//! The choices that hold for one whole shader.
//!
//! A shader that draws on everything has each rare combination seldom. So each seed leaves most
//! things out, and what it keeps is dense.

use spirv_ir::Version;
use spirv_ir::spirv::ExecutionModel;

use crate::dice::Dice;
use crate::operands::{SOURCES, Source};
use crate::operations::{FAMILIES, GLUE, Operation};
use crate::shape::{Kind, Shape};
use crate::statements::{STATEMENTS, Statement};
use crate::{Features, Smith};

pub(crate) struct Swarm {
    pub version: Version,
    pub stage: ExecutionModel,
    pub features: Features,
    pub invocations: u32,
    pub workgroups: u32,
    /// The instructions in all functions.
    pub size: usize,
    /// At least one is an integer type, and one a float type.
    pub scalars: Vec<Shape>,
    pub lanes: Vec<u32>,
    pub operations: Vec<(Operation, u32)>,
    pub sources: Vec<(Source, u32)>,
    pub statements: Vec<(Statement, u32)>,
    /// How deep an expression may be.
    pub depth: u32,
    pub chances: Chances,
}

/// In percent.
pub(crate) struct Chances {
    /// That an operand is computed, and is no leaf.
    pub nesting: u32,
    /// That one operand of two is a constant.
    pub constant: u32,
    /// That both operands are one value.
    pub repeat: u32,
    pub mixed_signs: u32,
    /// That a number is 0, 1 or -1, on which most rewrites hinge.
    pub identity: u32,
    /// That a value which is stored or passed on is an aggregate.
    pub aggregate: u32,
    pub hint: u32,
    pub precise: u32,
    pub relaxed: u32,
    pub no_wrap: u32,
}

impl Swarm {
    pub(crate) fn new(smith: &Smith, dice: &mut Dice) -> Swarm {
        let favoured = (smith.favoured | smith.favoured.prerequisites()) & smith.features;
        let version = version(smith.features, favoured, dice);
        let stage = stage(smith.features, favoured, dice);
        let features = features(smith.features, favoured, version, dice);
        let invocations = match stage {
            ExecutionModel::Fragment => dice.pick(&[4, 4, 8]),
            _ => dice.pick(&[1, 2, 3, 4, 4, 4, 8]),
        };
        let has_two_groups =
            stage == ExecutionModel::GLCompute && invocations % 2 == 0 && dice.chance(15);
        Swarm {
            version,
            stage,
            features,
            invocations,
            workgroups: 1 + u32::from(has_two_groups),
            size: smith.size * dice.between(2, 14) as usize / 8,
            scalars: scalars(features, favoured, dice),
            lanes: dice
                .pick(&[
                    &[1][..],
                    &[1],
                    &[1, 2],
                    &[1, 3],
                    &[1, 4],
                    &[2],
                    &[4],
                    &[1, 1, 2, 3, 4],
                    &[1, 2, 3, 4],
                ])
                .to_vec(),
            operations: operations(features, favoured, dice),
            sources: weights(SOURCES.iter().copied(), dice),
            statements: statements(features, favoured, dice),
            depth: dice.between(1, 3),
            chances: Chances::new(features, version, dice),
        }
    }

    pub(crate) fn has(&self, features: Features) -> bool {
        self.features.contains(features)
    }

    pub(crate) fn is_at_least(&self, minor: u8) -> bool {
        self.version >= Version(1, minor)
    }
}

impl Chances {
    fn new(features: Features, version: Version, dice: &mut Dice) -> Chances {
        Chances {
            nesting: dice.pick(&[50, 70, 90]),
            constant: dice.pick(&[10, 40, 70, 90]),
            repeat: dice.pick(&[2, 2, 10, 25]),
            mixed_signs: if features.contains(Features::MIXED_SIGNS) {
                dice.pick(&[15, 50])
            } else {
                0
            },
            identity: dice.pick(&[5, 20, 50]),
            aggregate: dice.pick(&[0, 20, 50, 80]),
            hint: dice.pick(&[0, 0, 30, 80]),
            precise: dice.pick(&[0, 0, 0, 20, 60]),
            relaxed: dice.pick(&[0, 0, 0, 0, 0, 0, 0, 60]),
            no_wrap: if version >= Version(1, 4) { dice.pick(&[0, 0, 60]) } else { 0 },
        }
    }
}

fn version(allowed: Features, favoured: Features, dice: &mut Dice) -> Version {
    let weight = |(minor, usual): (u8, u32)| {
        let version = Version(1, minor);
        let needed = Features::of_version(version);
        // 1.1 and 1.2 come under the feature of 1.3, but lack what is favoured with that.
        let is_favoured = favoured.intersects(needed) && minor >= 3;
        let factor = if is_favoured { 100 } else { 1 };
        (version, if allowed.contains(needed) { factor * usual } else { 0 })
    };
    let versions =
        [(0, 3), (1, 1), (2, 1), (3, 12), (4, 6), (5, 9), (6, 8)].into_iter().map(weight);
    dice.weighted(versions).unwrap_or(Version(1, 0))
}

fn stage(allowed: Features, favoured: Features, dice: &mut Dice) -> ExecutionModel {
    let weight = |feature: Features, usual: u32| {
        let weight = if favoured.contains(feature) { 1000 } else { usual };
        if allowed.contains(feature) { weight } else { 0 }
    };
    let stages = [
        (ExecutionModel::GLCompute, 15),
        (ExecutionModel::Fragment, weight(Features::FRAGMENT, 4)),
        (ExecutionModel::Vertex, weight(Features::VERTEX, 1)),
    ];
    dice.weighted(stages.into_iter()).unwrap_or(ExecutionModel::GLCompute)
}

fn features(allowed: Features, favoured: Features, version: Version, dice: &mut Dice) -> Features {
    let in_version = |feature: &Features| {
        let needed = feature.prerequisites();
        (version >= Version(1, 3) || !needed.contains(Features::SPIRV_1_3))
            && (version >= Version(1, 5) || !needed.contains(Features::SPIRV_1_5))
    };
    let chance = |feature: Features| match feature {
        Features::DEBUG_INFO | Features::ADDRESSES | Features::ALIASED_BUFFERS => 15,
        Features::VARIABLE_POINTERS
        | Features::IMAGES
        | Features::STORAGE_IMAGES
        | Features::SUBGROUPS
        | Features::ATOMICS => 25,
        Features::MIXED_SIGNS
        | Features::EMPTY_STRUCTS
        | Features::SCALAR_LAYOUT
        | Features::SPECIALIZATION => 40,
        _ => 70,
    };
    let is_chosen =
        |&feature: &Features| dice.chance(chance(feature)) || favoured.contains(feature);
    let mut features: Features = allowed.iter().filter(in_version).filter(is_chosen).collect();
    if !features.contains(Features::SPECIALIZATION) {
        features.remove(Features::SPEC_OPERATIONS);
    }
    features
}

fn scalars(features: Features, favoured: Features, dice: &mut Dice) -> Vec<Shape> {
    let weight = |shape: Shape| match shape.feature() {
        needed if !features.contains(needed) => 0,
        needed if favoured.intersects(needed) => 100,
        _ if shape.width == 32 => 4,
        _ => 2,
    };
    let mut pick = |kind: Kind, widths: &[u32]| {
        let shapes = widths.iter().map(|&width| Shape::scalar(kind, width));
        dice.weighted(shapes.map(|shape| (shape, weight(shape)))).unwrap_or(Shape::scalar(kind, 32))
    };
    let mut scalars = vec![
        pick(Kind::Signed, &[8, 16, 32, 64]),
        pick(Kind::Float, &[16, 32, 64]),
        pick(Kind::Unsigned, &[8, 16, 32, 64]),
        pick(Kind::Float, &[16, 32, 64]),
        pick(Kind::Signed, &[8, 16, 32, 64]),
        pick(Kind::Unsigned, &[8, 16, 32, 64]),
    ];
    if dice.chance(50) {
        scalars.swap(0, 2);
    }
    scalars.truncate(dice.pick(&[2, 3, 3, 4, 6]));
    scalars
}

/// Some operations of a few families, and a little of what joins types.
fn operations(features: Features, favoured: Features, dice: &mut Dice) -> Vec<(Operation, u32)> {
    let mut chosen: Vec<(Operation, u32)> = GLUE.iter().map(|&operation| (operation, 1)).collect();
    for _ in 0..dice.pick(&[1, 2, 2, 3, 3, 4, 6]) {
        let families = FAMILIES.iter().map(|family| match family.needs {
            needs if !features.contains(needs) => (family, 0),
            needs if favoured.intersects(needs) => (family, 100 * family.weight),
            _ => (family, family.weight),
        });
        let Some(family) = dice.weighted(families) else { continue };
        for _ in 0..dice.between(2, 5) {
            chosen.push((dice.pick(family.operations), dice.pick(&[8, 16, 40])));
        }
    }
    chosen
}

/// Each usual weight is multiplied by 0 or by a few.
fn weights<T>(usual: impl Iterator<Item = (T, u32)>, dice: &mut Dice) -> Vec<(T, u32)> {
    usual.map(|(item, weight)| (item, weight * dice.pick(&[0, 0, 1, 2, 4]))).collect()
}

/// A third of the shaders are little but expressions, so that those get their share of the time.
fn statements(features: Features, favoured: Features, dice: &mut Dice) -> Vec<(Statement, u32)> {
    let is_flat = dice.chance(33);
    let weight = |statement: &Statement| match statement.needs {
        needs if !features.contains(needs) => 0,
        needs if favoured.intersects(needs) => 20 * statement.weight,
        _ if statement.is_basic => statement.weight * dice.between(1, 3),
        _ if is_flat => 0,
        needs => {
            statement.weight
                * dice.pick(if needs.is_empty() { &[0, 0, 1, 2, 4] } else { &[1, 2, 4, 4, 8] })
        }
    };
    STATEMENTS.iter().copied().zip(STATEMENTS.iter().map(weight)).collect()
}
