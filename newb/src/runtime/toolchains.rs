//! Node and Rust as version managers install them, outside the system's folders. Only their own
//! files are named here: the folders around those hold the user's settings and tokens.

use std::path::{Path, PathBuf};

use newb_core::base::paths::{self, Canonical};

const NODE_FILES: [&str; 4] = ["bin/node", "include/node", "lib/node_modules/corepack", "lib/node_modules/npm"];
const NODE_LINKS: [&str; 3] = ["bin/corepack", "bin/npm", "bin/npx"];
const RUST_FILES: [&str; 3] = ["bin", "lib", "libexec"];

pub(super) struct Toolchain {
    /// Where the sandbox shows it.
    pub target: &'static str,
    pub source: PathBuf,
    /// Relative to `source`.
    pub files: &'static [&'static str],
    pub links: &'static [&'static str],
}

/// Those that the user's `PATH` leads to.
pub(super) fn installed() -> impl Iterator<Item = Toolchain> {
    let node = node().map(|source| Toolchain { target: "/newb/node", source, files: &NODE_FILES, links: &NODE_LINKS });
    let rust = rust().map(|source| Toolchain { target: "/newb/rust", source, files: &RUST_FILES, links: &[] });
    node.into_iter().chain(rust)
}

fn node() -> Option<PathBuf> {
    let prefix = paths::program("node")?.canonical().ok()?.parent()?.parent()?.to_owned();
    prefix.join("include/node").is_dir().then_some(prefix)
}

/// rustup's default toolchain. Asking `rustup` would take longer than the sandbox does to start.
fn rust() -> Option<PathBuf> {
    paths::program("rustup")?;
    let home =
        std::env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".rustup")))?;
    let settings: toml_edit::DocumentMut = std::fs::read_to_string(home.join("settings.toml")).ok()?.parse().ok()?;
    let name = Path::new(settings.get("default_toolchain")?.as_str()?).file_name()?;
    Some(home.join("toolchains").join(name)).filter(|folder| folder.join("bin/rustc").is_file())
}
