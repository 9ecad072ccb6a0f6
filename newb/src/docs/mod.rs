//! Docs as a newcomer gets them: where they come from, which files count, and ways to read them.
//! Readers see only a staged copy in memory, so a tests file or a secret beside the docs is out of reach.

mod clone;
mod format;
#[allow(dead_code, unused_imports)]
mod markup;
pub(crate) mod offline;
mod outline;
mod section;
#[allow(dead_code)]
pub(crate) mod sections;
mod source;
mod stage;
mod tidy;
pub(crate) mod tools;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub(crate) use format::is_page_name;
use newb_core::base::error::{Error, Result};
pub(crate) use outline::outline;
use parking_lot::Mutex;
pub(crate) use section::Passage;
pub(crate) use source::{Checkout, Source};
#[allow(unused_imports)]
pub(crate) use {
    markup::{CodeBlock, CodeLine, Content, Document, Heading, Location, Mark, Part, Tab},
    sections::Section,
};

/// The staged pages of one source.
pub(crate) struct Docs {
    /// By path, relative to the source and with `/` between folders.
    pages: BTreeMap<String, String>,
    /// The same pages, parsed, in the same order.
    documents: Vec<Document>,
    left_out: Vec<String>,
    told: AtomicBool,
    index: OnceLock<offline::Index>,
}

/// Tests that want one source wait for each other; tests of different sources do not.
type Staged = Arc<Mutex<Option<Arc<Docs>>>>;

static STAGED: Mutex<BTreeMap<Source, Staged>> = Mutex::new(BTreeMap::new());

impl Docs {
    pub(crate) fn new(pages: BTreeMap<String, String>) -> Self {
        let documents = pages.iter().map(|(path, text)| Document::parse(path, text)).collect();
        Self::of(pages, documents, Vec::new())
    }

    fn of(pages: BTreeMap<String, String>, documents: Vec<Document>, left_out: Vec<String>) -> Self {
        Self { pages, documents, left_out, told: AtomicBool::new(false), index: OnceLock::new() }
    }

    /// In the order of their paths.
    pub(crate) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter()
    }

    #[allow(dead_code)]
    pub(crate) fn document(&self, path: &str) -> Option<&Document> {
        self.documents.binary_search_by(|document| document.path.as_str().cmp(path)).ok().map(|at| &self.documents[at])
    }

    /// The source as it was when this process first asked for it. It may have no pages.
    pub(crate) fn shared(source: &Source) -> Result<Arc<Self>> {
        Self::stage(source, false)
    }

    /// Like `shared`, but local files are read again, for a test that may just have written them.
    pub(crate) fn fresh(source: &Source) -> Result<Arc<Self>> {
        Self::stage(source, matches!(source, Source::Local(_)))
    }

    fn stage(source: &Source, again: bool) -> Result<Arc<Self>> {
        let staged = Arc::clone(STAGED.lock().entry(source.clone()).or_default());
        let mut staged = staged.lock();
        if let Some(known) = staged.as_ref().filter(|_| !again) {
            return Ok(Arc::clone(known));
        }
        let docs = source.check_out()?.stage()?;
        // Unchanged docs keep their index.
        let unchanged = staged.take().filter(|known| {
            known.pages == docs.pages
                && known.left_out == docs.left_out
                && known.documents().map(Document::text).eq(docs.documents().map(Document::text))
        });
        Ok(Arc::clone(staged.insert(unchanged.unwrap_or_else(|| Arc::new(docs)))))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// Fails if there is nothing to read.
    pub(crate) fn require_pages(&self, source: &Source) -> Result<()> {
        if !self.is_empty() {
            return Ok(());
        }
        let mut lines = vec![format!("There are no docs in {source}.")];
        lines.extend(self.left_out.iter().cloned());
        lines.push(format!("newb reads {}, unless they are empty, hidden or ignored by git.", format::KINDS));
        Err(Error::undecided(lines.join("\n")))
    }

    /// Each page's path and text, in the order of the paths.
    pub(crate) fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pages.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    pub(crate) fn page(&self, path: &str) -> Option<&str> {
        self.pages.get(path).map(String::as_str)
    }

    /// A sentence for each file that looks like a page but was not staged, for a reason that the user may not expect.
    /// Only the first caller gets them, so that they are said once.
    pub(crate) fn untold_omissions(&self) -> &[String] {
        if self.told.swap(true, Ordering::Relaxed) { &[] } else { &self.left_out }
    }

    pub(crate) fn write_into(&self, folder: &Path) -> Result<()> {
        self.pages().try_for_each(|(path, text)| {
            let file = folder.join(path);
            std::fs::create_dir_all(file.parent().unwrap_or(folder))
                .and_then(|()| std::fs::write(&file, text))
                .map_err(|cause| Error::undecided(format!("Cannot write {}: {cause}.", file.display())))
        })
    }

    /// The whole section that best fits a goal, with its subsections, if any fits.
    pub(crate) fn best_section(&self, goal: &str) -> Option<Passage> {
        let offline::Quote { passage, line, .. } = offline::quote(self, goal)?;
        section::enclosing(&passage.page, self.page(&passage.page)?, line)
    }
}
