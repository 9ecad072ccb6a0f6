//! Refuses a program that an earlier `cargo build` left, if its source has changed since.
//! `cargo test` builds only a package's own programs, and those only for the tests in `tests/`.

use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::text::{self, shown};

const MAX_LIST_BYTES: u64 = 16 << 20;

/// Looks at each program in `folders` that `command` names.
pub(super) fn refuse_stale_programs(command: &str, folders: &[PathBuf]) -> Result<()> {
    let words = command.split(|c: char| !c.is_alphanumeric() && !"-_./".contains(c));
    let names = words.filter(|word| !word.contains('/') && std::env::var_os(format!("CARGO_BIN_EXE_{word}")).is_none());
    for name in names.filter(|name| !name.is_empty()) {
        if let Some(source) = folders.iter().find_map(|folder| newer_source(folder, name)) {
            return Err(Error::undecided(format!(
                "The program `{name}` is older than {}, and `cargo test` does not build it for this test.\nRun `cargo build --workspace` first.",
                shown(&source)
            )));
        }
    }
    Ok(())
}

/// Cargo lists a program's sources beside it, as a rule for `make`.
fn newer_source(folder: &Path, name: &str) -> Option<PathBuf> {
    let modified = |file: &Path| file.metadata().ok().filter(std::fs::Metadata::is_file)?.modified().ok();
    let built = modified(&folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))?;
    let rule = text::read(&folder.join(format!("{name}.d")), MAX_LIST_BYTES).ok()?.replace("\\ ", "\0");
    let mut sources = rule.split_once(": ")?.1.split_whitespace().map(|file| PathBuf::from(file.replace('\0', " ")));
    sources.find(|source| modified(source) > Some(built))
}
