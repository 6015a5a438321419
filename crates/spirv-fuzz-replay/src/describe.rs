//! A step on one line, for people.

use serde_json::{Map, Value};
use spirv_fuzz_proto::{Step, Transformation};
use spirv_ir::spirv::{Op, StorageClass};

/// Longer lists are cut short.
const LONGEST_LIST: usize = 8;

/// A step's kind and its fields, by name. Fields that are 0, false or empty are left out. The
/// wording may change between releases.
pub fn describe(step: &Step) -> String {
    let message = serde_json::to_value(Transformation { transformation: Some(step.clone()) })
        .unwrap_or_default();
    let fields = message.as_object().and_then(|message| message.values().next()?.as_object());
    format!("{} {}", step.kind(), fields.map(list_fields).unwrap_or_default()).trim_end().to_owned()
}

fn list_fields(fields: &Map<String, Value>) -> String {
    let snake_case = |name: &str| {
        name.chars()
            .flat_map(|c| {
                c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()])
            })
            .collect::<String>()
    };
    fields
        .iter()
        .map(|(name, value)| format!("{}={}", snake_case(name), spell(name, value)))
        .collect::<Vec<String>>()
        .join(" ")
}

fn spell(name: &str, value: &Value) -> String {
    let number = |value: &Value| value.as_u64().unwrap_or(0) as u32;
    let op = |value: &Value| {
        Op::from_u32(number(value)).map_or_else(|| value.to_string(), |op| format!("Op{op:?}"))
    };
    match value {
        Value::Number(_) if name == "opcode" => op(value),
        Value::Number(_) if name.ends_with("torageClass") => StorageClass::from_u32(number(value))
            .map_or_else(|| value.to_string(), |class| format!("{class:?}")),
        Value::Array(items) if name == "instruction" => {
            format!("[{} instructions, function %{}]", items.len(), number(&value[0]["resultId"]))
        }
        Value::Array(items) => {
            let shown = items.iter().take(LONGEST_LIST).map(|item| spell(name, item));
            let more = (items.len() > LONGEST_LIST)
                .then(|| format!("and {} more", items.len() - LONGEST_LIST));
            format!("[{}]", shown.chain(more).collect::<Vec<String>>().join(", "))
        }
        Value::Object(fields) if fields.contains_key("targetInstructionOpcode") => {
            let skipped = fields
                .get("numOpcodesToIgnore")
                .map(|count| format!(" skipping {count}"))
                .unwrap_or_default();
            format!(
                "({} from %{}{skipped})",
                op(&value["targetInstructionOpcode"]),
                number(&value["baseInstructionResultId"])
            )
        }
        Value::Object(fields) if fields.contains_key("idOfInterest") => {
            let user = spell("", &value["enclosingInstruction"]);
            format!(
                "(%{} as operand {} of {user})",
                value["idOfInterest"],
                number(&value["inOperandIndex"])
            )
        }
        Value::Object(_) if name == "freshIds" => {
            format!("{}+{}", number(&value["first"]), number(&value["count"]))
        }
        Value::Object(fields) if fields.contains_key("first") || fields.contains_key("second") => {
            format!("{}:{}", number(&value["first"]), number(&value["second"]))
        }
        Value::Object(fields) => format!("({})", list_fields(fields)),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}
