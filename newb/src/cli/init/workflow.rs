//! The GitHub workflow that runs a project's tests. It builds newb only when that has changed.

use std::path::{Path, PathBuf};

use newb_core::base::paths;
use newb_core::settings::cargo;

use super::source::Source;

/// Its path and its text. GitHub reads workflows only at the top of the repository.
pub(super) fn workflow(folder: &Path, uses_cargo: bool, source: Option<&Source>) -> (PathBuf, String) {
    let top = paths::repository(folder).unwrap_or(folder);
    let from_top = |folder: &Path| paths::slashed(folder.strip_prefix(top).unwrap_or(Path::new("")));
    // JSON strings are YAML strings, whatever is in them.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let mut text = include_str!("workflow.yml.txt").to_owned();
    if !uses_cargo {
        let url = match source {
            Some(Source::Git(url)) => quoted(url),
            _ => "${{ vars.NEWB_GIT_URL }}".to_owned(),
        };
        text += &format!("      NEWB_GIT_URL: {url}\n");
    }
    text += "    steps:\n      - uses: actions/checkout@v7\n";
    if uses_cargo {
        let workspace = folder.ancestors().find(|above| cargo::manifest_has(above, "workspace")).unwrap_or(folder);
        text += "      - uses: Swatinem/rust-cache@v2\n        with:\n          cache-on-failure: true\n";
        text += &format!("          workspaces: {}\n", quoted(&format!("./{}", from_top(workspace))));
        text += "      - run: cargo test\n";
    } else {
        text += include_str!("install.yml.txt");
        text += "      - run: newb test\n";
    }
    let (inside, mut name) = (from_top(folder), "newb".to_owned());
    if !inside.is_empty() {
        text += &format!("        working-directory: {}\n", quoted(&inside));
        name += &format!("-{}", inside.replace(|c: char| !c.is_alphanumeric(), "-"));
    }
    (top.join(format!(".github/workflows/{name}.yml")), text)
}
