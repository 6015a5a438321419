//! The stated limits, and inputs that are small in the file and huge in meaning, all in 2 GB.

use spirv_fuzz_proto::{MAX_STEPS, encode_sequence, steps};
use spirv_ir::{ID_LIMIT, MAX_NESTING};

use crate::folder::{BINARY, Folder, Ran, TINY, assembled};

const MIB: usize = 1 << 20;

fn capped(folder: &Folder, words: &str) -> Ran {
    let mut shell = folder.program("sh");
    shell.args(["-c", r#"ulimit -v 2000000 && exec "$@""#, "sh", BINARY]);
    shell.args(words.split_whitespace()).output().unwrap().into()
}

/// Fuzzes `big.spv`, on a thread with a small stack, replays that, and runs the result.
fn fuzz_replay_and_run(folder: &Folder, options: &str) -> Ran {
    let fuzz = "big.spv -o o --count 1 --jobs 1 --seed 1 --enable-all-passes --use-whole-budget";
    capped(folder, &format!("{fuzz} {options}")).ok();
    capped(folder, "big.spv -o r.spv --replay o/big.1.transformations").ok();
    assert!(folder.outputs("r") == folder.outputs("o/big.1"));
    folder.write("one.toml", "version = 1\n[target]\nsize = [1, 1]\n");
    capped(folder, "run r.spv --inputs one.toml --skip-stability")
}

/// [`TINY`] with more declarations, and with more code before its store.
fn tiny_with(declarations: &str, code: &str) -> String {
    let text = TINY.replace("%1 = OpFunction", &format!("{declarations}\n%1 = OpFunction"));
    text.replace("OpStore", &format!("{code}\nOpStore"))
}

/// [`TINY`] with more words before its `OpReturn`.
fn tiny_with_words(bound: u32, words: impl Iterator<Item = u32>) -> Vec<u8> {
    let mut bytes = assembled(TINY);
    bytes[12..16].copy_from_slice(&bound.to_le_bytes());
    let end = bytes.split_off(bytes.len() - 8);
    bytes.extend(words.flat_map(u32::to_le_bytes).chain(end));
    bytes
}

#[test]
fn files_that_are_too_large_or_endless_are_refused() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("sparse")).unwrap().set_len(8 << 30).unwrap();
    for file in ["sparse", "/dev/zero"] {
        for (line, limit) in [
            ("", 32),
            ("in.spv --facts", 32),
            ("in.spv --donors", 32),
            ("in.spv --inputs", 32),
            ("in.spv --replay", 128),
        ] {
            capped(&folder, &format!("{line} {file} -o o.spv"))
                .refused(&format!("{file}: larger than the limit of {limit} MiB"));
        }
    }
}

#[test]
fn a_module_has_a_largest_size_and_version() {
    let folder = Folder::new();
    let mut module = assembled(TINY);
    module[5] = 7;
    folder.write("new.spv", &module);
    capped(&folder, "new.spv -o o.spv").refused("not SPIR-V 1.0 to 1.6");
    module.resize(16 * MIB + 4, 0);
    folder.write("big.spv", module);
    capped(&folder, "big.spv -o o.spv").refused("the module is larger than the limit of 16 MiB");
}

#[test]
fn the_number_of_jobs_has_a_limit() {
    let folder = Folder::new();
    capped(&folder, "tiny.spv -o o --count 1 --jobs 1025").refused("1024");
    capped(&folder, "tiny.spv -o o.spv --shrink four.json --jobs 1025 true").refused("1024");
}

#[test]
fn sequences_facts_and_inputs_are_measured_before_they_are_decoded() {
    let folder = Folder::new();
    let objects = |key: &str| format!(r#"{{"{key}": [{}{{}}]}}"#, "{},".repeat(4_000_000)).into();
    for (option, contents, limit) in [
        ("--replay", [0x0a, 0].repeat(16 * MIB), "1000000 steps"),
        ("--replay", [0x0a, 0].repeat(16 * MIB + 1), "32 MiB"),
        ("--replay", objects("transformation"), "4000000 JSON objects"),
        ("--facts", objects("fact"), "4000000 JSON objects"),
        ("--inputs", format!("x = [{}]", "1,".repeat(15 * MIB)).into(), "5000000 values and lines"),
        ("--inputs", format!("x = [{}]", "{a=1},".repeat(250_000)).into(), "250000 keys"),
    ] {
        folder.write("long", contents);
        capped(&folder, &format!("tiny.spv -o o.spv {option} long")).refused(limit);
    }
}

#[test]
fn the_id_bound_has_a_limit_and_a_module_may_reach_it() {
    let folder = Folder::new();
    folder.write("big.spv", tiny_with_words(ID_LIMIT + 1, std::iter::empty()));
    capped(&folder, "big.spv -o o.spv").refused("above the limit of 4194303");
    folder.write("big.spvasm", TINY.replace("%9", "%4000000000"));
    capped(&folder, "big.spvasm -o o.spv").refused("big.spvasm: ");
    for room in [0, 10] {
        folder.write("big.spv", tiny_with_words(ID_LIMIT - room, std::iter::empty()));
        fuzz_replay_and_run(&folder, "--max-transformations 50").ok();
        capped(&folder, "big.spv -o o.spv --force-render-red").refused("no room for new ids");
    }
}

#[test]
fn a_fresh_id_of_four_billion_is_skipped() {
    let folder = Folder::new();
    let step = |fresh_id| steps::AddTypeBoolean { fresh_id }.into();
    folder.write("steps", encode_sequence(&[step(4_000_000_000), step(u32::MAX), step(20)]));
    let ran = capped(&folder, "tiny.spv -o big.spv --replay steps -v").ok();
    ran.says("a fresh id is 0 or too large").says("applied 1 of 3");
    capped(&folder, "tiny.spv -o s.spv --shrink steps true").ok();
    fuzz_replay_and_run(&folder, "--max-transformations 20").ok();
}

#[test]
fn types_and_control_flow_nest_to_a_limit() {
    let types = |depth: u32| {
        let levels = (1..depth).map(|level| format!("%t{level} = OpTypeStruct %t{}\n", level - 1));
        let levels = levels.collect::<String>();
        let last = depth - 1;
        let declarations =
            format!("%t0 = OpTypeStruct %5\n{levels}%null = OpConstantNull %t{last}");
        tiny_with(&declarations, &format!("%copy = OpCopyObject %t{last} %null"))
    };
    let selections = |depth: u32| {
        let open = (0..depth).map(|n| {
            format!("OpSelectionMerge %m{n} None\nOpBranchConditional %true %b{n} %m{n}\n%b{n} = OpLabel\n")
        });
        let close = (0..depth).rev().map(|n| format!("OpBranch %m{n}\n%m{n} = OpLabel\n"));
        let code: String = open.chain(close).collect();
        tiny_with("%bool = OpTypeBool\n%true = OpConstantTrue %bool", &code)
    };
    let folder = Folder::new();
    for nested in [&types as &dyn Fn(u32) -> String, &selections] {
        folder.write("big.spv", nested(MAX_NESTING));
        fuzz_replay_and_run(&folder, "--max-transformations 300").ok();
        for depth in [MAX_NESTING + 1, 50_000] {
            folder.write("big.spv", nested(depth));
            capped(&folder, "big.spv -o o.spv").refused("more than 1023 deep");
        }
    }
}

#[test]
fn an_array_of_a_billion_elements_is_never_spelt_out() {
    let declarations = "%uint = OpTypeInt 32 0
        %billion = OpConstant %uint 1000000000
        %array = OpTypeArray %5 %billion
        %square = OpTypeArray %array %billion
        %holder = OpTypeStruct %5 %square
        %null = OpConstantNull %array
        %pointer = OpTypePointer Function %array";
    let code = "%variable = OpVariable %pointer Function %null
        %value = OpLoad %array %variable
        %last = OpCompositeExtract %5 %value 999999999";
    let folder = Folder::new();
    folder.write("big.spv", tiny_with(declarations, code));
    let ran = fuzz_replay_and_run(&folder, "--donors . --max-transformations 1000");
    assert_eq!(ran.says("scalars").code, Some(4));
    assert!(folder.module("r.spv").size() < 50_000);
}

#[test]
#[ignore = "takes half a minute"]
fn a_chain_of_a_million_blocks() {
    let folder = Folder::new();
    let blocks = (10..1_000_010).flat_map(|label| [0x2_00f9, label, 0x2_00f8, label]);
    folder.write("big.spv", tiny_with_words(1_000_010, blocks));
    fuzz_replay_and_run(&folder, "--max-transformations 100").ok();
}

#[test]
#[ignore = "takes half a minute"]
fn the_largest_module_with_the_most_instructions() {
    let folder = Folder::new();
    let nops = std::iter::repeat_n(0x1_0000, (16 * MIB - assembled(TINY).len()) / 4);
    folder.write("big.spv", tiny_with_words(10, nops));
    capped(&folder, "big.spv -o s.spv --shrink four.json true").ok();
    capped(&folder, "big.spv -o o.spv --seed 1 --max-transformations 20").ok();
    capped(&folder, "big.spv -o r.spv --replay o.transformations").ok();
    assert!(folder.outputs("r") == folder.outputs("o"));
}

#[test]
#[ignore = "takes half a minute"]
fn the_longest_sequence() {
    let folder = Folder::new();
    let step = |fresh_id| steps::AddGlobalUndef { fresh_id, type_id: 5 }.into();
    folder.write("steps", encode_sequence(&(10..).take(MAX_STEPS).map(step).collect::<Vec<_>>()));
    capped(&folder, "tiny.spv -o o.spv --replay steps").ok().says("applied 1000000 of");
    capped(&folder, "tiny.spv -o r.spv --replay o.transformations_json").ok();
    assert!(folder.outputs("r") == folder.outputs("o"));
}
