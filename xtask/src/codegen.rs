//! Generates the protobuf bindings. They are committed, so that users need no build script.

use anyhow::{Context, Result, ensure};
use prost::Message;
use protox::prost_reflect::{DescriptorPool, FieldDescriptor, Kind};

use crate::files;

const PACKAGE: &str = "spvtools.fuzz.protobufs";
const NOTICE: &str =
    "// @generated from proto/spirv_fuzz.proto by `cargo xtask codegen`. Do not edit.\n";

pub(crate) fn run(check: bool) -> Result<()> {
    let descriptors = protox::compile(["spirv_fuzz.proto"], [files::root().join("proto")])?;
    let encoded = descriptors.encode_to_vec();
    let pool = DescriptorPool::decode(encoded.as_slice())?;
    let scratch = tempfile::tempdir()?;
    tonic_prost_build::configure()
        .enum_attribute(".", "#[non_exhaustive]")
        // Programs rely on these, and prost leaves them out where a list of messages is held.
        .type_attribute(".spvtools.fuzz.protobufs.Fact", "#[derive(Eq, Hash)]")
        .type_attribute(".spvtools.fuzz.protobufs.FactLearned", "#[derive(Eq, Hash)]")
        .out_dir(scratch.path())
        .compile_fds(descriptors)?;
    pbjson_build::Builder::new()
        .register_descriptors(&encoded)?
        .out_dir(scratch.path())
        .build(&[".spvtools"])?;

    let generated =
        |suffix: &str| files::read_text(&scratch.path().join(format!("{PACKAGE}{suffix}")));
    let outputs = [
        ("messages.rs", generated(".rs")?),
        ("json.rs", write_unknown_values_as_numbers(&generated(".serde.rs")?)?),
        ("kinds.rs", kinds(&pool)?),
        ("ids.rs", id_listings(&pool)),
    ];
    for (name, text) in outputs {
        let path = files::root().join("crates/spirv-fuzz-proto/src/generated").join(name);
        files::update(&path, format!("{NOTICE}{text}").as_bytes(), check)?;
    }
    Ok(())
}

/// A binary file can hold any number in an enum field. Protobuf's JSON form has the number for a
/// value without a name, where `pbjson` fails.
fn write_unknown_values_as_numbers(code: &str) -> Result<String> {
    const FAILURE: &str =
        r#".map_err(|_| serde::ser::Error::custom(format!("Invalid variant {}", "#;
    ensure!(code.contains(FAILURE), "pbjson-build now writes enums in another way");
    let patch = |line: &str| match line.split_once(FAILURE) {
        Some((indent, rest)) => {
            let field = rest.trim_end_matches([')', '?', ';']);
            format!("{indent}.map_or({field}.into(), |known| serde_json::json!(known));\n")
        }
        None => format!("{line}\n"),
    };
    Ok(code.lines().map(patch).collect())
}

/// A macro that lists the kinds, from which every table of them is made.
fn kinds(pool: &DescriptorPool) -> Result<String> {
    let step = pool
        .get_message_by_name(&format!("{PACKAGE}.Transformation"))
        .context("no Transformation message")?;
    let mut rows = String::new();
    for field in step.fields() {
        let kind = field.kind();
        let message = kind.as_message().context("a kind is not a message")?.name();
        let variant: String =
            field.name().split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        rows += &format!(
            "            ({variant}, {message}, \"{}\", {})\n",
            field.name(),
            field.number()
        );
    }
    Ok(format!(
        "/// Calls a macro with `(Variant, Message, \"name\", number)` for each kind of transformation.\n\
         #[doc(hidden)]\n#[macro_export]\nmacro_rules! for_each_kind {{\n    ($callback:ident) => {{\n        \
         $callback! {{\n{rows}        }}\n    }};\n}}\n"
    ))
}

/// For each message, the code that lists its ids.
fn id_listings(pool: &DescriptorPool) -> String {
    let mut code = String::new();
    for message in pool.all_messages().filter(|message| message.oneofs().len() == 0) {
        let fields = message.fields().filter(holds_ids);
        let lines: String =
            fields.map(|field| format!("        self.{}.list_ids(all);\n", field.name())).collect();
        if !message.name().ends_with("Sequence") {
            let all = if lines.is_empty() { "_" } else { "all" };
            code += &format!(
                "impl crate::ids::ListsIds for {} {{\n    fn list_ids(&self, {all}: &mut Vec<u32>) {{\n{lines}    }}\n}}\n",
                message.name()
            );
        }
    }
    code
}

fn holds_ids(field: &FieldDescriptor) -> bool {
    let file = field.parent_file();
    let mut places =
        file.file_descriptor_proto().source_code_info.iter().flat_map(|info| &info.location);
    let is_literal = places
        .any(|place| place.path == field.path() && place.trailing_comments().trim() == "literal");
    matches!(field.kind(), Kind::Uint32 | Kind::Message(_)) && !is_literal
}
