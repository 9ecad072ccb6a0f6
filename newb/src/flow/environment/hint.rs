//! Names `isolate: false` in a failure that may come from the empty home, and in no other.

use std::path::Path;

use newb_core::base::error::{Kind, Result};
use newb_core::base::{paths, text};

use super::Home;
use crate::flow::Flow;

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
const MAX_SCRIPT_BYTES: u64 = 1 << 20;

impl Flow {
    pub(in crate::flow) fn hint_at_home<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match &self.home {
            Some(home) if error.kind() == Kind::Failed && self.may_miss_its_files(home) => {
                error.reword(|fault| format!("{}\n{HINT}", fault.trim_end()))
            }
            _ => error,
        })
    }

    /// A program that failed may have done so for want of any file. Any other must show some sign.
    fn may_miss_its_files(&self, home: &Home) -> bool {
        let Ok(mut console) = self.console() else { return false };
        let said = format!("{}\n{}", self.history.command, console.screen());
        let lower = said.to_lowercase();
        console.exit().is_some_and(|exit| exit.status() != 0)
            || said.contains(&*home.path().to_string_lossy())
            || SIGNS.iter().any(|sign| lower.contains(sign))
            || user_has_files_for(&self.history.command)
            || self.runs_script_that_reads_home()
    }

    fn runs_script_that_reads_home(&self) -> bool {
        let words = self.history.command.split(|c: char| c.is_whitespace() || ";&|()'\"".contains(c));
        let files = words.flat_map(|word| [Some(self.folder().join(word)), paths::program(word)]).flatten();
        let mut scripts =
            files.filter(|file| file.is_file()).filter_map(|file| text::read(&file, MAX_SCRIPT_BYTES).ok());
        scripts.any(|script| READS_HOME.iter().any(|sign| script.contains(sign)))
    }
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
