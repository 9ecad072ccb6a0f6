//! The variables that a newcomer has. None of the user's is among them unless it is named here or by the test.

use std::collections::BTreeMap;

use crate::runtime::interface::Runtime;
use crate::runtime::{Folder, RuntimeFolders};

const FIXED: [(&str, &str); 9] = [
    ("TERM", "xterm-256color"),
    ("LANG", "C.UTF-8"),
    ("USER", "newcomer"),
    ("PAGER", "cat"),
    ("GIT_PAGER", "cat"),
    // Notices of the installers themselves, which no page shows.
    ("PIP_DISABLE_PIP_VERSION_CHECK", "1"),
    ("PIP_ROOT_USER_ACTION", "ignore"),
    ("npm_config_fund", "false"),
    ("npm_config_update_notifier", "false"),
];

/// Where installers put programs, under `HOME`.
const HOME_PROGRAMS: [&str; 4] = [".local/bin", ".cargo/bin", "go/bin", "bin"];

/// As one word of a shell line.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// A script, so that every runtime sets the same variables and no value is on a command line.
pub(super) fn environment(runtime: &dyn Runtime, folders: &RuntimeFolders, own: &BTreeMap<String, String>) -> String {
    let inside = |folder| folders.inside(folder, runtime);
    let home = inside(Folder::Home);
    let places = [("HOME", Folder::Home), ("TMPDIR", Folder::Temp), ("NEWB_DOCS", Folder::Docs)];
    let variables = (places.map(|(name, folder)| (name, inside(folder))).into_iter())
        .chain(FIXED.map(|(name, value)| (name, value.to_owned())))
        .chain([("NEWB_ROOT", folders.prefix(runtime)), ("npm_config_prefix", format!("{home}/.local"))])
        // The system's folders cannot be written to there, so pip installs into `HOME`.
        .chain(runtime.is_isolated().then(|| ("PIP_BREAK_SYSTEM_PACKAGES", "1".to_owned())))
        .chain(folders.network_settings(runtime))
        .chain(own.iter().map(|(name, value)| (name.as_str(), value.clone())));
    let exports: String = variables.map(|(name, value)| format!("export {name}={}\n", quoted(&value))).collect();
    // The package's own programs come first, so that a published release cannot stand in for them.
    let first = [inside(Folder::Programs)].into_iter().chain(HOME_PROGRAMS.map(|folder| format!("{home}/{folder}")));
    format!("{exports}export PATH={}:\"$PATH\"\n", quoted(&first.collect::<Vec<_>>().join(":")))
}
