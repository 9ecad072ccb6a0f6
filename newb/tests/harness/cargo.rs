//! Real Cargo projects that use newb. They share this checkout's build folder, profile and lock
//! file, so they need no network and build only themselves.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::support::{Project, Ran, bin_dir};

pub const NEWB: &str = env!("CARGO_MANIFEST_DIR");
const TARGETS: [&str; 5] = ["own", "pins", "plain", "yaml_only", "dropped"];

/// `cargo` in `folder`, with the toolchain's settings and none of newb's.
pub fn cargo(project: &Project, folder: &Path) -> Command {
    let checkout = Path::new(NEWB).parent().unwrap();
    let manifest = std::fs::read_to_string(checkout.join("Cargo.toml")).unwrap();
    write(&folder.join(".cargo/config.toml"), &manifest[manifest.find("[profile.").unwrap()..]);
    write(&folder.join("Cargo.lock"), &std::fs::read_to_string(checkout.join("Cargo.lock")).unwrap());

    let mut command = project.command(env!("CARGO"));
    let home = std::env::home_dir().unwrap();
    command.env("CARGO_HOME", home.join(".cargo")).env("RUSTUP_HOME", home.join(".rustup"));
    let toolchain =
        ["CARGO_HOME", "CARGO_BUILD_", "CARGO_PROFILE_", "CARGO_INCREMENTAL", "RUSTUP_", "RUSTC", "RUSTFLAGS"];
    command.envs(std::env::vars().filter(|(name, _)| toolchain.iter().any(|start| name.starts_with(start))));
    command.env("CARGO_TARGET_DIR", bin_dir().parent().unwrap()).env("CARGO_NET_OFFLINE", "true").current_dir(folder);
    command
}

/// Runs Cargo in the fixture package. That stays in one place, so that it is built once.
pub fn in_fixture(arguments: &[&str]) -> Ran {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("harness-fixture");
    let turn = File::create(folder.with_extension("lock")).unwrap();
    turn.lock().unwrap();
    copy(&Path::new(NEWB).join("tests/harness/fixture"), &folder);
    let manifest =
        include_str!("fixture/manifest.toml").replace("@NEWB@", Value::from(NEWB).to_string().trim_matches('"'));
    write(&folder.join("Cargo.toml"), &manifest);
    let project = Project::new();
    cargo(&project, &folder).args(arguments).output().unwrap().into()
}

/// One of the fixture's test targets, told that its package is `project`, as nextest tells it.
pub fn target(name: &str, project: &Project) -> Command {
    static BUILT: OnceLock<Vec<Value>> = OnceLock::new();
    let built = BUILT.get_or_init(|| {
        let mut arguments = vec!["test", "--no-run", "--message-format", "json-render-diagnostics"];
        arguments.extend(TARGETS.iter().flat_map(|target| ["--test", target]));
        in_fixture(&arguments).passed().stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    });
    let artifact = built.iter().find(|message| message["target"]["name"] == name).unwrap();
    let mut command = project.command(PathBuf::from(artifact["executable"].as_str().unwrap()));
    command.env("CARGO_PKG_NAME", "fixture").env("CARGO_MANIFEST_DIR", project.path());
    command
}

pub fn run(name: &str, project: &Project, arguments: &[&str], env: &[(&str, String)]) -> Ran {
    target(name, project).args(arguments).envs(env.iter().cloned()).output().unwrap().into()
}

fn copy(from: &Path, to: &Path) {
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { write(&to, &std::fs::read_to_string(from).unwrap()) }
    }
}

/// Leaves an unchanged file alone, or Cargo would build it again.
fn write(file: &Path, contents: &str) {
    if std::fs::read_to_string(file).ok().as_deref() != Some(contents) {
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, contents).unwrap();
    }
}
