//! Files, variables and processes on Linux, macOS and the like.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, Write};
pub use std::os::unix::fs::symlink;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub use libc::{
    SIGABRT, SIGBUS, SIGCONT, SIGHUP, SIGILL, SIGINT, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGSTOP, SIGTERM, SIGTSTP,
    SIGUSR1, SIGUSR2,
};
use rustix::fs::{Access, AtFlags, CWD, Timespec, Timestamps};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use tempfile::NamedTempFile;

/// The one spelling of a variable's name.
pub fn variable_name(name: impl Into<OsString>) -> OsString {
    name.into()
}

pub fn is_device(file: &Metadata) -> bool {
    file.file_type().is_char_device()
}

pub fn is_executable(file: &Path) -> bool {
    file.is_file() && rustix::fs::access(file, Access::EXEC_OK).is_ok()
}

pub fn make_executable(file: &File) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(0o755))
}

pub fn make_writable(copy: &Path, original: &Metadata) -> io::Result<()> {
    fs::set_permissions(copy, Permissions::from_mode(original.mode() | 0o200))
}

/// Clears what may keep a folder from being removed.
pub fn make_removable(folder: &Path) {
    let _ = Command::new("chmod").args(["-R", "u+rwX"]).arg(folder).output();
}

/// Of a link itself, and not of what it leads to.
pub fn copy_times(copy: &Path, original: &Metadata) -> io::Result<()> {
    let time = |tv_sec, nanoseconds| Timespec { tv_sec, tv_nsec: nanoseconds as _ };
    let times = Timestamps {
        last_access: time(original.atime(), original.atime_nsec()),
        last_modification: time(original.mtime(), original.mtime_nsec()),
    };
    Ok(rustix::fs::utimensat(CWD, copy, &times, AtFlags::SYMLINK_NOFOLLOW)?)
}

/// Differs once the file has changed. Unlike the time of modification, no tool sets these back.
pub fn change_stamp(file: &Metadata) -> [u64; 4] {
    [file.ino(), file.len(), file.ctime() as u64, file.ctime_nsec() as u64]
}

pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(folder)
}

/// A temporary file with the permissions of any new file.
pub fn ordinary_draft(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// A file whose lock stands for the folder's.
pub fn folder_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Makes `link` run `program` as it is now. It may be called again.
pub fn link_program(program: &Path, link: &Path) -> io::Result<()> {
    if link.is_symlink() { Ok(()) } else { symlink(program, link) }
}

/// Writes a program that prints `complaint` after its own name, and exits with 127.
pub fn write_failing_program(file: &Path, complaint: &'static str) -> io::Result<()> {
    fs::write(file, format!("#!/bin/sh\necho \"newb: ${{0##*/}} {complaint}\" >&2\nexit 127\n"))?;
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

/// The user and the group that this process acts as.
pub fn user_and_group() -> (u32, u32) {
    (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw())
}

/// Keeps a command clear of the Ctrl+C that ends this process.
pub fn shield(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// A shell that runs a script if this process dies while the cleaner is alive.
/// Dropping the cleaner dismisses it.
#[derive(Debug)]
pub struct Cleaner(Child);

impl Cleaner {
    /// `script` gets `arguments` as `$1`, `$2` and so on, so they stay text.
    pub fn start(script: &str, arguments: &[&OsStr]) -> io::Result<Self> {
        shield(&mut Command::new("/bin/sh"))
            .args(["-c", &format!("trap '' HUP INT TERM; read -r _; {script}"), "newb-cleaner"])
            .args(arguments)
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
            .map_err(|cause| io::Error::new(cause.kind(), format!("/bin/sh does not start: {cause}")))
    }

    /// Runs the script now.
    pub fn run(mut self) {
        // Closing is not enough where another child may have inherited the pipe.
        let _ = self.0.stdin.take().map(|mut stdin| stdin.write_all(b"\n"));
        let _ = self.0.wait();
    }
}

impl Drop for Cleaner {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A helper program and its children, which have no terminal. They end if this process is killed.
pub struct ProcessGroup {
    leader: Pid,
    _cleaner: Option<Cleaner>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // SAFETY: one system call, which allocates nothing.
        let child = unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) }.spawn()?;
        let cleaner = Cleaner::start(r#"kill -s KILL -- "-$1""#, &[child.id().to_string().as_ref()]);
        let group = Self { leader: Pid::from_child(&child), _cleaner: cleaner.ok() };
        Ok((child, group))
    }

    /// It does not reap the leader, so the group's number is still ours when it is killed.
    pub fn await_leader(&self) {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let _ = rustix::io::retry_on_intr(|| rustix::process::waitid(WaitId::Pid(self.leader), options));
    }

    pub fn kill(&self) {
        let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
    }
}
