//! `newb test --watch`.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Project, program};
use crate::{failing, passing};

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(project: &Project, flags: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let path = format!("{}:{}", project.path().with_file_name("bin").display(), std::env::var("PATH").unwrap());
        let mut command = project.command(program("newb"));
        command.args(["test", "--watch"]).args(flags).env("PATH", path).stdout(writer.try_clone().unwrap());
        let child = command.stderr::<Stdio>(writer.into()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// All that it prints until it next waits, which must include this.
    #[track_caller]
    fn says(&self, text: &str) -> String {
        let mut said = String::new();
        while !said.contains("Watching for changes") {
            said +=
                &self.lines.recv_timeout(Duration::from_secs(120)).unwrap_or_else(|_| panic!("no more after:\n{said}"));
            said.push('\n');
            assert!(said.matches("====\n").count() < 9, "it runs for ever:\n{said}");
        }
        assert!(said.contains(text), "wanted {text:?} in:\n{said}");
        said
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// In one step, so that no run finds half a file.
fn save(project: &Project, file: &str, text: &str) {
    let (draft, file) = (project.temp_dir().join("draft"), project.path().join(file));
    std::fs::write(&draft, text).unwrap();
    std::fs::set_permissions(&draft, PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::rename(draft, file).unwrap();
}

#[test]
fn it_runs_again_when_a_tests_file_changes_and_outlives_a_mistake() {
    let project = Project::with_tests(&passing("a"));
    let watcher = Watcher::start(&project, &[]);
    watcher.says("1 passed, 0 failed");
    save(&project, "tests_newb.yaml", "- {spwan: x}");
    watcher.says("Did you mean `spawn`?");
    save(&project, "tests_newb.yaml", &failing("a"));
    watcher.says("0 passed, 1 failed");
    save(&project, "more/tests_newb.yaml", &passing("b"));
    assert!(watcher.says("1 passed, 1 failed").contains("more/tests_newb.yaml changed"));
}

#[test]
fn it_runs_again_when_a_fixture_or_a_program_changes_wherever_that_is() {
    let project = Project::with_tests(
        "- {spawn: cat .word, files: ../fixture, steps: [see: good]}
- {spawn: ./build/tool, steps: [see: good]}
- {spawn: installed, steps: [see: good]}",
    );
    let files = ["../fixture/.word", "build/tool", "../bin/installed"];
    files.iter().for_each(|file| save(&project, file, "#!/bin/sh\necho good"));
    let watcher = Watcher::start(project.write(".gitignore", "build\n*.log"), &[]);
    watcher.says("3 passed");
    for (broken, file) in (1..).zip(files) {
        project.write("ignored.log", file).write(".notes.swp", file);
        save(&project, file, "#!/bin/sh\necho evil");
        let said = watcher.says(&format!("{broken} failed"));
        assert!(said.contains(&format!("{} changed", file.trim_start_matches("../"))), "{said}");
    }
}

#[test]
fn what_the_run_itself_writes_does_not_start_another() {
    let tests =
        "- {spawn: 'echo >> runs; touch out.$$; echo 3 files made', steps: [expect: 3 files were made, snapshot: s]}\n";
    let project = Project::with_tests(tests);
    let watcher =
        Watcher::start(project.write("newb.toml", "trace_dir = 'traces'"), &["--trace", "--junit", "junit.xml"]);
    watcher.says("The tests seem to write");
    save(&project, "tests_newb.yaml", &format!("{tests}{}", passing("b")));
    watcher.says("2 passed");
    assert_eq!(project.read("runs").len(), 2);
}

#[test]
fn an_edit_that_is_saved_during_a_run_is_not_lost() {
    let waits = "cat word; touch ../started; until [ -e ../go ]; do sleep 0.05; done";
    let project = Project::with_tests(&format!("- {{spawn: '{waits}', timeout: 99, steps: [exit: 0, see: good]}}"));
    let watcher = Watcher::start(project.write("word", "good"), &[]);
    while !project.path().join("../started").exists() {
        std::thread::sleep(Duration::from_millis(20));
    }
    project.write("word", "evil").write("../go", "");
    assert!(watcher.says("0 passed, 1 failed").contains("1 passed, 0 failed"));
}

#[test]
fn with_last_failed_it_runs_every_test_once_those_pass() {
    let project = Project::with_tests(&(passing("a") + &failing("b")));
    let watcher = Watcher::start(&project, &["--last-failed"]);
    watcher.says("1 passed, 1 failed");
    save(&project, "tests_newb.yaml", &(passing("a") + &passing("b")));
    watcher.says("1 passed, 0 failed");
    save(&project, "notes.txt", "");
    watcher.says("2 passed, 0 failed");
}
