//! The note that a Rust test leaves in Cargo's build folder when a pin fails: how to run that test again.

use std::path::{Path, PathBuf};

use newb_core::base::text;
use newb_core::cassette::TestId;
use newb_core::settings::own_profile_dir;
use serde::{Deserialize, Serialize};

/// The starts of the names of the variables that Cargo gives a test, and of those that say where its pins are. None is a secret.
const VARIABLES: [&str; 8] = [
    "CARGO_BIN_EXE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "DYLD_FALLBACK_LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "NEWB_CASSETTE_DIR",
    "OUT_DIR",
    "RUSTUP_TOOLCHAIN",
];

#[derive(Serialize, Deserialize)]
pub(crate) struct FailedRustTest {
    pub name: String,
    pub source: PathBuf,
    source_digest: String,
    pub program: PathBuf,
    pub folder: PathBuf,
    pub variables: Vec<(String, String)>,
}

impl FailedRustTest {
    /// Under the folder that holds `debug`.
    pub(crate) const FOLDER: &str = "newb/review";

    /// Says whether it could. A doctest's program is gone once it has run.
    pub(in crate::flow) fn leave(test: &TestId) -> bool {
        let write = || {
            let folder = own_profile_dir()?.with_file_name(Self::FOLDER);
            let variables =
                std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
            let note = Self {
                name: test.name.clone(),
                source: test.file.clone(),
                source_digest: digest(&test.file)?,
                program: std::env::current_exe().ok()?,
                folder: std::env::current_dir().ok()?,
                variables: variables
                    .filter(|(name, _)| VARIABLES.iter().any(|start| name.starts_with(start)))
                    .collect(),
            };
            let file = folder.join(format!("{}.json", &text::digest(format!("{test:?}"))[..32]));
            std::fs::create_dir_all(folder).and_then(|()| std::fs::write(file, serde_json::to_vec(&note)?)).ok()
        };
        write().is_some()
    }

    /// Whether its program is still there, and still the test that its source says.
    #[cfg_attr(not(feature = "full"), allow(dead_code))]
    pub(crate) fn is_current(&self) -> bool {
        self.program.is_file() && digest(&self.source).as_ref() == Some(&self.source_digest)
    }
}

fn digest(source: &Path) -> Option<String> {
    std::fs::read(source).ok().map(text::digest)
}
