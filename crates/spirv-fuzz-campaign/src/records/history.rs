//! Which targets a finding affects, and how that changes from run to run.

use serde::{Deserialize, Serialize};
use spirv_fuzz_targets::TargetSpec;

use crate::trial::ReadyTarget;
use crate::{Finding, clock};

/// Whether a bug is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum State {
    /// Some target has it.
    #[default]
    Open,
    /// Every target that had it now passes its case.
    Fixed,
    /// A target that passed its case has it again.
    Regressed,
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How one target does on the case of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// It fails in this way.
    Affected,
    /// It did, and now passes.
    Fixed,
    /// It has always passed.
    Passes,
    /// It fails in another way, or gives no verdict.
    Unknown,
}

/// One target on the case of a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The target.
    pub name: String,
    /// What it said its version is.
    pub version: String,
    /// How it does.
    pub standing: Standing,
    /// What `recheck` runs.
    pub(crate) spec: TargetSpec,
}

impl Sighting {
    pub(crate) fn new(target: &ReadyTarget, standing: Standing) -> Sighting {
        Sighting::of_spec(target.spec.clone(), &target.version, standing)
    }

    pub(crate) fn of_spec(spec: TargetSpec, version: &str, standing: Standing) -> Sighting {
        Sighting { name: spec.name.clone(), version: version.to_owned(), standing, spec }
    }

    /// Whether it has or once had the bug.
    pub(crate) fn is_concerned(&self) -> bool {
        matches!(self.standing, Standing::Affected | Standing::Fixed)
    }
}

impl Finding {
    /// The names of the targets that have the bug.
    pub fn affected(&self) -> Vec<&str> {
        self.names_of(&[Standing::Affected])
    }

    /// The names of the targets that pass its case.
    pub fn passing(&self) -> Vec<&str> {
        self.names_of(&[Standing::Passes, Standing::Fixed])
    }

    fn names_of(&self, standings: &[Standing]) -> Vec<&str> {
        let chosen = self.targets.iter().filter(|sighting| standings.contains(&sighting.standing));
        chosen.map(|sighting| sighting.name.as_str()).collect()
    }

    /// Whether a target has lost a step since it last met the case, and so cannot judge it.
    fn has_shortened(&self, spec: &TargetSpec) -> bool {
        self.targets
            .iter()
            .any(|old| old.name == spec.name && old.spec.steps.len() > spec.steps.len())
    }

    pub(crate) fn standing_of(&self, name: &str) -> Option<Standing> {
        self.targets.iter().find(|sighting| sighting.name == name).map(|sighting| sighting.standing)
    }

    /// Whether a target is worth trying its case on in every run.
    pub(crate) fn could_affect(&self, spec: &TargetSpec) -> bool {
        let is_near = |old: &Sighting| old.name == spec.name || old.spec.is_related_to(spec);
        self.targets.iter().filter(|old| old.is_concerned()).any(is_near)
            && !self.has_shortened(spec)
    }

    /// Lets each target that is new to the finding take the place of one that has gone and that ran
    /// the same command from another folder. A nightly build often has a new path each night.
    pub(crate) fn follow_moves(&mut self, current: &[&TargetSpec]) {
        for &spec in current {
            if self.standing_of(&spec.name).is_some() {
                continue;
            }
            let has_gone = |old: &&mut Sighting| current.iter().all(|other| other.name != old.name);
            for old in self.targets.iter_mut().filter(has_gone) {
                let options =
                    spec.options_to_stand_for(&old.spec).filter(|_| self.shader_hash.is_none());
                if options.is_some() || old.spec.usage() == spec.usage() {
                    *old = Sighting::of_spec(spec.clone(), &old.version, old.standing);
                    self.options.extend(options.unwrap_or_default());
                    break;
                }
            }
        }
    }

    /// One more run has shown it.
    pub(crate) fn count_hit(&mut self, hit: &Finding) {
        self.add_shaders_of(hit);
        self.hits += 1;
        self.last_seen = Some(clock::now());
        self.last_checked.clone_from(&self.last_seen);
    }

    fn add_shaders_of(&mut self, other: &Finding) {
        self.other_shaders.extend(other.other_shaders.iter().cloned());
        self.other_shaders.extend(other.is_original.then(|| other.shader.clone()));
        self.other_shaders.remove(&self.shader);
    }

    /// Records how targets did on the case at `time`. True if the bug has come back.
    pub(crate) fn observe(&mut self, sightings: &[Sighting], time: Option<String>) -> bool {
        let mut has_regressed = false;
        for sighting in sightings {
            let before = self.standing_of(&sighting.name);
            if sighting.standing == Standing::Affected {
                has_regressed |= self.state == State::Fixed
                    || matches!(before, Some(Standing::Fixed | Standing::Passes));
                self.last_seen = self.last_seen.take().max(time.clone());
            }
            let standing = match (before, sighting.standing) {
                (Some(_), Standing::Unknown) => continue,
                (Some(Standing::Affected | Standing::Fixed), Standing::Passes) => Standing::Fixed,
                (_, standing) => standing,
            };
            self.set_sighting(Sighting { standing, ..sighting.clone() });
        }
        self.last_checked = time;
        if has_regressed {
            self.state = State::Regressed;
            self.is_inherited = false;
            self.set_new(true);
        } else if self.affected().is_empty() {
            self.state = State::Fixed;
            self.set_new(false);
        }
        has_regressed
    }

    fn set_sighting(&mut self, sighting: Sighting) {
        match self.targets.iter_mut().find(|old| old.name == sighting.name) {
            Some(old) => *old = sighting,
            None => self.targets.push(sighting),
        }
    }

    pub(crate) fn set_new(&mut self, is_new: bool) {
        self.is_new = is_new;
        self.is_unreported = is_new;
    }

    /// Takes what a duplicate knows. True if that shows the bug to have come back.
    pub(crate) fn absorb(&mut self, other: &Finding) -> bool {
        self.add_shaders_of(other);
        self.hits += other.hits;
        other.hazards.iter().for_each(|hazard| hazard.clone().add_to(&mut self.hazards));
        self.seconds = self.seconds.min(other.seconds);
        // `None` is the oldest, as only version 1 has it.
        self.first_seen = self.first_seen.take().min(other.first_seen.clone());
        if other.last_checked < self.last_checked {
            return false;
        }
        self.follow_moves(
            &other.targets.iter().map(|sighting| &sighting.spec).collect::<Vec<&TargetSpec>>(),
        );
        // It is another case, so a target that passes one may well fail the other.
        let is_comparable = |sighting: &&Sighting| {
            sighting.is_concerned()
                && (self.state == State::Fixed
                    || self.standing_of(&sighting.name) != Some(Standing::Passes))
        };
        let sightings: Vec<Sighting> =
            other.targets.iter().filter(is_comparable).cloned().collect();
        self.observe(&sightings, other.last_checked.clone())
    }

    /// Takes the name and the past of the finding whose case it replaces.
    pub(crate) fn succeed(&mut self, old: &Finding) {
        self.name.clone_from(&old.name);
        self.add_shaders_of(old);
        self.hits = old.hits;
        for own in std::mem::replace(&mut self.hazards, old.hazards.clone()) {
            own.add_to(&mut self.hazards);
        }
        self.seconds = old.seconds;
        self.state = old.state;
        self.first_seen.clone_from(&old.first_seen);
        self.is_inherited = old.is_inherited;
        self.set_new(old.is_new);
        // A target that was not tried on this case is still known to have the bug.
        let untried = old.targets.iter().filter(|sighting| {
            sighting.is_concerned() && self.standing_of(&sighting.name).is_none()
        });
        self.targets.extend(untried.cloned().collect::<Vec<Sighting>>());
    }
}
