//! Which changes can be offered, and the saving of those that are accepted.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::text::shown;
use newb_core::cassette::{Masked, store};
use newb_core::pin::Pin;

use super::inline::{InlineEdit, InlineTexts};
use super::{Examined, Subject};
use crate::flow::review::{Change, ChangeTarget};
use crate::suite::TestKind;

pub(crate) struct Offer {
    /// The indexes of the tests that need it. Several may share an inline text.
    pub tests: Vec<usize>,
    pub change: Masked<Change>,
    edit: Option<(PathBuf, InlineEdit)>,
}

#[derive(Default)]
pub(crate) struct Offers {
    pub open: Vec<Offer>,
    /// The changes that are not offered though their tests pass with them, each with the reason.
    pub withheld: Vec<(Offer, &'static str)>,
    files: HashMap<PathBuf, InlineTexts>,
}

impl Offers {
    pub(crate) fn of(tests: &[Examined]) -> Result<Self> {
        let passing = tests.iter().enumerate().filter(|(_, test)| test.failure.is_none());
        let changes: Vec<_> =
            passing.flat_map(|(index, test)| test.changes.iter().map(move |change| (index, change))).collect();
        let mut sharers: HashMap<_, Vec<(usize, &str)>> = HashMap::new();
        for &(index, change) in &changes {
            if let Some((place, _, rewritten)) = inline(&tests[index].subject, change) {
                sharers.entry(place).or_default().push((index, rewritten));
            }
        }
        let mut offers = Self::default();
        for (index, change) in changes {
            let mut offer = Offer { tests: vec![index], change: change.clone(), edit: None };
            if let Some(((file, offset), written, _)) = inline(&tests[index].subject, change) {
                let Some(sharers) = sharers.remove(&(file, offset)) else { continue };
                if !offers.files.contains_key(file) {
                    offers.files.insert(file.to_owned(), InlineTexts::read(file)?);
                }
                let wanted: Vec<&str>;
                (offer.tests, wanted) = sharers.into_iter().unzip();
                match offers.files[file].edit(offset, written, &wanted) {
                    Ok(edit) => offer.edit = Some((file.to_owned(), edit)),
                    Err(why) => {
                        offers.withheld.push((offer, why));
                        continue;
                    }
                }
            }
            offers.open.push(offer);
        }
        Ok(offers)
    }

    /// A file that cannot be written does not keep the others from being saved.
    pub(crate) fn save(&self, accepted: &[&Offer]) -> Result<()> {
        let mut edits: BTreeMap<&PathBuf, Vec<&InlineEdit>> = BTreeMap::new();
        for (file, edit) in accepted.iter().filter_map(|offer| offer.edit.as_ref()) {
            edits.entry(file).or_default().push(edit);
        }
        let saved = edits.into_iter().map(|(file, edits)| self.files[file].save(edits));
        let saved = saved.chain(accepted.iter().map(|offer| save_recording(&offer.change)));
        let faults: Vec<String> = saved.filter_map(Result::err).map(|fault| fault.to_string()).collect();
        if faults.is_empty() { Ok(()) } else { Err(Error::fatal(faults.join("\n"))) }
    }
}

fn save_recording(change: &Masked<Change>) -> Result<()> {
    match &change.target {
        ChangeTarget::Pin(draft) => Pin::save(draft),
        ChangeTarget::Snapshot(path) => store::replace(path, &change.clone().map(|change| change.new + "\n"))
            .map_err(|cause| Error::fatal(format!("Cannot write the snapshot {}: {cause}.", shown(path)))),
        ChangeTarget::Inline { .. } => Ok(()),
    }
}

/// For an inline text: its file and offset, what it is, and what it would be.
fn inline<'a>(subject: &'a Subject, change: &'a Change) -> Option<((&'a Path, usize), &'a str, &'a str)> {
    let (Subject::Yaml(job), ChangeTarget::Inline { step, key, written, rewritten }) = (subject, &change.target) else {
        return None;
    };
    let TestKind::Flow(session) = &job.test.kind else { return None };
    let (_, offset) = session.steps.get(step.checked_sub(1)?)?.whole_texts.iter().find(|(own, _)| own == key)?;
    Some(((&job.test.id.file, *offset), written, rewritten))
}
