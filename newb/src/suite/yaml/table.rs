//! A row of the tables from which both the parser and the JSON Schema are made.

use serde_json::Value as Json;

pub(super) struct YamlKey {
    pub name: &'static str,
    pub help: &'static str,
    /// It needs one of these beside it: a kind of test, or a verb.
    pub with: &'static [&'static str],
    pub schema: fn() -> Json,
}

impl YamlKey {
    pub(super) fn goes_with(&self, verb: &str) -> bool {
        self.with.is_empty() || self.with.contains(&verb)
    }
}
