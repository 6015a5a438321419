//! Completes a fragment of assembly into a module.
//!
//! - Lines are sorted into their sections, so a capability or decoration can stand anywhere.
//! - What lies between the first label and the first `OpFunction` is the body of `%main`. Without
//!   one, `%main` just returns. The functions after it are written out in full.
//! - The Shader capability, the memory model and the entry point are added unless the fragment has
//!   its own memory model or entry point. `; Version: 1.5` sets the version.
//! - These names are declared where first used, unless the fragment defines them: `%void`, `%fn`
//!   (void, no parameters), `%bool`, `%int`, `%uint`, `%float`, `%v3int` and the like, `%true`,
//!   `%false`, `%int_7`, `%float_n2` (minus two), `%ptr_Function_T` for any class and type T, and
//!   `%glsl`. A line `; needs %true %uint` declares some that nothing mentions.

use std::collections::HashSet;

const SECTIONS: [&[&str]; 9] = [
    &["; Version"],
    &["OpCapability"],
    &["OpExtension"],
    &["OpExtInstImport"],
    &["OpMemoryModel"],
    &["OpEntryPoint"],
    &["OpExecutionMode"],
    &["OpString", "OpSource", "OpName", "OpMemberName"],
    &["OpDecorat", "OpMemberDecorate", "OpGroupDecorate", "OpGroupMemberDecorate"],
];

pub(super) fn complete(fragment: &str, model: &str, mode: &str) -> String {
    let mut lines: Vec<String> = fragment.lines().map(|line| line.trim().to_owned()).collect();
    if !fragment.contains("OpMemoryModel") {
        lines.splice(
            0..0,
            ["OpCapability Shader", "OpMemoryModel Logical GLSL450"].map(String::from),
        );
    }
    if !fragment.contains("OpEntryPoint") {
        lines.splice(
            0..0,
            [
                format!("OpEntryPoint {model} %main \"main\""),
                format!("OpExecutionMode %main {mode}"),
            ],
        );
    }
    let functions =
        lines.iter().position(|line| line.contains("OpFunction ")).unwrap_or(lines.len());
    if !fragment.contains("%main = ") {
        lines.insert(functions, "OpFunctionEnd".into());
        let label = lines[..functions].iter().position(|line| line.contains("OpLabel"));
        let body =
            label.is_none().then_some(["%main_entry = OpLabel", "OpReturn"]).into_iter().flatten();
        let start = label.unwrap_or(functions);
        lines.splice(
            start..start,
            ["%main = OpFunction %void None %fn"].into_iter().chain(body).map(String::from),
        );
    }
    let mut defined: HashSet<String> =
        lines.iter().filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())).collect();
    let mut globals = Vec::new();
    let mut code = Vec::new();
    for line in lines {
        declare_used(&line, &mut defined, &mut globals);
        let is_code = !code.is_empty() || line.contains("OpFunction ");
        if is_code { code.push(line) } else { globals.push(line) }
    }
    globals.extend(code);
    globals.sort_by_key(|line| {
        SECTIONS
            .iter()
            .position(|keys| keys.iter().any(|key| line.contains(key)))
            .unwrap_or(SECTIONS.len())
    });
    globals.join("\n")
}

fn declare_used(line: &str, defined: &mut HashSet<String>, globals: &mut Vec<String>) {
    if line.starts_with("OpDecorate") || line.starts_with("OpName") {
        return;
    }
    for name in line.split_whitespace().filter(|word| word.starts_with('%')) {
        if let Some(declaration) =
            declaration(&name[1..]).filter(|_| defined.insert(name.to_owned()))
        {
            declare_used(&declaration, defined, globals);
            globals.push(format!("{name} = {declaration}"));
        }
    }
}

fn declaration(name: &str) -> Option<String> {
    let fixed = match name {
        "void" => "OpTypeVoid",
        "fn" => "OpTypeFunction %void",
        "bool" => "OpTypeBool",
        "int" => "OpTypeInt 32 1",
        "uint" => "OpTypeInt 32 0",
        "float" => "OpTypeFloat 32",
        "true" => "OpConstantTrue %bool",
        "false" => "OpConstantFalse %bool",
        "glsl" => "OpExtInstImport \"GLSL.std.450\"",
        _ => "",
    };
    Some(match (name.split_once('_'), name.split_at_checked(2)) {
        _ if !fixed.is_empty() => fixed.to_owned(),
        (Some(("ptr", rest)), _) => format!("OpTypePointer {}", rest.replacen('_', " %", 1)),
        (Some((ty, value)), _) => {
            format!("OpConstant %{ty} {}", value.replacen('n', "-", 1).parse::<i64>().ok()?)
        }
        (_, Some((size @ ("v2" | "v3" | "v4"), scalar))) if !scalar.is_empty() => {
            format!("OpTypeVector %{scalar} {}", &size[1..])
        }
        _ => return None,
    })
}
