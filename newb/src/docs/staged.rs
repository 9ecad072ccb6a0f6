//! The pages of one source, in memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use newb_core::base::error::{Error, Result};

use super::markup::Document;
use super::offline::{self, Passage, SearchIndex};
use super::sections::Section;

pub(crate) struct Docs {
    /// By path, relative to the source and with `/` between folders.
    pages: BTreeMap<String, StagedPage>,
    pub(super) left_out: Vec<String>,
    told: AtomicBool,
    index: OnceLock<SearchIndex>,
}

#[derive(Clone)]
struct StagedPage {
    text: String,
    document: Arc<Document>,
}

impl Docs {
    /// Of pages that have no files around them.
    pub(crate) fn new(pages: BTreeMap<String, String>) -> Self {
        Self::parsed(pages, |path, text| Arc::new(Document::parse(path, text)))
    }

    pub(super) fn parsed(pages: BTreeMap<String, String>, parse: impl Fn(&str, &str) -> Arc<Document>) -> Self {
        let page = |(path, text): (String, String)| (path.clone(), StagedPage { document: parse(&path, &text), text });
        Self {
            pages: pages.into_iter().map(page).collect(),
            left_out: Vec::new(),
            told: AtomicBool::new(false),
            index: OnceLock::new(),
        }
    }

    /// These docs as they were read back from a runtime. A page that came back whole keeps what it includes.
    pub(crate) fn as_found(&self, pages: BTreeMap<String, String>) -> Self {
        Self::parsed(pages, |path, text| match self.pages.get(path) {
            Some(page) if page.text == text => Arc::clone(&page.document),
            _ => Arc::new(Document::parse(path, text)),
        })
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.pages().eq(other.pages()) && self.shown_pages().eq(other.shown_pages()) && self.left_out == other.left_out
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// Each page's path and text, in the order of the paths.
    pub(crate) fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pages.iter().map(|(path, page)| (path.as_str(), page.text.as_str()))
    }

    /// Like `pages`, with what each includes in place.
    pub(crate) fn shown_pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pages.iter().map(|(path, StagedPage { text, document })| {
            let is_unchanged = text.lines().eq(document.text().lines());
            (path.as_str(), if is_unchanged { text } else { document.text() })
        })
    }

    pub(crate) fn page(&self, path: &str) -> Option<&str> {
        self.pages.get(path).map(|page| page.text.as_str())
    }

    /// In the order of their paths.
    pub(crate) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.pages.values().map(|page| &*page.document)
    }

    pub(crate) fn document(&self, path: &str) -> Option<&Document> {
        self.pages.get(path).map(|page| &*page.document)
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

    /// The offline reader's answer.
    pub(crate) fn quote(&self, question: &str) -> Option<Passage> {
        let sections = self.documents().flat_map(|document| [document.whole()].into_iter().chain(document.sections()));
        let sections: Vec<Section<'_>> = sections.collect();
        offline::quote(&sections, self.index.get_or_init(|| SearchIndex::new(&sections)), question)
    }
}
