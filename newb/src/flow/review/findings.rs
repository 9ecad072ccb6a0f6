//! What one run of a test under review is asked to do, and what it finds.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use newb_core::cassette::{Masked, Masker, Slot};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Change;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct ReviewRequest {
    /// The slots whose pins are known to fail. Their sentences are read before any key of the pin is sent.
    pub stale: Vec<String>,
    /// A model may read a sentence that the built-in reader cannot.
    pub asks_model: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Finding {
    /// The pin in this slot failed.
    Stale(String),
    Change(Box<Masked<Change>>),
}

pub(crate) struct Review {
    pub request: ReviewRequest,
    findings: Mutex<Vec<Finding>>,
    /// Where a Rust test's process tells of them, a line each.
    log: Option<Mutex<File>>,
}

impl Review {
    /// Holds a test program, its log and its request. The program is named so that those which it starts take no notice.
    const VARIABLE: &str = "NEWB_REVIEW";

    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn new(request: ReviewRequest) -> Arc<Self> {
        Arc::new(Self { request, findings: Mutex::default(), log: None })
    }

    /// The variable that puts every test in `program` under review.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn variable(program: &Path, log: &Path, request: &ReviewRequest) -> (&'static str, String) {
        (Self::VARIABLE, serde_json::to_string(&(program, log, request)).unwrap_or_default())
    }

    pub(in crate::flow) fn of_this_process() -> Option<Arc<Self>> {
        static REVIEW: OnceLock<Option<Arc<Review>>> = OnceLock::new();
        let open = || {
            let (program, log, request): (PathBuf, PathBuf, _) =
                serde_json::from_str(&std::env::var(Self::VARIABLE).ok()?).ok()?;
            std::env::current_exe().ok().filter(|own| *own == program)?;
            let log = File::options().create(true).append(true).open(log).ok()?;
            Some(Arc::new(Self { request, findings: Mutex::default(), log: Some(Mutex::new(log)) }))
        };
        REVIEW.get_or_init(open).clone()
    }

    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn take_findings(&self) -> Vec<Finding> {
        std::mem::take(&mut self.findings.lock())
    }

    pub(in crate::flow) fn is_stale(&self, slot: &Slot) -> bool {
        self.request.stale.contains(&slot.id())
    }

    pub(in crate::flow) fn note_stale(&self, slot: &Slot) {
        self.note(Finding::Stale(slot.id()));
    }

    pub(in crate::flow) fn offer(&self, change: Change, masker: &Masker) {
        self.note(Finding::Change(Box::new(masker.apply(change))));
    }

    fn note(&self, finding: Finding) {
        match &self.log {
            Some(log) => {
                drop(log.lock().write_all((serde_json::to_string(&finding).unwrap_or_default() + "\n").as_bytes()))
            }
            None => self.findings.lock().push(finding),
        }
    }
}
