//! Traces, screen snapshots and `newb record`, through the program and the public API.

mod browser;
mod index;
mod pages;
mod picture;
mod record;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod traces;

use newb::Flow;
use support::Project;

/// The variables that put traces in the project's `traces` folder, with these after them.
fn traced<'a>(more: &[(&'a str, &str)]) -> Vec<(&'a str, String)> {
    [("NEWB_TRACE_DIR", "traces")].iter().chain(more).map(|(name, value)| (*name, (*value).to_owned())).collect()
}

fn trace(project: &Project, file: &str) -> String {
    project.read(format!("traces/tests_newb.yaml/{file}"))
}

/// Runs a shell line in the project, with none of the caller's settings.
fn shell(project: &Project, (columns, rows): (u16, u16), line: &str) -> Flow {
    let command = project.command("sh");
    let variables =
        command.get_envs().filter_map(|(name, value)| Some(format!("{}={}", name.display(), value?.display())));
    let words = ["env".to_owned(), "-i".to_owned()].into_iter().chain(variables);
    let words: Vec<String> = words.chain(["sh", "-c", line].map(str::to_owned)).collect();
    Flow::builder().cwd(project.path()).size(columns, rows).spawn(words)
}
