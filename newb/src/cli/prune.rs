//! `newb prune`. It deletes only when told to, and only from a cassette folder that no other
//! project can be using.

use std::path::Path;

use newb_core::base::error::{Error, Result};
use newb_core::base::text::shown;
use newb_core::settings::{Flags, Settings};

use super::process::{current_folder, print};
use crate::report::console;
use crate::suite::prune::{Use, survey};

pub(super) fn run(delete: bool) -> Result<()> {
    let settings = Settings::load(&current_folder()?, &Flags::default())?;
    let folder = &settings.cassette_dir;
    let Some(root) = settings.root.as_deref() else {
        return Err(Error::fatal(format!(
            "The cassette folder {} is outside this project, so other tests may use it.\nRun `newb prune` in the project that holds it.",
            folder.display()
        )));
    };
    let cassettes = survey(root, &settings)?;
    let mut unused = 0;
    for (path, status) in &cassettes {
        match status {
            Use::Used => {}
            Use::Unknown(why) => console::tell(&format!("Keeping {}: {why}.", shown(path))),
            Use::Unused => {
                unused += 1;
                if delete {
                    remove(path, folder)?;
                }
                print(&shown(path))?;
            }
        }
    }
    let total = cassettes.len();
    console::tell(&match (unused, delete) {
        (0, _) => format!("Nothing to prune. Cassettes checked: {total}."),
        (_, true) => format!("Deleted {unused} of {total} cassettes."),
        (_, false) => format!("No test uses {unused} of {total} cassettes. `newb prune --delete` deletes them."),
    });
    Ok(())
}

/// Removes a cassette, and the folders below `top` that this leaves empty.
fn remove(cassette: &Path, top: &Path) -> Result<()> {
    std::fs::remove_file(cassette)
        .map_err(|cause| Error::fatal(format!("Cannot delete {}: {cause}.", shown(cassette))))?;
    let _ = cassette.ancestors().skip(1).take_while(|folder| *folder != top).try_for_each(std::fs::remove_dir);
    Ok(())
}
