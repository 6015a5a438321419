//! Lists the ids in a message. The code for each message is generated.

pub(crate) trait ListsIds {
    fn list_ids(&self, all: &mut Vec<u32>);
}

impl ListsIds for u32 {
    fn list_ids(&self, all: &mut Vec<u32>) {
        all.push(*self);
    }
}

impl<T: ListsIds> ListsIds for Option<T> {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.iter().for_each(|item| item.list_ids(all));
    }
}

impl<T: ListsIds> ListsIds for Vec<T> {
    fn list_ids(&self, all: &mut Vec<u32>) {
        self.iter().for_each(|item| item.list_ids(all));
    }
}

#[cfg(test)]
mod tests {
    use crate::{InstructionDescriptor, Step, steps};

    #[test]
    fn literals_are_no_ids() {
        let step = Step::from(steps::CompositeExtract {
            instruction_to_insert_before: Some(InstructionDescriptor {
                base_instruction_result_id: 5,
                target_instruction_opcode: 62,
                num_opcodes_to_ignore: 1,
            }),
            fresh_id: 6,
            composite_id: 7,
            index: vec![2],
        });
        assert_eq!(step.ids(), [5, 6, 7]);
    }
}
