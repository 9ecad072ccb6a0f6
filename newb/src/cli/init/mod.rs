//! `newb init`. It works out every change before it makes one, overwrites nothing, and finds
//! nothing left to do the second time.

mod manifest;
mod readme;
mod source;
mod workflow;

use std::path::{Path, PathBuf};

use manifest::Manifest;
use newb_core::base::error::{Error, Result};
use newb_core::base::paths::Canonical;
use newb_core::base::text::shown;
use source::Source;

use super::arguments::InitOptions;
use super::process::print;
use crate::report::console;
use crate::suite::FILE_NAMES;

pub(super) fn run(options: &InitOptions) -> Result<()> {
    let folder = (options.folder.canonical().or_else(|_| std::path::absolute(&options.folder)))
        .map_err(|cause| Error::fatal(format!("Cannot use the folder {}: {cause}.", options.folder.display())))?;
    let source = Source::given(options, &folder)?;
    let mut files: Vec<(PathBuf, String)> = Vec::new();

    let is_empty = folder.read_dir().into_iter().flatten().flatten().all(|entry| entry.file_name() == ".git");
    let mut manifest = Manifest::read(&folder)?;
    if manifest.is_none() && is_empty && source.is_some() {
        manifest = Some(Manifest::new_package(&folder)?);
        files.push((folder.join("src/main.rs"), include_str!("main.rs.txt").to_owned()));
        files.push((folder.join(".gitignore"), "/target\n".to_owned()));
    }
    if let Some(manifest) = &mut manifest {
        manifest.add_dependency(source.as_ref().map(Source::in_manifest))?;
        files.extend(manifest.add_test_target()?.map(|path| (path, include_str!("test.rs.txt").to_owned())));
    }
    let tests_file = FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| path.exists());
    let (follow_test, page) = readme::follow_test(&folder).unzip();
    let is_first_run = tests_file.is_none();
    let tests = include_str!("tests.yaml.txt").to_owned() + follow_test.as_deref().unwrap_or_default();
    files.push((tests_file.unwrap_or_else(|| folder.join(FILE_NAMES[0])), tests));
    if !folder.join(".cassettes").exists() {
        files.push((folder.join(".cassettes/.gitkeep"), String::new()));
    }
    let (workflow_path, workflow) = workflow::workflow(&folder, manifest.is_some(), source.as_ref());
    let workflow_is_new = !workflow_path.exists();
    files.push((workflow_path, workflow));

    let mut changed = false;
    for (path, contents) in files {
        let is_new = path.symlink_metadata().is_err();
        if is_new {
            write(&path, &contents)?;
        }
        changed |= is_new;
        print(&format!("{} {}", if is_new { "created" } else { "kept   " }, shown(&path)))?;
    }
    if let Some((path, contents)) = manifest.as_ref().and_then(Manifest::changed) {
        let verb = if path.exists() { "updated" } else { "created" };
        write(&path, &contents)?;
        changed = true;
        print(&format!("{verb} {}", shown(&path)))?;
    }

    match (&source, &manifest) {
        (Some(source), _) if source.is_local() => console::tell(
            "warning: the GitHub workflow cannot reach a newb that is local to this machine. Before you push, point it at a git URL.",
        ),
        (None, None) if workflow_is_new => console::tell(
            "warning: the GitHub workflow installs newb from the repository variable NEWB_GIT_URL. Set that, or write the URL into the workflow.",
        ),
        _ => {}
    }
    if let Some(page) = page.filter(|_| is_first_run) {
        print(&format!(
            "\nThe ignored test `readme_is_true` follows {page}. `newb follow --list` shows what it would run."
        ))?;
    }
    let state = if changed { "Ready." } else { "Nothing to change." };
    print(&format!("\n{state} Run the tests with `{}`.", if manifest.is_some() { "cargo test" } else { "newb test" }))
}

fn write(path: &Path, contents: &str) -> Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| std::fs::write(path, contents))
        .map_err(|cause| Error::fatal(format!("Cannot write {}: {cause}.", shown(path))))
}
