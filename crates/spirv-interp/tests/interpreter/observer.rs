//! What an observer sees and can change.

use spirv_interp::{Invocation, Limits, Observer, Value};
use spirv_ir::Id;

use crate::shader::{Shader, below, compute, words};

const CALL: &str = "%pair = OpConstantComposite %uvec2 %u_1 %u_20
    %nested = OpTypeStruct %bool %uvec2
    %adder = OpTypeFunction %uint %function_uint %uint
    ---
    %variable = OpVariable %function_uint Function %u_300
    %second = OpCompositeExtract %uint %pair 1
    %mixed = OpCompositeConstruct %nested %true %pair
    %returned = OpFunctionCall %uint %add %variable %second
    OpStore %out %returned
    ---
    %add = OpFunction %uint None %adder
    %pointer = OpFunctionParameter %function_uint
    %amount = OpFunctionParameter %uint
    %start = OpLabel
    %loaded = OpLoad %uint %pointer
    %sum = OpIAdd %uint %loaded %amount
    OpReturnValue %sum
    OpFunctionEnd";

/// Calls a closure on one id.
struct On<F>(Id, F);

impl<F: FnMut(&mut Value<'_>)> Observer for On<F> {
    fn watches(&self, id: Id) -> bool {
        id == self.0
    }

    fn constant(&mut self, value: &mut Value<'_>) {
        self.1(value);
    }

    fn value(&mut self, _: Invocation, value: &mut Value<'_>) {
        assert_eq!(value.id(), self.0);
        self.1(value);
    }
}

/// The first word of the buffer.
fn run_on(shader: &Shader, name: &str, action: impl FnMut(&mut Value<'_>)) -> u32 {
    let mut observer = On(shader.id(name), action);
    let outputs = shader.program().run_observed(&shader.setup, &Limits::default(), &mut observer);
    words::<1>(&outputs.unwrap())[0]
}

#[test]
fn values_of_every_kind_can_be_overwritten() {
    let shader = compute(CALL);
    for (name, expected) in
        [("amount", 305), ("loaded", 25), ("returned", 5), ("u_20", 305), ("u_300", 25)]
    {
        assert_eq!(
            run_on(&shader, name, |value| assert!(value.overwrite(|_, _| 5))),
            expected,
            "{name}"
        );
    }
    assert_eq!(run_on(&shader, "pointer", |value| assert!(!value.overwrite(|_, _| 5))), 320);
}

#[test]
fn overwritten_scalars_fit_their_types() {
    let shader = compute(CALL);
    let mut seen = Vec::new();
    run_on(&shader, "mixed", |value| {
        value.overwrite(|_, _| u64::MAX);
        seen = value.scalars().iter().map(|scalar| scalar.bits()).collect();
    });
    assert_eq!(seen, [Some(1), Some(0xFFFF_FFFF), Some(0xFFFF_FFFF)]);
    let range = |path: &[u32]| shader.program().scalar_range(shader.id("nested"), path);
    assert_eq!([range(&[]), range(&[1]), range(&[1, 1])], [Some(0..3), Some(1..3), Some(2..3)]);
    assert_eq!(range(&[1, 2]), None);
}

#[test]
fn a_load_knows_its_variable_and_its_neighbours() {
    let shader = compute(CALL);
    let mut seen = None;
    run_on(&shader, "loaded", |value| {
        let bits = |name| value.scalars_of(shader.id(name)).unwrap()[0].bits();
        seen = Some((value.loaded_from(), bits("second"), bits("undef")));
    });
    assert_eq!(seen, Some((Some(shader.id("variable")), Some(20), None)));
}

#[derive(Default)]
struct Trace(Vec<(Invocation, &'static str, Id)>);

impl Observer for Trace {
    fn enter_function(&mut self, invocation: Invocation, function: Id) {
        self.0.push((invocation, "enter", function));
    }

    fn leave_function(&mut self, invocation: Invocation, function: Id) {
        self.0.push((invocation, "leave", function));
    }

    fn block(&mut self, invocation: Invocation, label: Id) {
        self.0.push((invocation, "block", label));
    }
}

#[test]
fn blocks_and_functions_are_seen_in_order() {
    let shader = compute(&below("%u_1", ""));
    let mut trace = Trace::default();
    shader.program().run_observed(&shader.setup, &Limits::default(), &mut trace).unwrap();
    let path = |x: u32| -> Vec<_> {
        let wanted = Invocation::Compute { workgroup: [0; 3], local: [x, 0, 0] };
        trace.0.iter().filter(|event| event.0 == wanted).map(|event| (event.1, event.2)).collect()
    };
    let [main, entry, then, merge] = ["main", "entry", "then", "merge"].map(|name| shader.id(name));
    let mut expected =
        vec![("enter", main), ("block", entry), ("block", then), ("block", merge), ("leave", main)];
    assert_eq!(path(0), expected);
    expected.remove(2);
    assert_eq!(path(1), expected);
}
