//! A temporary project with one page of docs, and `newb` run in it with no inherited credential.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support;
use crate::support::scripted_model::{KEY, Say, ScriptedModel};

/// Holds what every question's grader looks for.
pub const ANSWER: &str = "It listens on port 7311 [README.md:3].";

pub type Variables = Vec<(&'static str, String)>;

/// The two HTTP protocols, as the variables that select each.
pub const PROTOCOLS: [fn(&ScriptedModel) -> Variables; 2] = [ScriptedModel::env, ScriptedModel::openai_env];

pub struct Project {
    base: support::Project,
    /// Named as the proxy, so that no mistake in newb or in a test can reach a real service.
    dead_end: ScriptedModel,
}

impl Project {
    /// With this many questions, which all pass on `ANSWER`.
    pub fn new(questions: usize) -> Self {
        let dead_end = ScriptedModel::always(Say::error(400, "a request left for another host"));
        let project = Self { base: support::Project::new(), dead_end };
        let question =
            |n| format!("- {{name: q{n}, prompt: 'Which port does it listen on ({n})?', expect_contains: 7311}}\n");
        project.write("docs/README.md", "# Beacon\n\nBeacon listens on port 7311.\n");
        project.write("docs/tests_newb.yaml", (0..questions).map(question).collect::<String>());
        std::fs::create_dir(project.path("home")).unwrap();
        project
    }

    /// With one question, and docs too large to go whole into a prompt.
    pub fn with_large_docs() -> Self {
        let project = Self::new(1);
        for page in 0..100 {
            project.write(&format!("docs/page{page}.md"), format!("Filler about topic {page}.\n\n").repeat(400));
        }
        project
    }

    /// With one question, which a judge grades.
    pub fn with_a_judge() -> Self {
        let project = Self::new(0);
        project.write("docs/tests_newb.yaml", "- {prompt: Which port does it listen on?, judge: Names the port.}");
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.base.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        self.base.write(name, content);
        self.path(name)
    }

    pub fn newb(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_newb"));
        command.args(arguments);
        command
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.base.command(program);
        command.env("HOME", self.path("home")).env("NO_PROXY", "127.0.0.1");
        command.env("HTTP_PROXY", self.dead_end.url()).env("HTTPS_PROXY", self.dead_end.url());
        command
    }

    /// `newb test`.
    pub fn test<V: AsRef<OsStr>>(&self, variables: impl IntoIterator<Item = (&'static str, V)>) -> Run {
        Run::of(self.newb(&["test", "--format", "json"]).envs(variables))
    }

    /// The text of all its cassettes.
    pub fn recorded(&self) -> String {
        self.base.cassettes().iter().map(|file| self.base.read(file)).collect()
    }

    /// What is in the temporary folder of the programs that ran here.
    pub fn litter(&self) -> Vec<PathBuf> {
        std::fs::read_dir(self.base.temp_dir()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

pub struct Run {
    pub status: Option<i32>,
    pub report: Value,
    /// Both streams.
    pub text: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = String::from_utf8_lossy(&[&*output.stdout, &*output.stderr].concat()).into_owned();
        assert!(!text.contains(&KEY[..16]), "the key was printed:\n{text}");
        Self { status: output.status.code(), report: serde_json::from_slice(&output.stdout).unwrap_or_default(), text }
    }

    #[track_caller]
    pub fn passed(&self) -> &Self {
        self.ended(0, &[])
    }

    #[track_caller]
    pub fn ended(&self, status: i32, saying: &[&str]) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.text);
        for words in saying {
            assert!(self.text.contains(words), "no {words:?} in:\n{}", self.text);
        }
        self
    }

    pub fn answer(&self) -> &str {
        self.report["tests"][0]["answer"].as_str().unwrap_or_default()
    }
}
