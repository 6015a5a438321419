//! Turns the values of an inputs file into bytes, guided by the shader's types.

use toml::{Table, Value};

use super::error::{Result, invalid, unknown};
use super::layout::{List, Member, Node};
use super::{Image, Location, ScalarKind, ScalarType, StageScalar};

/// The bytes of a whole block or image, if `value` gives them as a string of hexadecimal digits.
pub(super) fn raw_bytes(value: &Value) -> Result<Option<Vec<u8>>> {
    let Some(digits) = value.as_str().and_then(|text| text.strip_prefix("hex:")) else {
        return Ok(None);
    };
    let digits: Option<Vec<u32>> =
        digits.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16)).collect();
    match digits {
        Some(digits) if digits.len().is_multiple_of(2) => {
            Ok(Some(digits.chunks(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()))
        }
        _ => invalid("`hex:` must be followed by two hexadecimal digits for each byte"),
    }
}

/// The length that `value` gives to the runtime array of a block.
pub(super) fn runtime_length(node: &Node, value: &Value) -> Option<usize> {
    match node {
        Node::List(List { count: None, .. }) => Some(value.as_array()?.len()),
        Node::Struct(members) => members.iter().enumerate().find_map(|(index, member)| {
            let given =
                value.get(&member.name).or(value.get(index.to_string())).or(value.get(index));
            runtime_length(&member.node, given?)
        }),
        _ => None,
    }
}

/// Overwrites the parts of `bytes` that `value` gives.
pub(super) fn store(node: &Node, offset: usize, value: &Value, bytes: &mut [u8]) -> Result<()> {
    match (node, value) {
        (Node::Scalar(scalar), _) => scalar.write(bytes, offset, scalar.parse(value)?),
        (Node::Struct(members), Value::Table(table)) => {
            for (key, value) in table {
                store_member(member(members, key)?, offset, value, bytes)?;
            }
        }
        (Node::Struct(members), Value::Array(values)) => {
            expect_count(values.len(), members.len())?;
            for (member, value) in members.iter().zip(values) {
                store_member(member, offset, value, bytes)?;
            }
        }
        (Node::List(list), Value::Array(values)) => {
            expect_count(values.len(), list.count_in(offset, bytes.len()))?;
            for (index, value) in values.iter().enumerate() {
                store(&list.element, offset + index * list.stride, value, bytes)
                    .map_err(|error| error.at(format_args!("element {index}")))?;
            }
        }
        (Node::List(_), Value::Table(table)) => {
            fill(node, offset, bytes, |scalar, index| progression(table, scalar, index))?;
        }
        _ => fill(node, offset, bytes, |scalar, _| scalar.parse(value))?,
    }
    Ok(())
}

fn store_member(member: &Member, offset: usize, value: &Value, bytes: &mut [u8]) -> Result<()> {
    store(&member.node, offset + member.offset, value, bytes)
        .map_err(|error| error.at(&member.name))
}

/// A member by its name, or by its index for modules that are stripped of names.
fn member<'a>(members: &'a [Member], key: &str) -> Result<&'a Member> {
    let by_index = || members.get(key.parse::<usize>().ok()?);
    match members.iter().find(|member| member.name == key).or_else(by_index) {
        Some(member) => Ok(member),
        None => unknown("member", key, &members.iter().map(|m| &*m.name).collect::<Vec<_>>()),
    }
}

fn expect_count(found: usize, expected: usize) -> Result<()> {
    if found == expected {
        Ok(())
    } else {
        invalid(format!("expected {expected} values, found {found}"))
    }
}

/// Sets every scalar from its type and its position among the scalars.
fn fill(
    node: &Node,
    offset: usize,
    bytes: &mut [u8],
    value: impl Fn(ScalarType, u64) -> Result<u64>,
) -> Result<()> {
    let mut index = 0;
    let mut result = Ok(());
    node.visit(offset, bytes.len(), &mut |leaf| {
        if result.is_ok() {
            result =
                value(leaf.scalar, index).map(|bits| leaf.scalar.write(bytes, leaf.offset, bits));
        }
        index += 1;
    });
    result
}

/// `start + index * step`. Integers wrap.
fn progression(table: &Table, scalar: ScalarType, index: u64) -> Result<u64> {
    const KEYS: [&str; 2] = ["start", "step"];
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return unknown("key", key, &KEYS);
    }
    let [start, step] = KEYS.map(|key| table.get(key).map_or(Ok(0), |value| scalar.parse(value)));
    let start = start?;
    let step = step?;
    Ok(match scalar.kind {
        ScalarKind::Float => {
            scalar.float_bits(scalar.float(start) + index as f64 * scalar.float(step))
        }
        _ => start.wrapping_add(index.wrapping_mul(step)),
    })
}

/// The bits of one number for each type. A single number stands for all of them.
fn numbers(types: &[ScalarType], value: &Value) -> Result<Vec<u64>> {
    match value {
        Value::Array(values) => {
            expect_count(values.len(), types.len())?;
            types.iter().zip(values).map(|(scalar, value)| scalar.parse(value)).collect()
        }
        _ => types.iter().map(|scalar| scalar.parse(value)).collect(),
    }
}

/// `count` rows of numbers. A single row stands for all of them.
fn rows(types: &[ScalarType], count: usize, value: &Value) -> Result<Vec<Vec<u64>>> {
    match value {
        Value::Array(rows)
            if rows.iter().any(Value::is_array) || (types.len() == 1 && rows.len() > 1) =>
        {
            expect_count(rows.len(), count)?;
            let row = |(index, row)| {
                numbers(types, row).map_err(|e| e.at(format_args!("element {index}")))
            };
            rows.iter().enumerate().map(row).collect()
        }
        _ => Ok(vec![numbers(types, value)?; count]),
    }
}

/// The contents of a location at each of `count` vertices.
pub(super) fn locations(
    scalars: &[&StageScalar],
    count: usize,
    value: &Value,
) -> Result<Vec<Location>> {
    let types: Vec<ScalarType> = scalars.iter().map(|scalar| scalar.stored()).collect();
    let pack = |row: Vec<u64>| {
        let mut location = [0; 4];
        scalars.iter().zip(row).for_each(|(scalar, bits)| scalar.write(&mut location, bits));
        location
    };
    Ok(rows(&types, count, value)?.into_iter().map(pack).collect())
}

/// Overwrites the texels of all levels.
pub(super) fn store_texels(image: &mut Image, value: &Value) -> Result<()> {
    let format = image.format;
    let length = image.levels.iter().map(Vec::len).sum::<usize>();
    if let Some(raw) = raw_bytes(value)? {
        expect_count(raw.len(), length)?;
        image.levels.iter_mut().flatten().zip(raw).for_each(|(to, from)| *to = from);
        return Ok(());
    }
    let types = vec![ScalarType::word(format.kind()); format.channels()];
    let rows = rows(&types, length / format.texel_bytes(), value)?;
    let texels =
        image.levels.iter_mut().flat_map(|level| level.chunks_exact_mut(format.texel_bytes()));
    for (texel, row) in texels.zip(rows) {
        format.encode(std::array::from_fn(|at| row.get(at).map_or(0, |&bits| bits as u32)), texel);
    }
    Ok(())
}
