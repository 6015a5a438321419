//! What a pass is, and the list of them all.

use std::sync::LazyLock;

use crate::fuzzer::Fuzzer;

/// Something that looks for places in a module and applies transformations there at random.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    name: &'static str,
    /// Final passes run once at the end, by ascending position.
    pub(crate) final_position: Option<u32>,
    /// The chance in percent that a run enables it.
    pub(crate) enabled: u32,
    /// The passes that tend to find new work after this one.
    pub(crate) recommends: &'static [&'static str],
    pub(crate) run: fn(&mut Fuzzer<'_>),
    is_extended: bool,
}

static ALL: LazyLock<Vec<Pass>> = LazyLock::new(|| {
    let mut passes = [
        crate::arithmetic::PASSES,
        crate::blocks::PASSES,
        crate::composites::PASSES,
        crate::declarations::PASSES,
        crate::donation::PASSES,
        crate::functions::PASSES,
        crate::hints::PASSES,
        crate::memory::PASSES,
        crate::motion::PASSES,
        crate::parameters::PASSES,
        crate::regions::PASSES,
        crate::synonyms::PASSES,
    ]
    .concat();
    passes.extend(crate::extended::PASSES.concat());
    passes.sort_by_key(|pass| (pass.final_position, pass.name));
    passes
});

impl Pass {
    /// A pass that may run many times.
    pub(crate) const fn repeated(name: &'static str, run: fn(&mut Fuzzer<'_>)) -> Pass {
        Pass { name, final_position: None, enabled: 50, recommends: &[], run, is_extended: false }
    }

    /// A repeated pass that emits extended kinds.
    pub(crate) const fn extended(name: &'static str, run: fn(&mut Fuzzer<'_>)) -> Pass {
        Pass { is_extended: true, ..Pass::repeated(name, run) }
    }

    /// A pass that runs once, at the end. These enable nothing else, or would undo themselves.
    pub(crate) const fn last(name: &'static str, position: u32, run: fn(&mut Fuzzer<'_>)) -> Pass {
        Pass { final_position: Some(position), ..Pass::repeated(name, run) }
    }

    pub(crate) const fn recommends(self, recommends: &'static [&'static str]) -> Pass {
        Pass { recommends, ..self }
    }

    /// For the passes without which much of the others' work has no effect, and those that the
    /// share of a pass holds back the most.
    pub(crate) const fn usually_enabled(self) -> Pass {
        Pass { enabled: 90, ..self }
    }

    /// The repeated passes by name, and then the final passes in the order that they run.
    pub fn all() -> &'static [Pass] {
        &ALL
    }

    /// The pass's name, such as `split_blocks`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it runs once at the end, and not repeatedly.
    pub fn is_final(&self) -> bool {
        self.final_position.is_some()
    }

    /// Whether it runs only under [`Options::extended`](crate::Options::extended).
    pub fn is_extended(&self) -> bool {
        self.is_extended
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Recommendations are names, so a misspelt one would be lost without a word.
    #[test]
    fn names_are_unique_and_recommendations_are_repeated_passes() {
        let named = |name: &str| ALL.iter().filter(|pass| pass.name == name).collect::<Vec<_>>();
        for pass in Pass::all() {
            assert_eq!(named(pass.name).len(), 1, "{}", pass.name);
            for name in pass.recommends {
                assert!(matches!(named(name)[..], [other] if !other.is_final()), "{name}");
            }
        }
    }
}
