//! Whether two records are about one bug.

use spirv_fuzz_oracle::{Backtrace, is_same_cause};
use spirv_fuzz_targets::TargetSpec;

use crate::case::is_same_pass;
use crate::{Cause, Finding, Sighting, Standing, State, Symptom};

impl Finding {
    /// Whether a user's list of known bugs has it.
    pub(crate) fn is_ignored(&self, known: &[String]) -> bool {
        let texts = [self.signature.clone(), self.title(), self.former_title(), self.name.clone()];
        texts.iter().chain(&self.frames).any(|text| known.iter().any(|part| text.contains(part)))
    }

    /// Whether the other fails with the same signature, on a target that may have this bug.
    pub(crate) fn resembles(&self, other: &Finding) -> bool {
        self.symptom == other.symptom
            && self.may_explain(other)
            && (self.former_signature() == other.former_signature()
                || is_same_cause(&self.signature, &other.signature))
    }

    fn may_explain(&self, other: &Finding) -> bool {
        other.targets.first().is_some_and(|theirs| self.may_be_in(&theirs.spec, &other.tool))
    }

    /// Whether a tool of a target may have this bug. Another build that passes this case cannot,
    /// whatever it fails with.
    pub(crate) fn may_be_in(&self, spec: &TargetSpec, tool: &str) -> bool {
        let Some(ours) = self.targets.first() else { return false };
        match self.standing_of(&spec.name) {
            Some(Standing::Affected | Standing::Fixed) => true,
            Some(Standing::Passes) => self.tool == tool && ours.spec.build() == spec.build(),
            _ => self.tool == tool,
        }
    }

    /// Whether the build that the other fails on is known to be rid of this bug.
    pub(crate) fn is_fixed_for(&self, other: &Finding) -> bool {
        other.targets.first().is_some_and(|theirs| self.is_fixed_in(&theirs.spec))
    }

    pub(crate) fn is_fixed_in(&self, spec: &TargetSpec) -> bool {
        let is_affected_sibling = |ours: &Sighting| {
            ours.standing == Standing::Affected && ours.spec.build() == spec.build()
        };
        self.state == State::Fixed
            || (self.standing_of(&spec.name) == Some(Standing::Fixed)
                && !self.targets.iter().any(is_affected_sibling))
    }

    /// Whether the other is this bug, if that can be told without shrinking it.
    pub(crate) fn is_same_at_sight(&self, other: &Finding) -> Option<bool> {
        if !self.resembles(other) {
            Some(false)
        } else if self.symptom == Symptom::InvalidOutput && self.pass.is_some() {
            // Many passes can break the same rule.
            other.pass.as_ref().map(|_| is_same_pass(&self.pass, &other.pass))
        } else if self.is_aftermath && other.is_aftermath {
            // Where a broken module makes a tool crash is chance.
            Some(self.pass == other.pass)
        } else if !self.is_bare() {
            Some(true)
        } else if !self.frames.is_empty() && !other.frames.is_empty() {
            Some(Backtrace::is_same_crash(&self.frames, &other.frames))
        } else {
            // One shader can meet two crashes, which only their frames tell apart.
            let is_same_case = self.frames.is_empty() && self.is_same_unmodified_shader(other);
            (self.has_fingerprint_of(other) || is_same_case).then_some(true)
        }
    }

    fn has_fingerprint_of(&self, other: &Finding) -> bool {
        let Some((ours, theirs)) = self.fingerprint.as_ref().zip(other.fingerprint.as_ref()) else {
            return false;
        };
        match self.symptom {
            // A finding of version 1 has one address more.
            Symptom::Crash => ours.split(' ').zip(theirs.split(' ')).all(|(a, b)| a == b),
            _ => ours == theirs,
        }
    }

    fn is_same_unmodified_shader(&self, other: &Finding) -> bool {
        self.steps == 0
            && other.steps == 0
            && self.options == other.options
            && self.shader_hash == other.shader_hash
    }

    /// Whether two shrunk findings are one bug. Their kinds decide only if one is not reduced.
    pub(crate) fn is_same_bug(&self, other: &Finding) -> bool {
        let at_sight = self.is_same_at_sight(other);
        if let Some(causes) = self.telling_cause().zip(other.telling_cause()) {
            return at_sight == Some(true) || self.has_same_cause(other, causes);
        }
        let is_copy =
            (&self.shader, self.seed, &self.kinds) == (&other.shader, other.seed, &other.kinds);
        let shares_a_kind =
            || self.telling_kinds().iter().any(|kind| other.telling_kinds().contains(kind));
        at_sight.unwrap_or_else(|| is_copy || shares_a_kind())
    }

    /// A tool's own message, or the frames of its crash, say more than operations do. What is wrong
    /// with an output, or with a value of the wrong type, depends on where that value goes, so there one
    /// bug has many messages.
    fn has_same_cause(&self, other: &Finding, (ours, theirs): (&Cause, &Cause)) -> bool {
        let is_open = |finding: &Finding| {
            finding.grouped_by_kinds
                || finding.symptom == Symptom::InvalidOutput
                || ours.has_mistyped_source_of(theirs)
        };
        let is_same_place = is_same_pass(&self.pass, &other.pass)
            || (ours.is_expression() && !ours.operations.is_empty());
        let has_same_oddity = ours.has_oddity_of(theirs)
            && (self.symptom == Symptom::WrongResult || self.pass == other.pass);
        self.symptom == other.symptom
            && self.may_explain(other)
            && is_open(self)
            && is_open(other)
            && (self.resembles(other) || ours.is_expression())
            && (ours.has_operations_of(theirs) || has_same_oddity)
            && is_same_place
    }

    /// Its cause, unless reducing ended early.
    pub(crate) fn telling_cause(&self) -> Option<&Cause> {
        self.cause.as_ref().filter(|cause| cause.is_complete)
    }

    /// The kinds that its bug is taken to need. Those of an unshrunk case would hide other bugs.
    pub(crate) fn telling_kinds(&self) -> &[String] {
        if self.is_unfinished { &[] } else { &self.kinds }
    }

    /// Whether it is nearer to being shrunk and reduced than the record that it was made from.
    pub(crate) fn has_come_further_than(&self, old: &Finding) -> bool {
        let size = |finding: &Finding| {
            finding.cause.as_ref().map_or(usize::MAX, |cause| cause.instructions)
        };
        let work_left = |finding: &Finding| {
            (finding.is_unfinished, finding.steps, finding.awaits_reduction, size(finding))
        };
        work_left(self) < work_left(old)
    }

    /// Whether its case tells the bug from others better than that of a duplicate does.
    pub(crate) fn is_better_than(&self, other: &Finding) -> bool {
        let size = |finding: &Finding| {
            finding.telling_cause().map_or(usize::MAX, |cause| cause.instructions)
        };
        let rank = |finding: &Finding| (finding.is_unfinished, size(finding), finding.kinds.len());
        rank(self) < rank(other)
    }
}
