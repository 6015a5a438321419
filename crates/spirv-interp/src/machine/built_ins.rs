//! The values of built-in inputs.

use spirv_ir::spirv::BuiltIn;

use super::seating::Seat;
use crate::Invocation;
use crate::interface::Stage;

/// Where an invocation stands.
pub(super) struct Surroundings {
    pub invocation: Invocation,
    pub seat: Seat,
    /// The number of invocations in a subgroup.
    pub subgroup_fill: u32,
    pub is_helper: bool,
    pub local_size: [u32; 3],
    pub workgroups: [u32; 3],
    pub subgroup_size: u32,
}

pub(crate) fn is_provided(built_in: BuiltIn, stage: Stage) -> bool {
    let invocation = match stage {
        Stage::Compute => Invocation::Compute { workgroup: [0; 3], local: [0; 3] },
        Stage::Fragment => Invocation::Fragment(0, 0),
        Stage::Vertex => Invocation::Vertex(0),
    };
    let local_size = [1; 3];
    let workgroups = [1; 3];
    let anywhere = Surroundings {
        invocation,
        seat: Seat { subgroup: 0, id: 0 },
        subgroup_fill: 4,
        is_helper: false,
        local_size,
        workgroups,
        subgroup_size: 4,
    };
    anywhere.value(built_in).is_some()
}

pub(crate) fn depends_on_subgroups(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::NumSubgroups | BuiltIn::SubgroupId)
        || subgroup_value(built_in, 0, 4).is_some()
}

pub(super) fn ballot_words(ballot: u128) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (ballot >> shift) as u32)
}

fn subgroup_value(built_in: BuiltIn, id: u32, size: u32) -> Option<[u32; 4]> {
    let own = 1_u128 << id;
    let all = u128::MAX >> (128 - size);
    Some(ballot_words(match built_in {
        BuiltIn::SubgroupSize => size.into(),
        BuiltIn::SubgroupLocalInvocationId => id.into(),
        BuiltIn::SubgroupEqMask => own,
        BuiltIn::SubgroupLtMask => own - 1,
        BuiltIn::SubgroupLeMask => own | (own - 1),
        BuiltIn::SubgroupGeMask => all & !(own - 1),
        BuiltIn::SubgroupGtMask => all & !(own | (own - 1)),
        _ => return None,
    }))
}

impl Surroundings {
    /// `None` if the stage has no such input here.
    pub(super) fn value(&self, built_in: BuiltIn) -> Option<[u32; 4]> {
        use BuiltIn::*;
        use Invocation::*;
        let one = |x: u32| [x, 0, 0, 0];
        let three = |[x, y, z]: [u32; 3]| [x, y, z, 0];
        let size = self.subgroup_size;
        Some(match (self.invocation, built_in) {
            (Compute { local, .. }, LocalInvocationId) => three(local),
            (Compute { workgroup, .. }, WorkgroupId) => three(workgroup),
            (Compute { workgroup, local }, GlobalInvocationId) => {
                three([0, 1, 2].map(|axis| workgroup[axis] * self.local_size[axis] + local[axis]))
            }
            (Compute { local: [x, y, z], .. }, LocalInvocationIndex) => {
                one((z * self.local_size[1] + y) * self.local_size[0] + x)
            }
            (Compute { .. }, NumWorkgroups) => three(self.workgroups),
            (Compute { .. }, WorkgroupSize) => three(self.local_size),
            (Compute { .. }, SubgroupId) => one(self.seat.subgroup),
            (Compute { .. }, NumSubgroups) => {
                one(self.local_size.iter().product::<u32>().div_ceil(self.subgroup_fill))
            }
            (Fragment(x, y), FragCoord) => {
                [x as f32 + 0.5, y as f32 + 0.5, 0.0, 1.0].map(f32::to_bits)
            }
            (Fragment(..), HelperInvocation) => one(self.is_helper.into()),
            (Fragment(..), SampleMask) => one((!self.is_helper).into()),
            (Fragment(..), SamplePosition) => [0.5_f32.to_bits(); 4],
            (Fragment(..), FrontFacing) => one(1),
            (Fragment(..), SampleId | PrimitiveId | Layer | ViewportIndex | ShadingRateKHR) => {
                one(0)
            }
            (Vertex(index), VertexIndex) => one(index),
            (Vertex(_), InstanceIndex | BaseVertex | BaseInstance | DrawIndex) => one(0),
            (_, DeviceIndex) | (Fragment(..) | Vertex(_), ViewIndex) => one(0),
            _ => return subgroup_value(built_in, self.seat.id, size),
        })
    }
}
