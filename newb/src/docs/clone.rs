//! A shallow clone, made by the user's own `git`. It asks nothing, has a deadline, and runs no code from the repository.

use std::io::ErrorKind;
use std::process::{Command, Stdio};
use std::time::Duration;

use newb_core::base::error::{Error, Result};
use newb_core::base::scratch::Scratch;
use newb_core::base::text;

use super::helper;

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
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    for name in REPOSITORY_VARIABLES {
        git.env_remove(name);
    }
    match helper::run(&mut git, DEADLINE) {
        Ok((true, _)) => Ok(scratch),
        Ok((false, said)) => Err(fail(&hide_credentials(said.trim(), url))),
        Err(cause) => Err(fail(&match cause.kind() {
            ErrorKind::NotFound => "There is no `git` on PATH. Install it, or give a local folder.".to_owned(),
            ErrorKind::TimedOut => {
                format!("It took more than {} seconds. Clone it yourself, and give the folder.", DEADLINE.as_secs())
            }
            _ => cause.to_string(),
        })),
    }
}

/// `url` with no user name or password, either of which may be a token.
pub(super) fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let authority = rest.split('/').next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

/// git may repeat the URL, or the user name in it, in a message.
fn hide_credentials(message: &str, url: &str) -> String {
    let authority = url.split_once("://").and_then(|(_, rest)| rest.split('/').next()).unwrap_or_default();
    let Some((credentials, _)) = authority.rsplit_once('@') else { return message.to_owned() };
    let user = credentials.split(':').next().unwrap_or_default();
    message.replace(&format!("{credentials}@"), "").replace(&format!("//{user}@"), "//")
}
