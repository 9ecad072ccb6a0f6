//! The secrets and folders that a masker knows, and what stands for each.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::index::Index;
use crate::base::secret::Secret;

/// Stands for a credential that has no name. It is valid in any URL, header or body.
pub const REDACTED: &str = "REDACTED";

/// How a secret came to be known. Of two with one value, the later kind gives its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// Seen in traffic or in docs.
    Learnt,
    /// A variable with a credential's name.
    Variable,
    /// One of our own keys, which no step can type.
    Own,
    /// Named by the test, or typed as a password.
    Test,
}

#[derive(Clone)]
pub(super) struct Known {
    pub(super) name: String,
    pub(super) secret: Secret,
    pub(super) origin: Origin,
}

#[derive(Clone, Default)]
pub(super) struct Secrets {
    pub(super) known: Vec<Known>,
    /// Those of `known` that have a name.
    pub(super) named: Vec<usize>,
    pub(super) learnt: HashSet<String>,
    pub(super) index: Index,
}

#[derive(Clone, Default)]
pub(super) struct Inner {
    /// Shared with forks until either adds to it.
    pub(super) secrets: Arc<Secrets>,
    /// Names and paths.
    pub(super) folders: Vec<(String, String)>,
    /// What a test has captured or been given. They are no secrets.
    pub(super) values: HashMap<String, Arc<str>>,
}

impl Inner {
    pub(super) fn named(&self) -> impl DoubleEndedIterator<Item = &Known> {
        self.secrets.named.iter().map(|&index| &self.secrets.known[index])
    }
}
