//! What Cargo says of a workspace: its members, and its programs as they are built from today's source.
//! A program that could not be built has a stand-in that fails, so that no older one runs in its place.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde::Deserialize;
use toml::de::DeTable;

use super::Settings;
use crate::base::error::{Error, Result};
use crate::base::system;
use crate::base::text::{self, shown};

const MANIFEST: &str = "Cargo.toml";
const NOT_BUILT: &str = "was not built. It does not compile, or it needs features and no tests file names it.";

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    packages: Vec<CargoPackage>,
    pub target_directory: PathBuf,
}

#[derive(Deserialize)]
struct CargoPackage {
    id: String,
    manifest_path: PathBuf,
    targets: Vec<CargoTarget>,
}

#[derive(Deserialize)]
struct CargoTarget {
    name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    features: Vec<String>,
}

/// A line of `cargo build --message-format json` about a program.
#[derive(Deserialize)]
struct Artifact {
    target: CargoTarget,
    executable: PathBuf,
}

/// The folder of the nearest `Cargo.toml`, from `folder` upward.
pub fn nearest_manifest(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(MANIFEST).is_file())
}

/// Whether the `Cargo.toml` in `folder` has this table.
pub fn manifest_has(folder: &Path, table: &str) -> bool {
    let manifest = text::read(&folder.join(MANIFEST), 1 << 20);
    manifest.is_ok_and(|manifest| DeTable::parse(&manifest).is_ok_and(|keys| keys.get_ref().contains_key(table)))
}

pub fn is_in_workspace(folder: &Path) -> bool {
    folder.ancestors().any(|above| manifest_has(above, "workspace"))
}

/// A lone library has none, and its tests then need no Cargo.
pub fn may_have_programs(package: &Path) -> bool {
    ["src/main.rs", "src/bin"].iter().any(|source| package.join(source).exists())
        || manifest_has(package, "bin")
        || is_in_workspace(package)
}

impl Settings {
    /// For a package with no programs. A `target/debug` that Cargo has never built in holds only what the user put there.
    pub fn without_old_builds(mut self) -> Self {
        self.bin_dirs.retain(|folder| !folder.join("deps").exists());
        self
    }

    /// Builds the Cargo programs, if any, that `command` could run in `folder`.
    pub fn with_built_programs(self, folder: &Path, command: &str) -> Result<Self> {
        let Some(package) = nearest_manifest(folder).filter(|package| may_have_programs(package)) else {
            return Ok(self.without_old_builds());
        };
        let built = Workspace::of(package)?.build(&[package], &|name| command.contains(name))?;
        Ok(Self { bin_dirs: Vec::from_iter(built), ..self })
    }
}

impl Workspace {
    /// The one that the `Cargo.toml` in `folder` belongs to.
    pub fn of(folder: &Path) -> Result<Self> {
        let output = cargo(folder, &["metadata", "--no-deps", "--format-version", "1"], Stdio::piped())?;
        serde_json::from_slice(&output.stdout).map_err(|_| {
            let said = text::indent(String::from_utf8_lossy(&output.stderr).trim());
            Error::fatal(format!("Cargo cannot read {}:\n{said}", shown(&folder.join(MANIFEST))))
        })
    }

    pub fn members(&self) -> Vec<PathBuf> {
        self.packages.iter().map(|package| package.folder().to_owned()).collect()
    }

    /// Builds the workspace's programs, and gives a folder for `PATH` that has those and no others.
    /// It is an error if one does not build in the packages `tested`, where the workspace's own folder
    /// may stand for all. One that needs features is built if `is_wanted` says so of its name.
    pub fn build(&self, tested: &[&Path], is_wanted: &dyn Fn(&str) -> bool) -> Result<Option<PathBuf>> {
        let programs = self.packages.iter().flat_map(|package| package.programs().map(move |bin| (package, bin)));
        let programs: Vec<_> = programs.collect();
        if programs.is_empty() {
            return Ok(None);
        }
        let members = self.members();
        let tests_all = tested.iter().any(|folder| !members.iter().any(|member| member == folder));
        let folder = if let [only] = tested { only } else { self.root.as_path() };
        let mut built = build(folder, &["--workspace", "--bins", "--keep-going"])?;
        let mut entries = BTreeMap::new();
        for (package, CargoTarget { name, features, .. }) in programs {
            let is_needed =
                if features.is_empty() { tests_all || tested.contains(&package.folder()) } else { is_wanted(name) };
            if is_needed && !features.is_empty() && !built.contains_key(name) {
                let arguments = ["--package", &package.id, "--bin", name, "--features", &features.join(",")];
                built.extend(build(folder, &arguments)?);
            }
            if is_needed && !built.contains_key(name) {
                return Err(Error::fatal(format!("The program `{name}` does not build, so no test was run.")));
            }
            entries.insert(name.as_str(), built.get(name).cloned());
        }
        let folder = self.target_directory.join("newb/bin");
        link_programs(&folder, &entries)
            .map(Some)
            .map_err(|cause| Error::fatal(format!("Cannot write in {}: {cause}.", shown(&folder))))
    }
}

impl CargoPackage {
    fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    fn programs(&self) -> impl Iterator<Item = &CargoTarget> {
        self.targets.iter().filter(|target| target.kind == ["bin"])
    }
}

/// The programs that are up to date afterwards. Cargo's progress and errors go to stderr.
fn build(folder: &Path, selection: &[&str]) -> Result<BTreeMap<String, PathBuf>> {
    let arguments = [&["build", "--message-format", "json-render-diagnostics"], selection].concat();
    let output = cargo(folder, &arguments, Stdio::inherit())?;
    let artifacts = output.stdout.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    Ok(artifacts.map(|Artifact { target, executable }| (target.name, executable)).collect())
}

fn cargo(folder: &Path, arguments: &[&str], stderr: Stdio) -> Result<Output> {
    Command::new("cargo").args(arguments).current_dir(folder).stderr(stderr).output().map_err(|cause| {
        Error::fatal(format!(
            "Cannot run `cargo`: {cause}.\nnewb needs it to build the programs of {} before it tests them.",
            shown(&folder.join(MANIFEST))
        ))
    })
}

/// The folder is named after its contents and appears in one step, so runs side by side can share it.
fn link_programs(parent: &Path, programs: &BTreeMap<&str, Option<PathBuf>>) -> io::Result<PathBuf> {
    let folder = parent.join(&text::digest(format!("{programs:?}"))[..12]);
    let link_in = |folder: &Path| {
        let mut built = programs.values().flatten();
        built.try_for_each(|program| {
            system::link_program(program, &folder.join(program.file_name().unwrap_or_default()))
        })
    };
    if folder.is_dir() {
        return link_in(&folder).map(|()| folder);
    }
    std::fs::create_dir_all(parent)?;
    let draft = tempfile::tempdir_in(parent)?;
    link_in(draft.path())?;
    for (name, _) in programs.iter().filter(|(_, program)| program.is_none()) {
        system::write_failing_program(&draft.path().join(name), NOT_BUILT)?;
    }
    std::fs::rename(draft.path(), &folder).or_else(|cause| if folder.is_dir() { Ok(()) } else { Err(cause) })?;
    Ok(folder)
}
