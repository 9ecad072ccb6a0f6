//! The pages that a `follow` test names, each as `PAGE` or `PAGE#SECTION`.

use std::path::Path;

use newb_core::base::error::Result;

use crate::docs::{Document, Part};

pub(crate) struct Pages(Vec<(Document, Option<String>)>);

impl Pages {
    /// Paths start at `base`. A page may include files only from inside `project`, or else its own folder.
    pub(crate) fn read(written: &[String], base: &Path, project: Option<&Path>) -> Result<Self> {
        let read = |written: &String| {
            let (name, anchor) = match written.split_once('#') {
                Some((name, anchor)) if !base.join(written).exists() => (name, Some(anchor.to_owned())),
                _ => (written.as_str(), None),
            };
            let file = newb_core::base::paths::absolute(&base.join(name));
            let own = project.filter(|project| file.starts_with(project)).or(file.parent()).unwrap_or(base);
            Ok((Document::read(base, name, own)?, anchor))
        };
        written.iter().map(read).collect::<Result<_>>().map(Self)
    }

    pub(super) fn sections(&self) -> Result<Vec<&[Part]>> {
        self.0
            .iter()
            .map(|(page, anchor)| {
                anchor.as_ref().map_or(Ok(page.whole()), |anchor| page.section(anchor)).map(|section| section.parts())
            })
            .collect()
    }
}
