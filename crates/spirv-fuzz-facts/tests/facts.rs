//! Each kind of fact, as a facts file would give it.

use spirv_fuzz_facts::{Facts, describe};
use spirv_fuzz_proto::{Fact, decode_facts};
use spirv_ir::spirv::Op;
use spirv_ir::{Id, Module, Names, Version};

/// Facts are believed, so the values need only have the right types.
const MODULE: &str = "
    OpCapability Shader
    OpCapability Float64
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main \"main\"
    OpDecorate %uniform DescriptorSet 0
    OpDecorate %uniform Binding 0
    OpDecorate %alias1 DescriptorSet 0
    OpDecorate %alias1 Binding 1
    OpDecorate %alias2 DescriptorSet 0
    OpDecorate %alias2 Binding 1
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %double = OpTypeFloat 64
    %v2int = OpTypeVector %int 2
    %two = OpConstant %int 2
    %twenty = OpConstant %int 20
    %special = OpSpecConstant %int 2
    %long_row = OpTypeArray %int %twenty
    %grid = OpTypeArray %v2int %two
    %unsized = OpTypeArray %int %special
    %block = OpTypeStruct %int %float %double %v2int
    %block_pointer = OpTypePointer Uniform %block
    %int_pointer = OpTypePointer Function %int
    %uniform = OpVariable %block_pointer Uniform
    %alias1 = OpVariable %block_pointer Uniform
    %alias2 = OpVariable %block_pointer Uniform
    VALUES
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %var = OpVariable %int_pointer Function
    %other_var = OpVariable %int_pointer Function
    %loaded = OpLoad %int %var
    OpBranch %next
    %next = OpLabel
    OpReturn
    OpFunctionEnd
    %helper = OpFunction %void None %fn
    %helper_entry = OpLabel
    OpReturn
    OpFunctionEnd";

const VALUES: [(&str, &str); 8] = [
    ("int", "a b c d e"),
    ("bool", "p q r"),
    ("float", "x y z"),
    ("double", "wide"),
    ("v2int", "u v"),
    ("long_row", "row1 row2"),
    ("grid", "grid1 grid2"),
    ("unsized", "unsized1 unsized2"),
];

struct World {
    ir: Module,
    names: Names,
    facts: Facts,
}

impl World {
    fn new() -> World {
        let declare = |(ty, names): (&'static str, &'static str)| {
            names.split(' ').map(move |name| format!("%{name} = OpUndef %{ty}\n"))
        };
        let text =
            MODULE.replace("VALUES", &VALUES.into_iter().flat_map(declare).collect::<String>());
        let (ir, names) = Module::assemble_with(&text, Version(1, 3)).unwrap();
        World { ir, names, facts: Facts::default() }
    }

    /// A name that the module lacks stands for an undefined id.
    fn id(&self, name: &str) -> u32 {
        self.names.id(name).map_or(999, |id| id.0)
    }

    /// `v.1` is component 1 of `%v`.
    fn data(&self, text: &str) -> String {
        let (name, path) = text.split_once('.').unwrap_or((text, ""));
        format!(r#"{{"object": {}, "index": [{}]}}"#, self.id(name), path.replace('.', ","))
    }

    fn parse(&self, text: &str) -> Fact {
        let about = |kind, field, name| format!(r#""{kind}": {{"{field}": {}}}"#, self.id(name));
        let json = match text.split(' ').collect::<Vec<&str>>()[..] {
            ["dead", name] => about("blockIsDeadFact", "blockId", name),
            ["livesafe", name] => about("functionIsLivesafeFact", "functionId", name),
            ["irrelevant", name] => about("idIsIrrelevant", "resultId", name),
            ["pointee", name] => about("pointeeValueIsIrrelevantFact", "pointerId", name),
            ["uniform", binding, index, words] => format!(
                r#""constantUniformFact": {{"constantWord": {words},
                "uniformBufferElementDescriptor": {{"binding": {binding}, "index": {index}}}}}"#
            ),
            [left, "==", right] => {
                let left = self.data(left);
                let right = self.data(right);
                format!(r#""dataSynonymFact": {{"data1": {left}, "data2": {right}}}"#)
            }
            [result, "=", op, ref operands @ ..] => {
                let is_named =
                    |n: &u32| Op::from_u32(*n).is_some_and(|known| format!("{known:?}") == op);
                let lhs = self.id(result);
                let opcode = (0..200).find(is_named).unwrap();
                let rhs: Vec<u32> = operands.iter().map(|name| self.id(name)).collect();
                format!(
                    r#""idEquationFact": {{"lhsId": {lhs}, "opcode": {opcode}, "rhsId": {rhs:?}}}"#
                )
            }
            _ => panic!("{text} is no fact"),
        };
        decode_facts(format!(r#"{{"fact": [{{{json}}}]}}"#).as_bytes()).unwrap().remove(0)
    }

    #[track_caller]
    fn add(&mut self, list: &str) -> &mut World {
        for text in list.split("; ") {
            assert!(self.facts.add(&self.ir, &self.parse(text)), "{text} is refused");
        }
        self
    }

    #[track_caller]
    fn refuses(&mut self, list: &str) -> &mut World {
        for text in list.split("; ") {
            let fact = self.parse(text);
            let parts = self.facts.part_count();
            assert!(!self.facts.add(&self.ir, &fact), "{text} is accepted");
            assert!(!self.facts.holds(&self.ir, &fact) && self.facts.part_count() == parts);
        }
        self
    }

    #[track_caller]
    fn expect(&mut self, list: &str, known: bool) -> &mut World {
        for text in list.split("; ") {
            assert_eq!(self.facts.holds(&self.ir, &self.parse(text)), known, "{text}");
        }
        self
    }

    #[track_caller]
    fn knows(&mut self, list: &str) -> &mut World {
        self.expect(list, true)
    }

    #[track_caller]
    fn lacks(&mut self, list: &str) -> &mut World {
        self.expect(list, false)
    }

    fn close(&mut self, class_limit: u32) -> &mut World {
        self.facts.close_synonyms(&self.ir, class_limit);
        self
    }

    fn delete(&mut self, name: &str) -> &mut World {
        self.ir.delete(self.ir.def(Id(self.id(name))).unwrap());
        self
    }
}

#[test]
fn deadness_is_not_inferred() {
    World::new()
        .refuses("dead a; dead main")
        .add("dead entry")
        .knows("dead entry")
        .lacks("dead next");
}

#[test]
fn an_entry_point_is_not_livesafe() {
    World::new()
        .refuses("livesafe main; livesafe entry")
        .add("livesafe helper")
        .knows("livesafe helper");
}

#[test]
fn irrelevant_ids_are_values_without_synonyms() {
    World::new()
        .add("a == b; c == u.0")
        .refuses("irrelevant var; irrelevant int; irrelevant nothing; irrelevant a")
        .add("irrelevant u; irrelevant d")
        .refuses("d == e; v == u; e = SNegate d; d = SNegate e")
        .delete("d")
        .knows("irrelevant d");
}

#[test]
fn values_of_dead_blocks_are_irrelevant_and_keep_their_synonyms() {
    World::new()
        .add("loaded == a")
        .lacks("irrelevant loaded")
        .add("dead entry")
        .knows("irrelevant loaded; loaded == a")
        .lacks("irrelevant var");
}

#[test]
fn an_irrelevant_pointee_does_not_spread() {
    World::new()
        .refuses("pointee a; pointee nothing")
        .add("pointee var; var == other_var")
        .refuses("pointee other_var")
        .knows("pointee var")
        .lacks("irrelevant var; irrelevant loaded");
}

#[test]
fn uniforms_are_finite_scalars_of_one_variable() {
    let good = "uniform 0 [0] [7]; uniform 0 [0] [8]; uniform 0 [2] [0,0]; uniform 0 [3,1] [7]";
    World::new()
        .refuses("uniform 1 [0] [7]; uniform 2 [0] [7]; uniform 0 [3] [7]; uniform 0 [4] [7]")
        .refuses("uniform 0 [1] []; uniform 0 [2] [0]; uniform 0 [0] [7,7]")
        .refuses("uniform 0 [1] [2139095040]; uniform 0 [2] [1,2146435072]")
        .add(good)
        .knows(good);
}

#[test]
fn synonyms_are_transitive_even_through_deleted_ids() {
    World::new()
        .lacks("a == a")
        .add("a == b; x == b")
        .delete("b")
        .knows("a == a; x == a")
        .lacks("a == c");
}

#[test]
fn synonyms_must_fit_the_module() {
    World::new()
        .refuses("nothing == a; a == nothing; u.2 == a; a.0 == b; a == u; a == p; x == wide");
}

#[test]
fn synonyms_extend_to_ten_components_and_the_last() {
    World::new()
        .add("row1 == row2; grid1 == grid2; unsized1 == unsized2")
        .knows("row1.9 == row2.9; row1.19 == row2.19; grid1.1.0 == grid2.1.0; unsized1 == unsized2")
        .lacks("row1.10 == row2.10; row1.0 == row2.1; unsized1.0 == unsized2.0");
}

#[test]
fn equations_cancel() {
    for (equations, synonym) in [
        ("x = Bitcast a", "x == a"),
        ("b = ISub d c; a = IAdd b c", "a == d"),
        ("c = ISub d b; a = IAdd b c", "a == d"),
        ("b = IAdd c e; a = ISub b c", "a == e"),
        ("b = IAdd d c; a = ISub b c", "a == d"),
        ("c = ISub b e; a = ISub b c", "a == e"),
        ("b = ISub c e; a = ISub b c; d = SNegate a", "d == e"),
        ("c = IAdd b e; a = ISub b c; d = SNegate a", "d == e"),
        ("c = IAdd e b; a = ISub b c; d = SNegate a", "d == e"),
        ("b = SNegate d; a = SNegate b", "a == d"),
        ("q = LogicalNot r; p = LogicalNot q", "p == r"),
        ("c == e; b = ISub d e; a = IAdd b c", "a == d"),
    ] {
        World::new().add(equations).knows(synonym);
    }
}

#[test]
fn equations_are_not_revisited_or_compared() {
    World::new().add("b = ISub d e; a = IAdd b c; c == e").lacks("a == d");
    World::new().add("a = IAdd c d; b = IAdd c d").lacks("a == b").refuses("irrelevant c");
}

#[test]
fn equal_integers_convert_to_equal_floats_of_one_width() {
    World::new()
        .add("x = ConvertSToF a; y = ConvertSToF b; z = ConvertUToF a; wide = ConvertSToF a")
        .lacks("x == y")
        .add("a == b")
        .knows("x == y")
        .lacks("x == z; x == wide");
}

#[test]
fn malformed_equations_are_refused() {
    World::new().refuses("a = IAdd b; a = SNegate; a = Bitcast wide; a = Bitcast nothing");
}

#[test]
fn closure_needs_every_component_and_reaches_a_fixed_point() {
    World::new()
        .add("grid1.0.0 == grid2.0.0; grid1.0.1 == grid2.0.1; grid1.1.0 == grid2.1.0")
        .close(100)
        .knows("grid1.0 == grid2.0")
        .lacks("grid1.1 == grid2.1; grid1 == grid2")
        .add("grid1.1.1 == grid2.1.1")
        .close(100)
        .knows("grid1 == grid2");
}

#[test]
fn closure_skips_large_classes_and_waits_for_a_merge() {
    World::new()
        .add("u.0 == v.0; u.1 == v.1; a == u.0")
        .close(2)
        .close(3)
        .lacks("u == v")
        .add("b == c")
        .close(3)
        .knows("u == v");
}

#[test]
fn facts_are_described_on_one_line() {
    let world = World::new();
    assert_eq!(describe(&world.parse("uniform 1 [3,0] [7]")), "(0, 1)[3, 0] == [7]");
    assert_eq!(describe(&world.parse("nothing == nothing.0.1")), "999[] = 999[0, 1]");
    assert_eq!(describe(&world.parse("nothing = SNegate nothing")), "999 126 999");
}
