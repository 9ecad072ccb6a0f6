//! Fills the newcomer's folders. Nothing that tells how the attempt is checked goes in, even when
//! it lies among the test's `files`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use newb_core::base::copy::copy_folder;
use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;

use crate::docs::Docs;
use crate::flow::{Flow, Place};
use crate::runtime::{Folder, RuntimeFolders};

/// Parts of the names of tests files, and so of editors' copies of them.
const TESTS_FILES: [&str; 2] = ["tests_newb", "_red_tests"];

impl Flow {
    pub(super) fn fill_folders(&self, docs: &Docs, place: &Place, network: bool) -> Result<RuntimeFolders> {
        let (run, mut folders) = (self.test_run(), RuntimeFolders::new()?);
        let (settings, test) = (&run.settings, run.id.file.canonical().unwrap_or_default());
        folders.network = network;
        folders.private.extend(settings.root.iter().cloned().chain(test.parent().map(Path::to_owned)));
        folders.add_programs(&settings.bin_dirs)?;
        docs.write_into(&folders.outside(Folder::Docs))?;
        if let Some(files) = self.options.files.as_ref().map(|files| self.options.base.join(files)) {
            // A repository that holds the test has it in its history too.
            let history = test.ancestors().chain(settings.root.as_deref()).map(|folder| folder.join(".git"));
            let mut withheld: Vec<PathBuf> = history.collect();
            withheld
                .extend([&settings.cassette_dir, &settings.trace_dir].map(|path| path.canonical().unwrap_or_default()));
            withheld.extend([test, folders.outside(Folder::Work).parent().map(Path::to_owned).unwrap_or_default()]);
            // The compiler names a Rust file from the workspace's root, which is at or above the package's.
            withheld
                .extend(settings.root.iter().flat_map(|root| root.ancestors()).map(|folder| folder.join(&place.file)));
            copy_without(&files, &folders.outside(Folder::Work), &withheld)?;
        }
        let contents = self.options.contents.as_deref().unwrap_or_default();
        crate::flow::environment::write_files(&folders.outside(Folder::Work), contents, &run.masker)?;
        Ok(folders)
    }

    /// The variables that the test set by name. No other goes in.
    pub(super) fn newcomers_env(&self) -> Result<BTreeMap<String, String>> {
        let is_name = |name: &&str| {
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let pairs = self.options.env.iter().map(|(name, value)| match name.to_str().filter(is_name) {
            Some(name) => Ok((name.to_owned(), value.to_string_lossy().into_owned())),
            None => Err(Error::undecided(format!("{name:?} cannot be the name of an environment variable."))),
        });
        pairs.collect()
    }
}

fn copy_without(source: &Path, target: &Path, withheld: &[PathBuf]) -> Result<()> {
    copy_folder(source, target, &|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Cargo marks its build folder, where the compiled tests and their traces are.
        let is_built = path.join("CACHEDIR.TAG").exists() && path.join(".rustc_info.json").exists();
        let tells = name == ".cassettes" || is_built || TESTS_FILES.iter().any(|part| name.contains(part));
        !tells && !withheld.iter().any(|withheld| withheld == path)
    })
}
