//! What a cassette file holds.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mask::{Maskable, Masker};
use crate::base::text;

/// The `model` of an entry that only notes that the offline reader or the literal newcomer served.
pub const OFFLINE: &str = "offline";

pub(super) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents<E> {
    pub(super) version: u64,
    pub(super) entries: Vec<E>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CassetteEntry {
    pub(super) kind: String,
    /// The author's sentence or question. Our prompts are no part of the key.
    pub(super) text: String,
    /// Stands in for `text` as the key when a secret in it had to be masked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) digest: Option<String>,
    /// Which use of the same text in the test this is, from 0.
    #[serde(default, skip_serializing_if = "is_first")]
    pub(super) repeat: usize,
    pub(super) model: String,
    pub(super) value: Value,
}

impl Maskable for CassetteEntry {
    fn mask_with(&mut self, masker: &Masker) {
        masker.mask_json(&mut self.value);
        let masked = masker.mask(&self.text);
        if masked != self.text {
            (self.digest, self.text) = (Some(text::digest(&self.text)), masked);
        }
    }
}

fn is_first(repeat: &usize) -> bool {
    *repeat == 0
}

impl CassetteEntry {
    pub(super) fn key(&self) -> (String, String, usize) {
        (self.kind.clone(), self.digest.as_ref().unwrap_or(&self.text).clone(), self.repeat)
    }
}
