//! Lists and reads the mounted docs from inside a runtime, in one start of it and within a time limit.

use std::collections::BTreeMap;
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use newb_core::base::error::Result;

use super::interface::{Runtime, START_LIMIT, did_not_start};
use super::{Folder, RuntimeFolders};

/// Prints each path and its text, both ended by a NUL, which no page holds. It needs only `cat`.
const READ_ALL: &str = r#"
walk() {
    for entry in "$1"/* "$1"/.[!.]*; do
        if [ -d "$entry" ]; then walk "$entry"
        elif [ -f "$entry" ]; then printf '%s\0' "${entry#./}" && cat "$entry" && printf '\0' || exit
        fi
    done
}
cd "$1" && walk . && printf end"#;

/// Each page's text, by its path.
pub(crate) fn fetch_docs(runtime: &dyn Runtime, folders: &RuntimeFolders) -> Result<BTreeMap<String, String>> {
    let mut entry = runtime.enter(folders, &["-c", READ_ALL, "sh", &folders.inside(Folder::Docs, runtime)], false)?;
    let mut command = Command::new(&entry.words[0]);
    command.args(&entry.words[1..]).env_clear().envs(&entry.env);
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.map_err(|cause| did_not_start(runtime, &cause.to_string()))?;
    let (output, complaints) = (read_aside(child.stdout.take()), read_aside(child.stderr.take()));
    let output = output.recv_timeout(START_LIMIT).inspect_err(|_| _ = child.kill());
    if let (Ok(Some(status)), Some(container)) = (child.wait().map(|status| status.code()), &mut entry.container) {
        container.client_exited(status);
    }
    let output = output.map_err(|_| did_not_start(runtime, &format!("no answer in {} s", START_LIMIT.as_secs())))?;
    let fields: Vec<&str> = output.split('\0').collect();
    match fields.as_chunks() {
        (pages, ["end"]) => Ok(pages.iter().map(|[path, text]| ((*path).to_owned(), (*text).to_owned())).collect()),
        _ => Err(did_not_start(runtime, &complaints.recv_timeout(Duration::from_secs(1)).unwrap_or_default())),
    }
}

fn read_aside(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.map(|mut pipe| pipe.read_to_end(&mut bytes));
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    receiver
}
