//! The docs as a question's tools find them in a runtime: listed and read in there, once for all
//! the questions to the same docs.

use std::sync::{Arc, Weak};

use newb_core::base::error::Result;
use newb_core::settings::Settings;
use parking_lot::Mutex;

use crate::docs::Docs;
use crate::runtime::{self, Folder, RuntimeFolders};

struct Fetched {
    runtime: &'static str,
    staged: Weak<Docs>,
    found: Arc<Docs>,
}

static FETCHED: Mutex<Vec<Fetched>> = Mutex::new(Vec::new());

/// The runtime's name, and the pages that are in it.
pub(crate) fn docs_in_runtime(
    settings: &Settings,
    own: Option<&str>,
    docs: &Arc<Docs>,
) -> Result<(&'static str, Arc<Docs>)> {
    let runtime = runtime::for_question(settings, own)?;
    let name = runtime.name();
    if !runtime.is_isolated() {
        return Ok((name, Arc::clone(docs)));
    }
    let mut fetched = FETCHED.lock();
    fetched.retain(|known| known.staged.strong_count() > 0);
    if let Some(known) =
        fetched.iter().find(|known| known.runtime == name && known.staged.as_ptr() == Arc::as_ptr(docs))
    {
        return Ok((name, Arc::clone(&known.found)));
    }
    let mut folders = RuntimeFolders::new()?;
    folders.private.extend(settings.root.clone());
    docs.write_into(&folders.outside(Folder::Docs))?;
    let found = Arc::new(docs.as_found(runtime::fetch_docs(&*runtime, &folders)?));
    fetched.push(Fetched { runtime: name, staged: Arc::downgrade(docs), found: Arc::clone(&found) });
    Ok((name, found))
}
