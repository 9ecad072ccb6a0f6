//! The `stdout`, `stderr` and `equals` texts of one tests file. A new text changes no other byte of it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::rewrite::rewrite;
use newb_core::base::text::shown;

use super::scalar::{self, Scalar, Splice};
use crate::suite::{TestKind, yaml};

/// A tests file as it was before its tests ran.
pub(super) struct InlineTexts {
    file: PathBuf,
    source: String,
    scalars: BTreeMap<usize, Scalar>,
    /// How many steps compare with the text at each offset, in all of the file's tests.
    uses: HashMap<usize, usize>,
}

pub(super) struct InlineEdit {
    offset: usize,
    text: String,
    splice: Splice,
}

impl InlineTexts {
    pub(super) fn read(file: &Path) -> Result<Self> {
        let (source, mut uses) = (yaml::read(file)?, HashMap::new());
        for test in yaml::parse(&source, file)? {
            let TestKind::Flow(session) = test.kind else { continue };
            for (_, offset) in session.steps.into_iter().flat_map(|step| step.whole_texts) {
                *uses.entry(offset).or_default() += 1;
            }
        }
        Ok(Self { file: file.to_owned(), scalars: scalar::scalars(&source), source, uses })
    }

    /// `wanted` is what each step that failed on the text at `offset` would have there. The error says why not.
    pub(super) fn edit(&self, offset: usize, written: &str, wanted: &[&str]) -> Result<InlineEdit, &'static str> {
        let scalar = self.scalars.get(&offset).filter(|scalar| scalar.text == written);
        let scalar = scalar.ok_or("The text is not in the file as the test read it. Edit it by hand.")?;
        if scalar.has_anchor {
            return Err("The text has an anchor, so other keys may stand for it. Edit it by hand.");
        }
        if self.uses.get(&offset) != Some(&wanted.len()) || wanted.iter().any(|text| *text != wanted[0]) {
            return Err(
                "Other tests or cases share this text, and not all of them passed with the same new one. Edit it by hand.",
            );
        }
        let splice = scalar.replace(&self.source, wanted[0]).ok_or("The new text cannot be written in its place.")?;
        Ok(InlineEdit { offset, text: wanted[0].to_owned(), splice })
    }

    pub(super) fn save(&self, mut edits: Vec<&InlineEdit>) -> Result<()> {
        edits.sort_by_key(|edit| edit.offset);
        let (mut source, mut done) = (String::new(), 0);
        for (range, written) in edits.iter().map(|edit| &edit.splice) {
            source.extend([&self.source[done..range.start], written]);
            done = range.end;
        }
        source.push_str(&self.source[done..]);

        let refuse =
            |cause: &str| Error::fatal(format!("Cannot update {}, so it is left as it is: {cause}", shown(&self.file)));
        yaml::parse(&source, &self.file).map_err(|cause| refuse(&format!("it would have a mistake.\n{cause}")))?;
        let (after, edited) =
            (scalar::scalars(&source), edits.iter().map(|edit| (edit.offset, &edit.text)).collect::<HashMap<_, _>>());
        let is_as_meant = |((offset, before), after): ((&usize, &Scalar), &Scalar)| {
            edited.get(offset).map_or(before.text == after.text, |text| scalar::is_same_text(text, &after.text))
        };
        if after.len() != self.scalars.len() || !self.scalars.iter().zip(after.values()).all(is_as_meant) {
            return Err(refuse("it would not read back as it is meant to. Edit it by hand."));
        }
        rewrite(&self.file, &self.source, &source).map_err(|cause| refuse(&format!("{cause}.")))
    }
}
