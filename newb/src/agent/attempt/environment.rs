//! The variables that a newcomer has. None of the user's is among them unless it is named here or by the test.

use std::collections::BTreeMap;

use crate::runtime::{Folder, Runtime, RuntimeFolders};

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// A script, so that every runtime sets the same variables and no value is on a command line.
pub(super) fn environment(runtime: &dyn Runtime, folders: &RuntimeFolders, own: &BTreeMap<String, String>) -> String {
    let inside = |folder| folders.inside(folder, runtime);
    let places = [("HOME", Folder::Home), ("TMPDIR", Folder::Temp), ("NEWB_DOCS", Folder::Docs)];
    let fixed =
        [("TERM", "xterm-256color"), ("LANG", "C.UTF-8"), ("USER", "newcomer"), ("PAGER", "cat"), ("GIT_PAGER", "cat")];
    let variables = (places.map(|(name, folder)| (name, inside(folder))).into_iter())
        .chain(fixed.map(|(name, value)| (name, value.to_owned())))
        .chain([("NEWB_ROOT", folders.prefix(runtime))])
        .chain(folders.proxies())
        .chain(own.iter().map(|(name, value)| (name.as_str(), value.clone())));
    let exports: String = variables.map(|(name, value)| format!("export {name}={}\n", quoted(&value))).collect();
    // Installers put programs in these last three, and a newcomer has them on PATH.
    let programs = quoted(&inside(Folder::Programs));
    format!("{exports}export PATH={programs}\":$PATH:$HOME/.local/bin:$HOME/.cargo/bin:$HOME/go/bin\"\n")
}
