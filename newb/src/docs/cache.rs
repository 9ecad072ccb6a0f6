//! Stages each source once for all the tests of a process.

use std::collections::BTreeMap;
use std::sync::Arc;

use newb_core::base::error::{Error, Result};
use parking_lot::Mutex;

use super::format::KINDS;
use super::source::Source;
use super::staged::Docs;

/// Tests that want one source wait for each other; tests of different sources do not.
type Staged = Arc<Mutex<Option<Arc<Docs>>>>;

static STAGED: Mutex<BTreeMap<Source, Staged>> = Mutex::new(BTreeMap::new());

impl Docs {
    /// The source as it was when this process first asked for it. It may have no pages.
    pub(crate) fn shared(source: &Source) -> Result<Arc<Self>> {
        Self::stage(source, false)
    }

    /// Like `shared`, but local files are read again, for a test that may just have written them.
    pub(crate) fn fresh(source: &Source) -> Result<Arc<Self>> {
        Self::stage(source, !matches!(source, Source::Git(_)))
    }

    fn stage(source: &Source, again: bool) -> Result<Arc<Self>> {
        let staged = Arc::clone(STAGED.lock().entry(source.clone()).or_default());
        let mut staged = staged.lock();
        if let Some(known) = staged.as_ref().filter(|_| !again) {
            return Ok(Arc::clone(known));
        }
        let docs = source.check_out()?.stage()?;
        // Unchanged docs keep their index.
        let unchanged = staged.take().filter(|known| known.is_same_as(&docs));
        Ok(Arc::clone(staged.insert(unchanged.unwrap_or_else(|| Arc::new(docs)))))
    }

    /// Fails if there is nothing to read.
    pub(crate) fn require_pages(&self, source: &Source) -> Result<()> {
        if !self.is_empty() {
            return Ok(());
        }
        let mut lines = vec![format!("There are no docs in {source}.")];
        lines.extend(self.left_out.iter().cloned());
        lines.push(format!("newb reads {KINDS}, unless they are empty, hidden or ignored by git."));
        Err(Error::undecided(lines.join("\n")))
    }
}
