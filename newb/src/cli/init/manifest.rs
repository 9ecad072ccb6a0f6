//! A project's `Cargo.toml`. Only additions are made, and what was there keeps its formatting.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use newb_core::base::error::{Error, Result};
use newb_core::base::text::shown;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

const BOM: &str = "\u{feff}";
const TARGET_NAMES: [&str; 3] = ["newb", "newb_tests", "newb_suite"];

pub(super) struct Manifest {
    folder: PathBuf,
    /// As it is on disk, for its byte order mark and line ends.
    original: String,
    document: DocumentMut,
    edited: bool,
}

impl Manifest {
    pub(super) fn read(folder: &Path) -> Result<Option<Self>> {
        match std::fs::read_to_string(folder.join("Cargo.toml")) {
            Ok(original) => Self::parse(folder, original).map(Some),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(refuse(folder, &format!("cannot be read: {cause}."))),
        }
    }

    pub(super) fn new_package(folder: &Path) -> Result<Self> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
        let usable = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && !["newb", "build", "deps", "examples", "incremental"].contains(&name.as_str());
        let name = if usable { name } else { format!("app-{}", name.trim_start_matches('-')) };
        Self::parse(folder, format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n"))
    }

    fn parse(folder: &Path, original: String) -> Result<Self> {
        let parsed = original.trim_start_matches(BOM).replace("\r\n", "\n").parse();
        let document = parsed.map_err(|cause| refuse(folder, &format!("is not valid: {cause}")))?;
        Ok(Self { folder: folder.to_owned(), original, document, edited: false })
    }

    pub(super) fn is_package(&self, name: &str) -> bool {
        self.document.get("package").and_then(|package| package.get("name")?.as_str()) == Some(name)
    }

    pub(super) fn add_dependency(&mut self, source: Option<(&str, &str)>) -> Result<()> {
        if !self.document.contains_key("package") {
            return Err(refuse(
                &self.folder,
                "has no `[package]`. In a workspace, run `newb init` in one of its members.",
            ));
        }
        let has_newb = |table: &&str| self.document.get(table).is_some_and(|table| table.get("newb").is_some());
        if ["dev-dependencies", "dev_dependencies", "dependencies"].iter().any(has_newb) {
            return Ok(());
        }
        let Some((key, place)) = source else {
            let advice = "Say where it comes from: `newb init --git URL` or `newb init --path DIR`.";
            return Err(Error::fatal(format!(
                "A Cargo project needs newb as a dependency, and it is not on crates.io.\n{advice}"
            )));
        };
        let table = self.document.entry("dev-dependencies").or_insert_with(toml_edit::table).as_table_like_mut();
        let table = table.ok_or_else(|| refuse(&self.folder, "has a `dev-dependencies` that is not a table."))?;
        table.insert("newb", value(InlineTable::from_iter([(key, place)])));
        self.edited = true;
        Ok(())
    }

    /// The file that the new target needs, unless the package already has a target for newb.
    pub(super) fn add_test_target(&mut self) -> Result<Option<PathBuf>> {
        let targets: Vec<&dyn TableLike> = match self.document.get("test") {
            Some(Item::ArrayOfTables(tables)) => tables.iter().map(|table| table as _).collect(),
            Some(Item::Value(Value::Array(items))) => {
                items.iter().filter_map(|item| Some(item.as_inline_table()? as _)).collect()
            }
            _ => Vec::new(),
        };
        let text = |target: &dyn TableLike, key: &str| target.get(key)?.as_str().map(str::to_owned);
        let files = |name: &str| [format!("tests/{name}.rs"), format!("tests/{name}/main.rs")];
        let runs_newb = |file: &String| {
            std::fs::read_to_string(self.folder.join(file)).is_ok_and(|source| source.contains("newb::main!"))
        };
        let mut declared = targets.iter().flat_map(|&target| {
            text(target, "path").into_iter().chain(files(&text(target, "name").unwrap_or_default()))
        });
        if declared.any(|file| runs_newb(&file)) {
            return Ok(None);
        }
        // `harness = false` on a file of the user's own would drop its tests.
        let is_free = |name: &&str| {
            !targets.iter().any(|&target| text(target, "name").as_deref() == Some(name))
                && files(name).iter().all(|file| !self.folder.join(file).exists() || runs_newb(file))
        };
        let name = (TARGET_NAMES.into_iter().find(is_free)).ok_or_else(|| {
            refuse(&self.folder, &format!("already has tests called {}. Rename one.", TARGET_NAMES.join(", ")))
        })?;
        let file = files(name).into_iter().find(runs_newb).unwrap_or_else(|| format!("tests/{name}.rs"));

        let target = Table::from_iter([("name", Value::from(name)), ("harness", Value::from(false))]);
        match self.document.entry("test").or_insert_with(|| ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => tables.push(target),
            Item::Value(Value::Array(items)) => items.push(target.into_inline_table()),
            _ => return Err(refuse(&self.folder, "has a `test` that is not a list of targets.")),
        }
        self.edited = true;
        Ok(Some(self.folder.join(file)))
    }

    /// The path and the new text, if there is anything to save.
    pub(super) fn changed(&self) -> Option<(PathBuf, String)> {
        let mark = if self.original.starts_with(BOM) { BOM } else { "" };
        let line_end = if self.original.contains("\r\n") { "\r\n" } else { "\n" };
        self.edited
            .then(|| (self.folder.join("Cargo.toml"), format!("{mark}{}", self.document).replace('\n', line_end)))
    }
}

fn refuse(folder: &Path, fault: &str) -> Error {
    Error::fatal(format!("{} {fault}", shown(&folder.join("Cargo.toml"))))
}
