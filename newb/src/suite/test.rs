//! A test from a tests file. One that exists is whole: the parser has checked it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use newb_core::base::paths::slashed;
use newb_core::base::text::shown;
use newb_core::cassette::TestId;
use newb_core::plan::Check;
use newb_core::terminal::{Command, Size};

use super::yaml::Verb;
use crate::flow::attempt::Task;
use crate::flow::question::{Graders, Question};
use crate::flow::{Builder, Place, Reader};
use crate::http::Http;

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub id: TestId,
    /// Set if the file gives it no name.
    pub unnamed: Option<Unnamed>,
    pub line: usize,
    /// Where its relative paths start.
    pub folder: PathBuf,
    /// Why it is ignored, which may be empty.
    pub ignore: Option<String>,
    /// A shell line that must succeed for it to run.
    pub needs: Option<String>,
    pub tags: Vec<String>,
    pub model: Option<String>,
    pub timeout: Option<Duration>,
    /// As written. The default is the file's folder.
    pub docs: Vec<String>,
    pub runtime: Option<String>,
    pub kind: TestKind,
}

#[derive(Clone, Debug)]
pub(crate) enum TestKind {
    Question(Question),
    Flow(Box<Session>),
    Attempt(Attempt),
}

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub task: Task,
    pub files: Files,
}

/// What a temporary work folder starts with. With neither, a test has no such folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    pub folder: Option<String>,
    /// Paths, and their texts.
    pub contents: Option<Vec<(String, String)>>,
}

impl Files {
    pub(crate) fn add_to(&self, builder: Builder) -> Builder {
        let builder = self.folder.iter().fold(builder, Builder::files);
        let Some(contents) = &self.contents else { return builder };
        contents.iter().fold(builder.empty_folder(), |builder, (path, text)| builder.file(path, text))
    }
}

/// A test with `steps`.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub program: Option<Command>,
    pub steps: Vec<Step>,
    /// Those of its case.
    pub values: Vec<(String, String)>,
    pub setup: Vec<String>,
    pub teardown: Vec<String>,
    pub unset: Vec<String>,
    pub stubs: Vec<(String, String)>,
    pub files: Files,
    pub cwd: Option<String>,
    pub env: Vec<(String, String)>,
    pub isolate: Option<bool>,
    pub size: Option<Size>,
    pub secrets: Vec<String>,
    pub http: Option<Http>,
    pub base_urls: Vec<(String, String)>,
    pub http_pass_through: Vec<String>,
    pub http_ignore: Vec<String>,
    pub http_repeat: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub line: usize,
    pub verb: Verb,
    pub timeout: Option<Duration>,
    /// What `as` calls its program.
    pub name: Option<String>,
    pub capture: Option<String>,
    /// With its verb's name, if it is an exact check.
    pub check: Option<(&'static str, Check)>,
    /// For a sentence.
    pub reader: Reader,
    /// As YAML.
    pub written: String,
    /// Its `stdout`, `stderr` and `equals`, each with where its text is in the file.
    pub whole_texts: Vec<(&'static str, usize)>,
    /// Empty unless the verb is `ask`.
    pub graders: Graders,
}

impl Test {
    pub(crate) fn place(&self, line: usize) -> Place {
        Place { file: shown(&self.id.file), line: line as u32 }
    }

    /// Its name in a suite that is run from `base`.
    pub(crate) fn full_name(&self, base: &Path) -> String {
        let file = slashed(self.id.file.strip_prefix(base).unwrap_or(&self.id.file));
        // A name that starts with a dash would be read as a flag.
        format!("{}{file}::{}", if file.starts_with('-') { "./" } else { "" }, self.id.name)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Unnamed {
    /// A digest of its command, question or goal.
    pub subject: String,
    /// A digest of its other keys.
    pub rest: String,
    /// Its proper name, if its recordings were found under an earlier one.
    pub moves_to: Option<String>,
}

/// A list inside it is spliced in, so that tests can share steps through an anchor.
pub(crate) struct Steps(pub Vec<Step>);
