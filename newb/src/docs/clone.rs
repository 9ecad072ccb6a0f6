//! A shallow clone, made by the user's own `git`. It asks nothing, has a deadline, and runs no code from the repository.

use std::io::{ErrorKind, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::{Cleaner, Scratch};
use newb_core::base::text;
use rustix::process::{Pid, Signal, kill_process_group};

use super::source::without_credentials;

const DEADLINE: Duration = Duration::from_secs(300);

/// Inside a git hook these would point the clone at the user's own repository.
const REPOSITORY_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

pub(super) fn shallow(url: &str) -> Result<Scratch> {
    let shown = without_credentials(url);
    let fail = |cause: &str| Error::undecided(format!("Cannot clone {shown}:\n{}", text::indent(cause)));
    let scratch = Scratch::new()?;
    let mut git = Command::new("git");
    git.args(["-c", "protocol.ext.allow=never", "-c", "core.hooksPath=/dev/null"])
        .args(["clone", "--quiet", "--depth=1", "--no-local", "--no-tags", "--", url])
        .arg(scratch.path())
        .envs([("GIT_TERMINAL_PROMPT", "0"), ("GIT_LFS_SKIP_SMUDGE", "1")])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    for name in REPOSITORY_VARIABLES {
        git.env_remove(name);
    }
    // SAFETY: `setsid` is async-signal-safe. With no terminal, ssh fails where it would ask and wait.
    unsafe { git.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    let mut child = git.spawn().map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => fail("There is no `git` on PATH. Install it, or give a local folder."),
        _ => fail(&cause.to_string()),
    })?;
    let group = Pid::from_child(&child);
    let _cleaner = Cleaner::start(r#"kill -s KILL -- "-$1""#, &[child.id().to_string().as_ref()]);

    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || {
        let mut said = Vec::new();
        child.stderr.take().map(|mut stderr| stderr.read_to_end(&mut said));
        let _ = sender.send((child.wait(), said));
    });
    match ended.recv_timeout(DEADLINE) {
        Ok((Ok(status), _)) if status.success() => Ok(scratch),
        Ok((_, said)) => Err(fail(&hide_credentials(String::from_utf8_lossy(&said).trim(), url))),
        Err(_) => {
            let _ = kill_process_group(group, Signal::KILL);
            Err(fail(&format!(
                "It took more than {} seconds. Clone it yourself, and give the folder.",
                DEADLINE.as_secs()
            )))
        }
    }
}

/// git may repeat the URL, or the user name in it, in a message.
fn hide_credentials(message: &str, url: &str) -> String {
    let authority = url.split_once("://").and_then(|(_, rest)| rest.split('/').next()).unwrap_or_default();
    let Some((credentials, _)) = authority.rsplit_once('@') else { return message.to_owned() };
    let user = credentials.split(':').next().unwrap_or_default();
    message.replace(&format!("{credentials}@"), "").replace(&format!("//{user}@"), "//")
}
