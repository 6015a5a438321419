//! Pointers, loads, stores and copies.

mod add_access_chains;
mod add_copy_memory;
mod add_loads;
mod add_stores;
mod choices;
mod mutate_pointers;
mod permute_function_variables;
mod push_ids_through_variables;
mod replace_copy_memories_with_loads_stores;
mod replace_copy_objects_with_stores_loads;
mod replace_loads_stores_with_copy_memories;
mod toggle_access_chain_instruction;

pub(crate) const PASSES: &[crate::Pass] = &[
    add_access_chains::PASS,
    add_copy_memory::PASS,
    add_loads::PASS,
    add_stores::PASS,
    mutate_pointers::PASS,
    permute_function_variables::PASS,
    push_ids_through_variables::PASS,
    replace_copy_memories_with_loads_stores::PASS,
    replace_copy_objects_with_stores_loads::PASS,
    replace_loads_stores_with_copy_memories::PASS,
    toggle_access_chain_instruction::PASS,
];
