//! A shell line is POSIX on every system, so here it needs the `sh` of Git for Windows or MSYS2.
//! That shell has its own ways with arguments, variables and exit codes.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::terminal::shell::NO_SH;

/// `find` looks on the program's `PATH`. Git's installer puts only `git` there.
pub fn find_sh(find: &dyn Fn(&Path) -> Option<PathBuf>) -> Result<PathBuf> {
    // Git's `bin\sh.exe` is a launcher, which would put Git's programs before the test's own.
    let near = |file: PathBuf| file.ancestors().take(4).map(|top| top.join(r"usr\bin\sh.exe")).find(|sh| sh.is_file());
    let on_path = find(Path::new("sh"));
    on_path.clone().and_then(near).or(on_path).or_else(|| near(find(Path::new("git"))?)).ok_or_else(|| {
        Error::undecided(format!(
            "{NO_SH}\nInstall Git for Windows, or give the command as a list, such as [cmd, /c, dir]."
        ))
    })
}

/// The `bash` on `PATH` may be the one that starts a Linux machine.
pub fn find_bash(find: &dyn Fn(&Path) -> Option<PathBuf>) -> Option<PathBuf> {
    Some(find_sh(find).ok()?.with_file_name("bash.exe")).filter(|bash| bash.is_file())
}

/// Whether it is that shell, or one of the programs that come with it.
pub(super) fn is_msys(file: &Path) -> bool {
    file.with_file_name("msys-2.0.dll").is_file()
}

/// Such a program reads any other spelling as a pattern.
pub(super) fn quoted(word: &OsStr) -> OsString {
    format!("\"{}\"", word.to_string_lossy().replace('\\', r"\\").replace('"', r#"\""#)).into()
}

/// Its own programs come after the test's, and before those of Windows that share their names, such as `sort`.
pub(super) fn variables(file: &Path, env: &BTreeMap<OsString, OsString>) -> BTreeMap<OsString, OsString> {
    let mut env = env.clone();
    let mut folders: Vec<PathBuf> = env.get(OsStr::new("PATH")).into_iter().flat_map(std::env::split_paths).collect();
    let is_system = |folder: &PathBuf| folder.iter().any(|name| name.eq_ignore_ascii_case("system32"));
    folders.insert(folders.iter().position(is_system).unwrap_or(folders.len()), file.with_file_name(""));
    env.extend(std::env::join_paths(folders).map(|path| ("PATH".into(), path)));
    // Otherwise it takes an argument such as /api/users for a path, and rewrites it.
    env.entry("MSYS2_ARG_CONV_EXCL".into()).or_insert_with(|| "*".into());
    env
}

/// It gives the signal that it died of as its exit code's second byte.
pub(super) fn signal_of(code: u32) -> Option<i32> {
    matches!(code.to_le_bytes(), [0, 1..=255, 0, 0]).then_some(((code >> 8) & 0x7f) as i32)
}
