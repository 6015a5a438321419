use spirv_ir::spirv::Op;
use spirv_ir::{BlockPosition, CallGraph, Contains, Module, Position};

use crate::{fixtures, id, shader};

const LOOP: &str = "
    OpBranch %header
    %header = OpLabel
    OpLoopMerge %merge %continue None
    OpBranch %switch
    %switch = OpLabel
    %x = OpIAdd %int %one %one
    OpSelectionMerge %after None
    OpSwitch %x %after 1 %case
    %case = OpLabel
    OpBranch %merge
    %after = OpLabel
    OpReturn
    %continue = OpLabel
    OpBranch %header
    %merge = OpLabel
    OpReturn";

#[test]
fn dominance_and_constructs() {
    let (ir, names) = shader("", LOOP);
    ir.verify().unwrap();
    let [entry, header, switch, case, after, next, merge] =
        ["entry", "header", "switch", "case", "after", "continue", "merge"]
            .map(|name| ir.block(id(&names, name)).unwrap());
    assert_eq!(ir.predecessors(header).as_slice(), [entry, next]);
    assert!(
        !ir.is_reachable(next) && !ir.dominates(next, next) && ir.is_structurally_reachable(next)
    );
    assert_eq!(ir.strict_dominators(merge).collect::<Vec<_>>(), [case, switch, header, entry]);
    assert!(ir.post_dominates(switch, next) && !ir.post_dominates(merge, switch));
    assert_eq!(
        [header, switch, case, after, merge].map(|block| ir.containing_construct(block)),
        [None, Some(header), Some(switch), Some(header), None]
    );
    assert_eq!(
        (ir.containing_switch(case), ir.containing_loop(case), ir.loop_depth(case)),
        (Some(switch), Some(header), 1)
    );
    assert!(ir.in_continue_part(next) && !ir.in_continue_part(after));
    assert_eq!(ir.back_edge_block(header), Some(next));
    assert!(
        ir.is_available_before(id(&names, "x"), ir.terminator(merge))
            && !ir.is_available_before(id(&names, "x"), ir.terminator(next))
    );
    assert_eq!(
        ir.dominance_with(ir.function_of(entry), &[(header, &[switch, merge])])
            .immediate_dominator(merge),
        Some(header)
    );
}

#[test]
fn callers_come_before_callees() {
    let mut calls = 0;
    for (_, bytes) in fixtures() {
        let ir = Module::from_bytes(&bytes).unwrap();
        let graph = CallGraph::new(&ir);
        let order = graph.callers_first();
        assert_eq!(order.len(), ir.functions().count());
        for (position, &caller) in order.iter().enumerate() {
            for callee in graph.callees(caller) {
                assert!(
                    order[position + 1..].contains(&callee)
                        && ir.transitive_callers(callee).contains(&caller)
                );
                calls += 1;
            }
        }
    }
    assert!(calls > 50);
}

#[test]
fn types_that_share_parts_cost_no_exponential_time() {
    let doubled = |name: &str| {
        (0..200)
            .map(|level| {
                format!("%{name}{} = OpTypeStruct %{name}{level} %{name}{level}\n", level + 1)
            })
            .collect::<String>()
    };
    let (ir, names) = shader(
        &format!(
            "%a0 = OpTypeStruct %float\n%b0 = OpTypeStruct %float\n{}{}",
            doubled("a"),
            doubled("b")
        ),
        "OpReturn",
    );
    assert!(ir.structurally_equal(id(&names, "a200"), id(&names, "b200")));
    assert!(!ir.structurally_equal(id(&names, "a200"), id(&names, "b199")));
    let summary = ir.summary(id(&names, "a200"));
    assert_eq!((summary.contains, summary.leaves, summary.depth), (Contains::FLOAT, u32::MAX, 201));
}

#[test]
fn a_chain_of_a_million_blocks_needs_no_deep_stack() {
    let (mut ir, names) = shader("", "OpReturn");
    let entry = ir.block(id(&names, "entry")).unwrap();
    let exit = ir.terminator(entry);
    let mut last = entry;
    for _ in 0..1_000_000 {
        let label = ir.take_id();
        ir.insert_statement(Position::End(last), Op::Branch, &[label.0]);
        last = ir.add_block(BlockPosition::After(last), label);
    }
    ir.move_inst(exit, Position::End(last));
    ir.verify().unwrap();
    assert!(
        ir.dominates(entry, last)
            && ir.post_dominates(last, entry)
            && ir.containing_loop(last).is_none()
    );
}
