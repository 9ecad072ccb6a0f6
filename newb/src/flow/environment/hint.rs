//! Names `isolate: false` in a failure that may come from the empty home, and in no other.

use std::path::Path;

use newb_core::base::error::Error;
use newb_core::base::{paths, text};

use super::Home;

const HINT: &str =
    "The program ran with an empty home. If it needs your own files or settings, give the test `isolate: false`.";

/// In lower case: what a command or a screen says when a program wants the user's settings.
const SIGNS: [&str; 12] = [
    "~/",
    "$home",
    "${home",
    "xdg_",
    "config",
    "settings",
    "credential",
    "log in",
    "logged in",
    "login",
    "sign in",
    "signed in",
];

/// How scripts ask for the home folder.
const READS_HOME: [&str; 6] = ["~/", "HOME", "expanduser", "homedir", ".home", "XDG_"];
const MAX_SCRIPT_BYTES: u64 = 256 << 10;

/// A program that failed may have done so for want of any file. Any other must show some sign.
pub(super) fn add(
    error: Error,
    home: &Home,
    folder: &Path,
    (command, shown, has_failed): (String, String, bool),
) -> Error {
    let said = format!("{command}\n{shown}");
    let lower = said.to_lowercase();
    let may_miss_its_files = has_failed
        || said.contains(&*home.path().to_string_lossy())
        || SIGNS.iter().any(|sign| lower.contains(sign))
        || user_has_files_for(&command)
        || runs_script_that_reads_home(&command, folder);
    if may_miss_its_files { error.reword(|fault| format!("{}\n{HINT}", fault.trim_end())) } else { error }
}

fn runs_script_that_reads_home(command: &str, folder: &Path) -> bool {
    let words = command.split(|c: char| c.is_whitespace() || ";&|()'\"".contains(c));
    let files = words.flat_map(|word| [Some(folder.join(word)), paths::program(word)]).flatten();
    let mut scripts = files.filter(|file| file.is_file()).filter_map(|file| text::read(&file, MAX_SCRIPT_BYTES).ok());
    scripts.any(|script| READS_HOME.iter().any(|sign| script.contains(sign)))
}

/// Whether the user has a file or folder such as `~/.demorc` or `~/.config/demo`, for a command that names `demo`.
fn user_has_files_for(command: &str) -> bool {
    let programs: Vec<_> =
        command.split_whitespace().filter_map(|word| Path::new(word).file_stem()?.to_str()).collect();
    let folders = [(dirs::home_dir(), "."), (dirs::config_dir(), ""), (dirs::data_dir(), "")];
    folders.into_iter().any(|(folder, start)| {
        let mut entries = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        entries.any(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            let owner = name.strip_prefix(start).and_then(|name| name.split(['.', '_']).next()).unwrap_or_default();
            programs.iter().any(|program| *program == owner || Some(*program) == owner.strip_suffix("rc"))
        })
    })
}
