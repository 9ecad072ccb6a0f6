//! The `follow` test that is offered beside a README. It starts out ignored, as a README may install,
//! publish or delete things, and its author should see what would be run first.

use std::path::Path;

use newb_core::plan::scalar;

use crate::docs::{Document, sections};
use crate::follow::has_commands;

/// The test, as text for a tests file, and the page that it names.
pub(super) fn follow_test(folder: &Path) -> Option<(String, String)> {
    let names = folder.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter(|name| name.to_lowercase().split('.').next() == Some("readme")).collect();
    names.sort_by_key(String::len);
    let mut readmes = names.iter().filter_map(|name| Document::read(folder, name, folder).ok());
    let readme = readmes.find(|readme| has_commands(&readme.parts))?;
    let section = sections::quick_start([&readme]).filter(|section| has_commands(section.parts()));
    let anchor = section.and_then(|section| section.parts().first()?.heading()?.anchors.first());
    let page = anchor.map_or_else(|| readme.path.clone(), |anchor| format!("{}#{anchor}", readme.path));
    let test = format!(
        "\n# Does what the README says, in a sandbox, and compares the output that it shows.\n\
         - name: readme_is_true\n  follow: {}\n  ignore: see what it would run with `newb follow --list`, then delete this line\n",
        scalar(&page.as_str().into())
    );
    Some((test, page))
}
