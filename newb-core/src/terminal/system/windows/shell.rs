//! Where the shells are. A shell line is POSIX on every system, so here it needs those of Git for Windows or the like.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};

/// `find` looks on the program's `PATH`. Git's installer puts only `git` there.
pub fn find_sh(find: &dyn Fn(&Path) -> Option<PathBuf>) -> Result<PathBuf> {
    let of_git =
        || find(Path::new("git"))?.ancestors().take(4).map(|top| top.join(r"bin\sh.exe")).find(|sh| sh.is_file());
    find(Path::new("sh")).or_else(of_git).ok_or_else(|| {
        Error::undecided(
            "This command needs `sh`, which is neither on PATH nor beside `git`.\n\
             Install Git for Windows, or give the command as a list, such as [cmd, /c, dir].",
        )
    })
}

/// The `bash` on `PATH` may be the one that starts a Linux machine.
pub fn find_bash(find: &dyn Fn(&Path) -> Option<PathBuf>) -> Option<PathBuf> {
    Some(find_sh(find).ok()?.with_file_name("bash.exe")).filter(|bash| bash.is_file())
}
