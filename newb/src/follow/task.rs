//! What a test asks of a newcomer: to reach a goal, or to follow pages.

#[derive(Clone, Debug, Default)]
pub(crate) struct Task {
    /// Empty if there are `pages`.
    pub goal: String,
    pub pages: Vec<String>,
    pub setup: Vec<String>,
    /// All must succeed.
    pub verify: Vec<String>,
    /// Commands with any of these texts are left out.
    pub skip: Vec<String>,
    pub env: Vec<(String, String)>,
    pub network: bool,
    /// Stale output is rewritten in its page.
    pub update: bool,
}
