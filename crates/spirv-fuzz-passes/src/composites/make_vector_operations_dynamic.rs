//! Turns literal indexes into vectors into constants.

use spirv_fuzz_proto::steps::MakeVectorOperationDynamic;
use spirv_fuzz_transformations::composites::literal_lane;
use spirv_ir::spirv::Capability;

use crate::prelude::*;

pub(super) const PASS: Pass = Pass::repeated("make_vector_operations_dynamic", run);

const MAKE_DYNAMIC: Chance = Chance(20, 90);

fn run(fuzzer: &mut Fuzzer<'_>) {
    let insts =
        fuzzer.insts(MAKE_DYNAMIC, |op| matches!(op, Op::CompositeExtract | Op::CompositeInsert));
    fuzzer.each(insts, |fuzzer, inst| {
        let lane = literal_lane(fuzzer.ir(), inst)?;
        let signed = !fuzzer.ir().has_capability(Capability::Kernel) && fuzzer.coin();
        let constant_index_id = fuzzer.int32_constant(lane, signed)?.0;
        let instruction_result_id = fuzzer.ir().result(inst).0;
        fuzzer.emit(MakeVectorOperationDynamic { instruction_result_id, constant_index_id })
    });
}
