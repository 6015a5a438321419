//! The harness of every transformation's tests: a few lines of assembly, a message, and a snapshot
//! of what changed.
//!
//! Each module must pass the verifier and the check of the indexes, and Khronos's validator too.

mod khronos;
pub(crate) mod running;
pub(crate) mod shapes;
mod source;

use std::collections::{BTreeMap, BTreeSet};

use spirv_fuzz_facts::Data;
use spirv_fuzz_proto::{
    IdRange, IdUseDescriptor, InstructionDescriptor, Step, UInt32Pair,
    UniformBufferElementDescriptor,
};
use spirv_interp::interface::Outputs;
use spirv_ir::{Names, Version};

use crate::prelude::*;
use crate::rules::descriptors::{describe, describe_use};
use crate::{Rules, declared_ids};

/// Ids in the assembly get small numbers, so tests take fresh ids from 100 and overflow ids start here.
pub(crate) const FIRST_OVERFLOW_ID: u32 = 1000;

/// The range of ids that a test gives an extended kind.
pub(crate) const IDS: Option<IdRange> = Some(IdRange { first: 100, count: 800 });

/// Declares `%info`, the debug description of a function, and `%local`, that of a variable.
pub(crate) const DEBUG_FUNCTION: &str = include_str!("debug_function.spvasm");

#[derive(Clone)]
pub(crate) struct Case {
    pub state: State,
    names: Names,
    /// What the interpreter must give after each sound step, if the case is one that it runs.
    expected: Option<Outputs>,
}

impl Case {
    /// A compute shader from a fragment of assembly; see `source.rs` for what is filled in.
    #[track_caller]
    pub(crate) fn new(fragment: &str) -> Case {
        Case::whole(&source::complete(fragment, "GLCompute", "LocalSize 1 1 1"))
    }

    #[track_caller]
    pub(crate) fn fragment(fragment: &str) -> Case {
        Case::whole(&source::complete(fragment, "Fragment", "OriginUpperLeft"))
    }

    /// A module with nothing filled in.
    #[track_caller]
    pub(crate) fn whole(text: &str) -> Case {
        let (module, names) = Module::assemble_with(text, Version(1, 3))
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let case = Case {
            state: State::new(module).unwrap_or_else(|error| panic!("{error}\n{text}")),
            names,
            expected: None,
        };
        case.validate();
        case
    }

    /// The number of `%name`. A number stands for itself.
    #[track_caller]
    pub(crate) fn id(&self, name: &str) -> u32 {
        name.parse()
            .ok()
            .or(self.names.id(name).map(|id| id.0))
            .unwrap_or_else(|| panic!("there is no %{name}"))
    }

    /// The numbers of names separated by spaces.
    pub(crate) fn ids(&self, names: &str) -> Vec<u32> {
        names.split_whitespace().map(|name| self.id(name)).collect()
    }

    /// Pairs written as `"a:100 b:101"`.
    pub(crate) fn pairs(&self, pairs: &str) -> Vec<UInt32Pair> {
        let halves = self.ids(&pairs.replace(':', " "));
        halves.chunks(2).map(|pair| UInt32Pair { first: pair[0], second: pair[1] }).collect()
    }

    /// `"x"` is the instruction that defines `%x`, `"x/Store"` the first store from there on, and
    /// `"x/Store/1"` the second.
    #[track_caller]
    pub(crate) fn at(&self, place: &str) -> Option<InstructionDescriptor> {
        let mut parts = place.split('/');
        let base = self.id(parts.next()?);
        let Some(name) = parts.next() else {
            return describe(&self.state.ir, self.state.ir.def(Id(base))?);
        };
        let opcode = (0..8000)
            .find(|&number| Op::from_u32(number).is_some_and(|op| format!("{op:?}") == name));
        Some(InstructionDescriptor {
            base_instruction_result_id: base,
            target_instruction_opcode: opcode.expect("an opcode without `Op`"),
            num_opcodes_to_ignore: parts.next().map_or(0, |count| count.parse().unwrap()),
        })
    }

    /// Operand word `index` of the instruction [`Self::at`] a place.
    #[track_caller]
    pub(crate) fn operand(&self, place: &str, index: usize) -> Option<IdUseDescriptor> {
        describe_use(&self.state.ir, self.state.resolve(&self.at(place)).unwrap().0, index)
    }

    pub(crate) fn dead(self, labels: &str) -> Case {
        self.each(labels, |state, id| state.facts.add_dead_block(&state.ir, id))
    }

    pub(crate) fn livesafe(self, functions: &str) -> Case {
        self.each(functions, |state, id| state.facts.add_livesafe(&state.ir, id))
    }

    pub(crate) fn irrelevant(self, values: &str) -> Case {
        self.each(values, |state, id| state.facts.add_irrelevant(&state.ir, id))
    }

    pub(crate) fn irrelevant_pointee(self, pointers: &str) -> Case {
        self.each(pointers, |state, id| state.facts.add_irrelevant_pointee(&state.ir, id))
    }

    /// Each side is a name and then indexes: `"v 1"` is component 1 of `%v`.
    pub(crate) fn synonym(mut self, first: &str, second: &str) -> Case {
        let [first, second] = [first, second].map(|side| self.ids(side));
        let [first, second] = [&first, &second].map(|side| Data::new(Id(side[0]), &side[1..]));
        assert!(self.state.facts.add_synonym(&self.state.ir, first, second));
        self
    }

    /// A uniform fact about set 0.
    pub(crate) fn uniform(mut self, binding: u32, index: &[u32], words: &[u32]) -> Case {
        let descriptor =
            UniformBufferElementDescriptor { descriptor_set: 0, binding, index: index.to_vec() };
        assert!(self.state.facts.add_uniform(&self.state.ir, &descriptor, words));
        self
    }

    pub(crate) fn with_overflow_ids(mut self) -> Case {
        self.state.set_overflow(Some(FIRST_OVERFLOW_ID));
        self
    }

    /// Pads the entry point to the longest instruction there is. Only rejections can follow.
    pub(crate) fn with_full_interface(mut self) -> Case {
        let entry = self.state.ir.entry_points().next().unwrap().inst;
        let filler = self.id("void");
        self.state.ir.edit_operands(entry, |words| words.resize(spirv_ir::MAX_OPERANDS, filler));
        self
    }

    fn each(mut self, names: &str, add: fn(&mut State, Id) -> bool) -> Case {
        for id in self.ids(names) {
            assert!(add(&mut self.state, Id(id)), "the fact about %{id} is refused");
        }
        self
    }

    /// Applies a step under the strict rules, with no snapshot.
    #[track_caller]
    pub(crate) fn step(&mut self, step: impl Into<Step>) {
        self.run(&step.into(), Rules::Strict);
    }

    /// Applies a step whatever its hazards, with no snapshot.
    #[track_caller]
    pub(crate) fn step_despite_hazards(&mut self, step: impl Into<Step>) {
        self.run(&step.into(), Rules::Reference);
    }

    /// Applies a step under the strict rules, and compares the change in the module and the facts
    /// with `snapshots/KIND.NAME.snap`. The one named `example` goes into the catalogue.
    #[track_caller]
    pub(crate) fn applies(&mut self, name: &str, step: impl Into<Step>) {
        let step = step.into();
        let before = self.listing();
        self.run(&step, Rules::Strict);
        let after = self.listing();
        let diff = similar::TextDiff::from_lines(&before, &after)
            .unified_diff()
            .context_radius(1)
            .to_string();
        let lines: Vec<&str> = diff
            .lines()
            .skip(1)
            .map(|line| if line.starts_with("@@") { "  ..." } else { line })
            .collect();
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../../snapshots");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings
            .bind(|| insta::assert_snapshot!(format!("{}.{name}", step.kind()), lines.join("\n")));
    }

    /// The step is not applicable under any rules.
    #[track_caller]
    pub(crate) fn rejects(&self, step: impl Into<Step>, reason: &str) {
        assert_eq!(self.state.check(&step.into()).map_err(Rejection::reason), Err(reason));
    }

    /// The step gives a valid module under the reference's rules, and the strict rules refuse it.
    #[track_caller]
    pub(crate) fn hazard(&self, step: impl Into<Step>, reason: &str) {
        let step = step.into();
        let hazards = self.clone().run(&step, Rules::Reference);
        assert!(hazards.reasons().contains(&reason), "the hazards are {hazards:?}");
        assert!(self.state.clone().apply(&step, Rules::Strict).is_err_and(Rejection::is_hazard));
    }

    #[track_caller]
    fn run(&mut self, step: &Step, rules: Rules<'_>) -> Hazards {
        let sequence = [step.clone()];
        for file in [
            spirv_fuzz_proto::encode_sequence(&sequence),
            spirv_fuzz_proto::sequence_to_json(&sequence),
        ] {
            assert_eq!(spirv_fuzz_proto::decode_sequence(&file).unwrap(), sequence);
        }
        let defined =
            |ir: &Module| ir.all_insts().map(|inst| ir.result(inst)).collect::<BTreeSet<Id>>();
        let before = defined(&self.state.ir);
        let hazards = match self.state.apply(step, rules) {
            Ok(hazards) => hazards,
            Err(rejection) => panic!("{rejection:?}"),
        };
        for &id in defined(&self.state.ir).difference(&before) {
            assert!(
                id.0 >= FIRST_OVERFLOW_ID || declared_ids(step).any(|declared| declared == id),
                "{id} is not declared"
            );
        }
        self.validate();
        if let Some(expected) = self.expected.as_ref().filter(|_| hazards.is_empty()) {
            assert_eq!(&self.outputs(), expected, "{}", self.listing());
        }
        hazards
    }

    #[track_caller]
    fn validate(&self) {
        let ir = &self.state.ir;
        let outcome =
            ir.verify().map_err(|error| error.to_string()).and_then(|()| ir.verify_indexes());
        let outcome = outcome.and_then(|()| khronos::validate(ir));
        assert!(outcome.is_ok(), "{}\n{}", outcome.unwrap_err(), self.listing());
    }

    /// The module, and then the facts as comments.
    fn listing(&self) -> String {
        let facts = &self.state.facts;
        let spell = |id: Id| self.names.name(id).map_or(id.to_string(), |name| format!("%{name}"));
        let mut text: String = self
            .state
            .ir
            .disassemble_with(&self.names)
            .lines()
            .map(|line| format!(" {}\n", line.trim()))
            .collect();
        let lists = [
            (facts.dead_labels(), "is dead"),
            (facts.livesafe_ids(), "is livesafe"),
            (facts.irrelevant_ids(), "is irrelevant"),
            (facts.irrelevant_pointers(), "has an irrelevant pointee"),
        ];
        for (ids, what) in lists {
            text.extend(ids.iter().map(|&id| format!(" ; {} {what}\n", spell(id))));
        }
        let mut classes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for part in (0..facts.part_count()).filter_map(|number| facts.part_at(number)) {
            classes
                .entry(facts.class_of(part))
                .or_default()
                .insert((facts.object_of(part), facts.path_of(part)));
        }
        for class in classes.into_values().filter(|class| class.len() > 1).collect::<BTreeSet<_>>()
        {
            let members =
                class.iter().map(|(id, path)| spell(*id) + &format!("{path:?}").replace("[]", ""));
            text += &format!(" ; {}\n", members.collect::<Vec<_>>().join(" = "));
        }
        text
    }
}
