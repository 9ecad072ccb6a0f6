//! A throwaway project, and the `newb` program run in it with none of the caller's settings.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod scripted_model;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// Where Cargo put this workspace's programs.
pub fn bin_dir() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}

pub fn program(name: &str) -> PathBuf {
    let file = bin_dir().join(name);
    assert!(file.exists(), "{name} is not built: run `cargo build` in the repository's root");
    file
}

/// Starts it as a shell starts a job in the foreground: in a group of its own, which Ctrl+C ends.
/// A test run that was itself started with `&` would pass on its ignoring of that signal.
#[cfg(unix)]
pub fn spawn_interruptible(command: &mut Command) -> std::process::Child {
    use std::os::unix::process::CommandExt;
    unsafe extern "C" {
        fn signal(number: i32, handler: usize) -> usize;
    }
    const SIGINT: i32 = 2;
    const SIG_DFL: usize = 0;
    let heed = || {
        // SAFETY: the default action is no handler of ours.
        unsafe { signal(SIGINT, SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { command.pre_exec(heed) }.process_group(0).spawn().unwrap()
}

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for folder in ["project/.cassettes", "home", "tmp"] {
            std::fs::create_dir_all(project.0.path().join(folder)).unwrap();
        }
        project
    }

    pub fn with_tests(yaml: &str) -> Self {
        let project = Self::new();
        project.write("tests_newb.yaml", yaml);
        project
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("project")
    }

    /// The `TMPDIR` of what runs here.
    pub fn temp_dir(&self) -> PathBuf {
        self.0.path().join("tmp")
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let file = self.path().join(file);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, contents).unwrap();
        self
    }

    pub fn read(&self, file: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path().join(file)).unwrap()
    }

    /// Every cassette file, sorted.
    pub fn cassettes(&self) -> Vec<PathBuf> {
        let (mut folders, mut files) = (vec![self.path().join(".cassettes")], Vec::new());
        while let Some(folder) = folders.pop() {
            for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() { folders.push(path) } else { files.push(path) }
            }
        }
        files.sort();
        files
    }

    /// A command with an empty environment, its own `HOME`, and the workspace's programs on `PATH`.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths([bin_dir()].into_iter().chain(std::env::split_paths(&path))).unwrap();
        let mut command = Command::new(program);
        command.env_clear().env("PATH", path).env("LANG", "C.UTF-8").stdin(Stdio::null()).current_dir(self.path());
        command.env("HOME", self.0.path().join("home")).env("TMPDIR", self.temp_dir());
        command.envs(std::env::var_os("NEWB_TERMINAL").map(|terminal| ("NEWB_TERMINAL", terminal)));
        command
    }

    pub fn newb(&self, arguments: &[&str], env: &[(&str, String)]) -> Ran {
        self.command(program("newb")).args(arguments).envs(env.iter().cloned()).output().unwrap().into()
    }

    /// `newb test --format json`
    pub fn test(&self, env: &[(&str, String)]) -> Ran {
        self.newb(&["test", "--format", "json"], env)
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON report:\n{}{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn passed(&self) -> &Self {
        assert_eq!(self.status, Some(0), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// A test failed, and the report or stderr says this.
    #[track_caller]
    pub fn failed(&self, saying: &str) -> &Self {
        self.ended(1, saying)
    }

    /// The run could not start, and stderr says this.
    #[track_caller]
    pub fn refused(&self, saying: &str) -> &Self {
        self.ended(2, saying)
    }

    #[track_caller]
    fn ended(&self, status: i32, saying: &str) -> &Self {
        let report: Value = serde_json::from_str(&self.stdout).unwrap_or_default();
        let errors = report["tests"].as_array().into_iter().flatten().filter_map(|test| test["error"].as_str());
        let said = errors.chain([self.stdout.as_str(), self.stderr.as_str()]).collect::<Vec<_>>().join("\n");
        assert!(
            self.status == Some(status) && said.contains(saying),
            "wanted {status} and {saying:?}, got {:?}:\n{said}",
            self.status
        );
        self
    }
}
