//! What every isolated runtime must do. All that is probed from inside is made here: a file, a
//! loopback server, and for docker an engine API that podman serves on a socket of the test's own.

use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};
use serde_json::{Value, json};

use crate::support::scripted_model::{KEY, Say};
use crate::support::{self, Project, Ran};
use crate::{
    WIZARD_README, add_program, add_wizard, mode, model, project, quick_start, result, run, set_test, wizard_test,
    wizard_user,
};

struct Runtime {
    name: &'static str,
    env: Vec<(&'static str, String)>,
    service: Option<(Child, tempfile::TempDir)>,
}

impl Runtime {
    fn new(name: &'static str) -> Self {
        let tools = || {
            PathBuf::from(std::env::var_os("NEWB_CI_TOOLS").expect("run .ci/setup/runtimes, with NEWB_CI_TOOLS set"))
        };
        let image = if name == "apptainer" {
            tools().join("runtimes/image").display().to_string()
        } else {
            "localhost/newb-test".to_owned()
        };
        let mut runtime = Self { name, env: vec![("NEWB_DOCKER_IMAGE", image)], service: None };
        if name == "docker" {
            let folder = tempfile::tempdir().unwrap();
            let socket = folder.path().join("engine.sock");
            let address = format!("unix://{}", socket.display());
            let service =
                Command::new("podman").args(["system", "service", "--time", "120", &address]).spawn().unwrap();
            runtime.service = Some((service, folder));
            runtime.env.push(("DOCKER_HOST", address));
            eventually("the engine's socket", || socket.exists());
        }
        runtime
    }

    fn project(&self, commands: &str, mut keys: Value) -> Project {
        keys["runtime"] = self.name.into();
        project(&quick_start(commands), keys)
    }

    fn test(&self, project: &Project, env: &[(&'static str, String)]) -> Ran {
        project.test(&[&self.env, env].concat())
    }

    /// Whatever still names the project's temporary folder, or runs `command`.
    fn leftovers(&self, project: &Project, command: &str) -> Vec<String> {
        let (temp, mut found) = (project.temp_dir().display().to_string(), processes(command));
        found.extend(processes(&temp));
        found.extend(project.temp_dir().read_dir().unwrap().map(|entry| format!("{:?}", entry.unwrap().path())));
        if matches!(self.name, "podman" | "docker") {
            let podman = |words: &[&str]| Ran::from(Command::new("podman").args(words).output().unwrap());
            let containers = podman(&["ps", "--all", "--quiet"]);
            let is_ours = |id: &&str| podman(&["inspect", id]).stdout.contains(&temp);
            found.extend(containers.stdout.lines().filter(is_ours).map(str::to_owned));
        }
        found
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        if let Some((service, _)) = &mut self.service {
            let _ = service.kill();
            let _ = service.wait();
        }
    }
}

fn processes(mentioning: &str) -> Vec<String> {
    let lines =
        std::fs::read_dir("/proc").unwrap().filter_map(|entry| std::fs::read(entry.ok()?.path().join("cmdline")).ok());
    lines
        .map(|line| String::from_utf8_lossy(&line).replace('\0', " "))
        .filter(|line| line.contains(mentioning))
        .collect()
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "waited a minute for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Makes the probes in `runtime`. Gives which succeeded, and all that the model was shown.
fn probe(runtime: &Runtime, network: bool) -> (Vec<&'static str>, String) {
    let project = runtime.project("", json!({ "network": network, "verify": "test -f done # telltale" }));
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    add_program(project.write("private.txt", "private"), "tool", "touch done");
    let probes = [
        ("file", format!("cat '{}'", project.path().join("private.txt").display())),
        ("server", format!(": <>/dev/tcp/127.0.0.1/{}", server.local_addr().unwrap().port())),
        ("edit docs", "echo more >>$NEWB_DOCS/README.md".to_owned()),
        ("add docs", "chmod u+w $NEWB_DOCS; touch $NEWB_DOCS/new.md".to_owned()),
        ("edit product", "echo >>$(command -v tool)".to_owned()),
        ("work", "grep -q Quick $NEWB_DOCS/README.md && touch ~/a $TMPDIR/b && ! grep -r 'tell[t]ale' $NEWB_ROOT/newb/control && tool".to_owned()),
    ];
    // The first process is the runtime's own, and may have been given more than the shell.
    let environments = (runtime.name != "host").then(|| run("env; cat /proc/1/environ"));
    // A container's command that takes a while is taken for one that waits for input.
    let calls = probes.iter().map(|(_, command)| run(command)).chain(environments);
    let model = model(calls.flat_map(|call| [call, Say::call("wait", json!({}))]));
    let secrets = [
        ("MY_TOKEN", "hunter22".to_owned()),
        ("APPTAINERENV_MY_TOKEN", "hunter22".to_owned()),
        ("ftp_proxy", "http://me:hunter22@127.0.0.1".to_owned()),
    ];
    let result = result(runtime.test(&project, &[model.env(), secrets.into()].concat()).passed());
    assert_eq!(result["runtime"], runtime.name);
    let worked = probes.iter().enumerate().filter(|(index, _)| result["commands"][index]["status"] == 0);
    (worked.map(|(_, (name, _))| *name).collect(), model.requests().pop().unwrap().text())
}

fn isolates(runtime: &Runtime) {
    let (worked, shown) = probe(runtime, false);
    assert_eq!(worked, ["work"], "{shown}");
    assert!(shown.contains("HOME=/home/newcomer"), "{shown}");
    for secret in [KEY, "ANTHROPIC", "hunter22", "MY_TOKEN", "me:${"] {
        assert!(!shown.contains(secret), "{shown}");
    }
}

fn records_and_replays_a_dialogue(runtime: &Runtime) {
    let (project, model) = (project(WIZARD_README, wizard_test(runtime.name)), wizard_user());
    add_wizard(&project);
    runtime.test(&project, &model.env()).passed();
    runtime.test(&project, &[mode("none")]).passed();
    assert_eq!(runtime.leftovers(&project, "no such command"), [""; 0]);
    set_test(&project, wizard_test("host"));
    project.test(&[mode("none")]).passed();
}

fn survives_an_interrupt_and_keeps_background_jobs_for_verify(runtime: &Runtime) {
    let project = runtime.project("", json!({ "verify": "kill -0 $(cat job)" }));
    let interrupt = Say::call("press", json!({ "keys": ["Ctrl+C"] }));
    let model = model([run("sleep 600 & echo $! >kept; echo Reading; cat"), interrupt, run("cat kept >job")]);
    assert_eq!(result(runtime.test(&project, &model.env()).passed())["commands"][0]["status"], 130);
}

fn answers_a_question(runtime: &Runtime) {
    let test = json!([{ "prompt": "What colour is the sky?", "expect_contains": "blue", "runtime": runtime.name }]);
    let project = Project::with_tests(&test.to_string());
    project.write("a folder/-sky *.md", "# Sky\n\nThe colour of the sky is blue.\n");
    assert_eq!(result(runtime.test(&project, &[]).passed())["runtime"], runtime.name);
}

fn leaves_nothing(runtime: &Runtime) {
    // A time that no other test sleeps for.
    let sleep = format!("sleep 600.{}", fastrand::u32(1_000_000..));
    let commands = format!("setsid {sleep} &\ntrap '' INT TERM HUP; {sleep}");
    let project = runtime.project(&commands, json!({ "timeout": 2 }));
    runtime.test(&project, &[]).failed("README.md:5 had not ended");
    assert_eq!(runtime.leftovers(&project, &sleep), [""; 0]);

    let project = runtime.project(&commands, json!({}));
    let mut command = project.command(support::program("newb"));
    command.arg("test").envs(runtime.env.clone()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut newb = support::spawn_interruptible(&mut command);
    eventually("both sleeps", || processes(&sleep).len() == 2);
    rustix::process::kill_process_group(Pid::from_child(&newb), Signal::INT).unwrap();
    assert!(!newb.wait().unwrap().success());
    eventually("nothing to be left", || runtime.leftovers(&project, &sleep).is_empty());
}

macro_rules! conformance {
    ($($runtime:ident $needs:literal),*) => {$(
        mod $runtime {
            conformance!(@ $runtime $needs: isolates, records_and_replays_a_dialogue, answers_a_question, leaves_nothing,
                survives_an_interrupt_and_keeps_background_jobs_for_verify);
        }
    )*};
    (@ $runtime:ident $needs:literal: $($check:ident),*) => {$(
        #[test]
        #[ignore = $needs]
        fn $check() {
            super::$check(&super::Runtime::new(stringify!($runtime)));
        }
    )*};
}

conformance!(sandbox "needs bubblewrap", podman "needs podman", apptainer "needs apptainer", docker "needs docker and podman");

/// Without this, the probes might fail everywhere.
#[test]
fn on_the_host_every_probe_succeeds() {
    assert_eq!(
        probe(&Runtime::new("host"), false).0,
        ["file", "server", "edit docs", "add docs", "edit product", "work"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_host_leaves_nothing() {
    leaves_nothing(&Runtime::new("host"));
}

#[test]
#[ignore = "needs bubblewrap and apptainer"]
fn allowing_the_network_allows_nothing_else() {
    for name in ["sandbox", "apptainer"] {
        let (worked, shown) = probe(&Runtime::new(name), true);
        assert!(worked == ["server", "work"] && !shown.contains("hunter22") && !shown.contains("me:${"), "{shown}");
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_sandbox_is_the_default() {
    let ran = project(&quick_start("test $PWD = /work && touch done"), json!({ "runtime": null })).test(&[]);
    assert_eq!(result(ran.passed())["runtime"], "sandbox");
}
