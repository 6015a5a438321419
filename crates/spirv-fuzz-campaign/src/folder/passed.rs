//! Which unmodified shaders each target has taken. To reject one of those later is a regression.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use spirv_fuzz_io::FileError;
use spirv_fuzz_targets::TargetSpec;

use crate::records::{self, Unreadable};

const FILE: &str = "passed.json";

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Passed {
    version: u32,
    /// By the target's name.
    targets: BTreeMap<String, Shaders>,
    #[serde(skip)]
    has_changed: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Shaders {
    /// [`TargetSpec::usage`].
    usage: String,
    hashes: BTreeSet<String>,
}

impl Passed {
    pub(super) fn read(root: &Path, warnings: &mut Vec<String>) -> Result<Passed, FileError> {
        let path = root.join(FILE);
        match path.exists().then(|| records::read(&path)).transpose() {
            Ok(passed) => Ok(passed.unwrap_or_default()),
            Err(Unreadable::Newer(error)) => Err(error),
            Err(Unreadable::Damaged(error)) => {
                warnings.push(format!("{error}; which shaders passed before is forgotten"));
                Ok(Passed::default())
            }
        }
    }

    pub(super) fn save(&mut self, root: &Path) -> Result<(), FileError> {
        if self.has_changed {
            self.version = records::VERSION;
            spirv_fuzz_io::write_file(&root.join(FILE), &records::to_json(self))?;
            self.has_changed = false;
        }
        Ok(())
    }

    pub(crate) fn contains(&self, target: &TargetSpec, hash: &str) -> bool {
        self.targets.get(&target.name).is_some_and(|shaders| shaders.hashes.contains(hash))
    }

    pub(crate) fn insert(&mut self, target: &TargetSpec, hash: &str) {
        let shaders = self.targets.entry(target.name.clone()).or_default();
        shaders.usage = target.usage();
        self.has_changed |= shaders.hashes.insert(hash.to_owned());
    }

    pub(super) fn add(&mut self, other: &Passed) {
        for (name, theirs) in &other.targets {
            let ours = self.targets.entry(name.clone()).or_default();
            ours.usage.clone_from(&theirs.usage);
            ours.hashes.extend(theirs.hashes.iter().cloned());
            self.has_changed = true;
        }
    }

    /// Gives each new target the shaders of one that has gone and ran the same command from another
    /// folder.
    pub(crate) fn follow_moves(&mut self, current: &[&TargetSpec]) {
        for spec in current {
            let is_predecessor = |(name, shaders): &(&String, &Shaders)| {
                shaders.usage == spec.usage() && current.iter().all(|other| other.name != **name)
            };
            let old = self.targets.iter().find(is_predecessor).map(|(name, _)| name.clone());
            let old = old.filter(|_| !self.targets.contains_key(&spec.name));
            if let Some(shaders) = old.and_then(|name| self.targets.remove(&name)) {
                self.targets.insert(spec.name.clone(), shaders);
                self.has_changed = true;
            }
        }
    }
}
