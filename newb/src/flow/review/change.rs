//! What a test would have to expect in order to pass.

use std::collections::HashSet;
use std::path::PathBuf;

use newb_core::cassette::{Draft, Maskable, Masker};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Change {
    /// The step's `file:line`.
    pub place: String,
    /// Such as "stdout of `tool list`".
    pub subject: String,
    /// Empty if there was none.
    pub old: String,
    pub new: String,
    pub target: ChangeTarget,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum ChangeTarget {
    Pin(Draft),
    Snapshot(PathBuf),
    /// The value of `key` in the step with this number. What the author wrote is not masked, as it stays in their file.
    Inline {
        step: usize,
        key: String,
        written: String,
        rewritten: String,
    },
}

impl Maskable for Change {
    fn mask_with(&mut self, masker: &Masker) {
        [&mut self.subject, &mut self.old, &mut self.new].into_iter().for_each(|text| text.mask_with(masker));
        match &mut self.target {
            ChangeTarget::Pin(draft) => draft.mask_with(masker),
            ChangeTarget::Snapshot(_) => {}
            ChangeTarget::Inline { written, rewritten, .. } => {
                let kept: HashSet<&str> = written.split('\n').collect();
                let mask = |line: &str| if kept.contains(line) { line.to_owned() } else { masker.mask(line) };
                *rewritten = rewritten.split('\n').map(mask).collect::<Vec<_>>().join("\n");
            }
        }
    }
}
