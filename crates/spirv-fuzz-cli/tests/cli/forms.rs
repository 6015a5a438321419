//! Files as users bring them give the same result as clean ones.

use spirv_ir::Names;

use crate::folder::{FOUR_STEPS, Folder, TINY, fixture};

const FUZZ: &str = "--seed 3 --max-transformations 30";

/// The text as editors and shells save it.
fn as_saved(text: &str) -> [Vec<u8>; 7] {
    let windows = text.replace('\n', "\r\n");
    let untidy = text.replace('\n', " \t\n\n");
    let marked = format!("\u{feff}{windows}");
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        windows.into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{untidy}").into(),
        text.trim_end().into(),
    ]
}

#[test]
fn a_module_may_be_big_endian_or_hexadecimal_or_assembly_or_piped() {
    let folder = Folder::new();
    folder.run(&format!("in.spv -o clean.spv {FUZZ}")).ok();
    let module = folder.module("in.spv");
    let little = folder.read("in.spv");
    let words = module.to_words();
    let big: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    let spell = |bytes: &[u8], item: fn(&u8) -> String| bytes.iter().map(item).collect::<String>();
    let texts = [
        module.disassemble(),
        words.iter().map(|word| format!("{word:#010x},\n")).collect(),
        words.iter().map(|word| format!("X{word:X} ")).collect(),
        spell(&little, |byte| format!("{byte:#04x}, ")),
        spell(&big, |byte| format!("x{byte:x}\n")),
        spell(&little, |byte| format!("{byte:02x} ")),
        spell(&big, |byte| format!("{byte:02X}")),
    ];
    let saved = texts[..2].iter().flat_map(|text| as_saved(text));
    let forms = saved.chain(texts.clone().map(String::into_bytes)).chain([big, little]);
    for (index, form) in forms.enumerate() {
        folder.write("in.txt", form);
        folder.run(&format!("in.txt -o o.spv {FUZZ}")).ok();
        assert!(folder.outputs("o") == folder.outputs("clean"), "form {index}");
    }
    for line in ["- -o p.spv --facts in.facts", "-o p.spv --facts in.facts -- -"] {
        folder.run_on(&format!("{FUZZ} {line}"), "in.txt").ok();
        assert!(folder.outputs("p") == folder.outputs("clean"), "{line}");
    }
    folder.run_on("- -o p.spv --replay -", "in.txt").refused("only one file");
}

#[test]
fn assembly_may_have_friendly_names() {
    let folder = Folder::new();
    let module = folder.module("tiny.spv");
    folder.write("named.spvasm", module.disassemble_with(&Names::friendly(&module)));
    assert!(folder.text("named.spvasm").contains("%void = OpTypeVoid"));
    folder.write("empty", "");
    folder.run("named.spvasm -o o.spv --replay empty").ok();
    // Names do not tell the numbers of their ids, so the modules are compared by name.
    let written = folder.module("o.spv");
    let code = |text: &str| -> Vec<String> {
        text.lines().filter(|line| !line.starts_with(';')).map(String::from).collect()
    };
    assert_eq!(
        code(&written.disassemble_with(&Names::friendly(&written))),
        code(&folder.text("named.spvasm"))
    );
}

#[test]
fn facts_sequences_and_donor_lists_may_come_from_any_editor() {
    let folder = Folder::new();
    folder.write("a donor.spv", fixture("modern/everything.spv"));
    let fuzz = "--seed 3 --max-transformations 200 -o o.spv";
    for (line, clean) in [
        (format!("in.spv {fuzz} --passes obfuscate_constants --facts"), folder.text("in.facts")),
        (
            format!("in.spv {fuzz} --passes donate_modules --donors"),
            "a donor.spv\ntiny.spv\n".into(),
        ),
        ("tiny.spv -o o.spv --replay".into(), FOUR_STEPS.into()),
    ] {
        let result = |contents: &[u8]| {
            folder.write("file", contents);
            folder.run_with(&line, &["file"]).ok();
            folder.outputs("o")
        };
        let expected = result(clean.as_bytes());
        assert!(!folder.steps("o").is_empty());
        assert!(as_saved(&clean).iter().all(|form| result(form) == expected), "{line}");
    }
}

#[test]
fn an_inputs_file_may_come_from_any_editor() {
    let folder = Folder::new();
    let result = |contents: &[u8]| {
        folder.write("inputs.toml", contents);
        folder.run(&format!("in.spv -o o.spv --inputs inputs.toml {FUZZ}")).ok();
        folder.read("o.facts")
    };
    let clean = String::from_utf8(fixture("shaders/fragment.toml")).unwrap();
    let expected = result(clean.as_bytes());
    assert!(as_saved(&clean).iter().all(|form| result(form) == expected));
}

#[test]
fn a_configuration_may_come_from_any_editor() {
    let folder = Folder::new();
    // The refusal shows that the last line was read, and starts no campaign.
    for form in as_saved("# A comment\ntargets = ['true {}']\nversion = 7\n") {
        folder.write("config.toml", form);
        folder.run("campaign tiny.spv --config config.toml").refused("version 7");
    }
}

#[test]
fn paths_may_hold_spaces_other_scripts_and_dots() {
    let folder = Folder::new();
    let fuzz = format!("{FUZZ} --passes obfuscate_constants");
    folder.run(&format!("in.spv -o clean.spv {fuzz}")).ok();
    for (input, stem, output) in [
        ("my shaders/a b.spv", "my shaders/a b", "my shaders/c d"),
        ("着色器/вход.frag.spv", "着色器/вход.frag", "着色器/έξοδος"),
        ("v1.2/shader", "v1.2/shader", "./v1.2/out"),
    ] {
        folder.write(input, folder.read("in.spv"));
        folder.write(&format!("{stem}.facts"), folder.read("in.facts"));
        folder.run_with(&fuzz, &[input, "-o", output]).ok();
        assert_eq!(folder.read(output), folder.read("clean.spv"));
        assert_eq!(folder.steps(output), folder.steps("clean"));
    }
}

#[test]
fn source_code_gets_the_command_that_compiles_it() {
    let folder = Folder::new();
    for (name, source, command) in [
        ("a b.frag", "void main() {}", "glslangValidator -V 'a b.frag' -o 'a b.spv'"),
        ("a.txt", "#version 450\nlayout(local_size_x = 1) in;", "-V -S comp a.txt -o a.spv"),
        (
            "a.hlsl",
            "float4 main() : SV_Target { return 0; }",
            "dxc -spirv -T ps_6_0 -E main a.hlsl",
        ),
        ("a.wgsl", "@compute @workgroup_size(1) fn main() {}", "naga a.wgsl a.spv"),
    ] {
        folder.write(name, source);
        folder.run_with("-o o.spv", &[name]).refused("Compile it first").says(command);
    }
}

#[test]
fn broken_text_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("hex.txt", "0x07230203 0xZZ");
    folder.run("hex.txt -o o.spv").refused("hex.txt: '0xZZ' is not valid");
    folder.write("null.json", FOUR_STEPS.replace("20", "null"));
    folder.run("tiny.spv -o o.spv --replay null.json").refused("expected a whole number at line 2");
    folder.write("latin.spvasm", [TINY.as_bytes(), b"; caf\xe9"].concat());
    folder.run("latin.spvasm -o o.spv").refused("not UTF-8");
    folder.write("colour.spvasm", format!("\x1b[1;30m; SPIR-V\n\x1b[0m{TINY}"));
    folder.run("colour.spvasm -o o.spv").refused("colour codes");
    folder.write("comment.json", format!("// Four steps\n{FOUR_STEPS}"));
    folder.run("tiny.spv -o o.spv --replay comment.json").refused("neither JSON");
    folder.run("in.spv -o o.spv --donors tiny.spv").refused("tiny.spv: this is a module");
}

#[test]
fn a_module_newer_than_the_grammar_is_not_called_invalid() {
    let folder = Folder::new();
    let mut later_version = folder.read("tiny.spv");
    later_version[5] = 7;
    let graph = "OpCapability GraphARM\nOpMemoryModel Logical Vulkan\nOpGraphEndARM";
    for (module, name) in [
        (crate::folder::fixture("faults/newer_grammar.hex"), "Capability 5120"),
        (crate::folder::fixture("faults/newer_grammar.hex"), "SPV_KHR_abort"),
        (b"OpCapability AbortKHR".to_vec(), "AbortKHR"),
        (graph.into(), "GraphARM"),
        (later_version, "0x00010700"),
    ] {
        folder.write("new/module.spv", module);
        for line in [
            "new/module.spv -o o.spv",
            "new/module.spv -o o.spv --replay four.json",
            "tiny.spv -o o.spv --donors new",
            "run new/module.spv",
            "compare tiny.spv new/module.spv",
            "campaign new/module.spv --target vulkan --count 1",
        ] {
            let ran = folder.run(line).refused("not supported").says(name);
            assert!(!ran.err.contains("invalid"), "{line}: {}", ran.err);
        }
    }
}
