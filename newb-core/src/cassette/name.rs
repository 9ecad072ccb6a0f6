//! A test's identity, and the file that it maps to. Two named tests never share a file, even where
//! the file system ignores letter case, and every name is one that Windows allows.

use std::path::{Component, Path, PathBuf};

use crate::base::text;
use crate::settings::Settings;

/// Longer names are cut, well inside what file systems allow.
const MAX_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TestId {
    /// The absolute path of the file that holds the test, or a relative one that names a source
    /// which is not on this machine.
    pub file: PathBuf,
    /// Unique in that file.
    pub name: String,
    /// What its recordings are filed under, if not its name.
    pub stored_as: Option<String>,
}

impl TestId {
    /// How the name starts where a test's own is not known, as in a doctest. Its command makes the rest,
    /// so several tests may have this one name.
    pub const NAMELESS: &str = "main-";

    pub(super) fn may_be_shared(&self) -> bool {
        self.name
            .strip_prefix(Self::NAMELESS)
            .is_some_and(|rest| rest.len() == 12 && rest.bytes().all(|byte| byte.is_ascii_hexdigit()))
    }

    pub fn new(file: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self { file: file.into(), name: name.into(), stored_as: None }
    }

    /// `subfolder` is the folder, in the cassette folder, for one kind of recording.
    pub fn cassette_path(&self, subfolder: &str, settings: &Settings) -> PathBuf {
        let mut path = settings.cassette_dir.join(subfolder).join(self.recording_stem(settings)).into_os_string();
        path.push(".json");
        path.into()
    }

    /// Like `stem`, for its cassettes and snapshots.
    pub fn recording_stem(&self, settings: &Settings) -> PathBuf {
        let stem = self.stem(settings);
        let is_there = |name: &str| {
            let kinds = settings.cassette_dir.read_dir().into_iter().flatten().flatten();
            let mut owners = kinds.map(|kind| kind.path().join(&stem));
            owners
                .any(|path| path.with_file_name(name).exists() || path.with_file_name(format!("{name}.json")).exists())
        };
        stem.with_file_name(stored_name(self.stored_as.as_ref().unwrap_or(&self.name), is_there))
    }

    /// A relative path, with no extension, that belongs to this test alone.
    pub fn stem(&self, settings: &Settings) -> PathBuf {
        // Packages that share a cassette folder are told apart by their place beside it.
        let shared = settings
            .cassette_dir
            .parent()
            .filter(|folder| folder.join(".git").exists() || folder.join("Cargo.toml").exists());
        let bases = [shared, settings.root.as_deref(), settings.cassette_dir.parent()];
        let file = bases.into_iter().flatten().find_map(|base| self.file.strip_prefix(base).ok());
        let parts = file
            .unwrap_or(&self.file)
            .components()
            .filter(|part| !matches!(part, Component::RootDir | Component::CurDir));
        let folders = parts.map(|part| plain_name(&Path::new(&part).to_string_lossy()));
        folders.chain([file_name(&self.name)]).collect()
    }
}

/// What a test or a snapshot is filed under.
pub fn file_name(name: &str) -> String {
    stored_name(name, |_| false)
}

/// As `file_name`. Format 1 also used names that Windows keeps for itself, and one that `is_there` stays in use.
pub fn stored_name(name: &str, is_there: impl Fn(&str) -> bool) -> String {
    let plain = plain_name(name);
    let start = plain.split('.').next().unwrap_or_default();
    let is_port = matches!(start.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    let is_reserved = is_port || ["aux", "con", "nul", "prn"].contains(&start) || plain.ends_with('.');
    if is_reserved && !is_there(&plain) { format!("{start}~{}", &text::digest(name)[..12]) } else { plain }
}

/// Plain names stay as they are. Others get a `~` and a digest, which no plain name has.
fn plain_name(name: &str) -> String {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-.".contains(c);
    if (1..=MAX_NAME).contains(&name.len()) && name.chars().all(plain) && !name.starts_with('.') {
        return name.to_owned();
    }
    let readable: String = name.to_lowercase().chars().map(|c| if plain(c) { c } else { '_' }).take(MAX_NAME).collect();
    format!("{}~{}", readable.trim_start_matches('.'), &text::digest(name)[..12])
}
