//! Files, variables and processes on Windows.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use tempfile::NamedTempFile;
use windows_sys::Win32::Foundation::{ERROR_PRIVILEGE_NOT_HELD, HANDLE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_OPEN_REPARSE_POINT, FILE_WRITE_ATTRIBUTES,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CREATE_SUSPENDED, INFINITE, TerminateProcess, WaitForSingleObject,
};

use crate::base::text;

// Windows has no signals. These are Linux's numbers, so that a test's exit statuses mean the same on both.
pub const SIGHUP: i32 = 1;
pub const SIGINT: i32 = 2;
pub const SIGQUIT: i32 = 3;
pub const SIGILL: i32 = 4;
pub const SIGABRT: i32 = 6;
pub const SIGBUS: i32 = 7;
pub const SIGKILL: i32 = 9;
pub const SIGUSR1: i32 = 10;
pub const SIGSEGV: i32 = 11;
pub const SIGUSR2: i32 = 12;
pub const SIGPIPE: i32 = 13;
pub const SIGTERM: i32 = 15;
pub const SIGCONT: i32 = 18;
pub const SIGSTOP: i32 = 19;
pub const SIGTSTP: i32 = 20;

/// The exit code of the processes that a job has killed: an error, of the kind that is left to applications.
pub const KILLED: u32 = 0xE000_0009;

#[link(name = "ntdll")]
unsafe extern "system" {
    // The standard library does not give out a child's thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// For a call that gives 0 when it fails.
pub fn succeeded(outcome: i32) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The one spelling of a variable's name: `Path` is `PATH`.
pub fn variable_name(name: impl Into<OsString>) -> OsString {
    name.into().to_ascii_uppercase()
}

pub fn symlink(text: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    let (text, link) = (text.as_ref(), link.as_ref());
    let made = match link.with_file_name(".").join(text).is_dir() {
        true => std::os::windows::fs::symlink_dir(text, link),
        false => std::os::windows::fs::symlink_file(text, link),
    };
    made.map_err(|cause| match cause.raw_os_error() == Some(ERROR_PRIVILEGE_NOT_HELD as i32) {
        true => io::Error::other("it holds a link, and Windows makes links only in Developer Mode"),
        false => cause,
    })
}

pub fn is_device(_: &Metadata) -> bool {
    false
}

pub fn is_executable(file: &Path) -> bool {
    file.is_file() && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// Only a file's name says so.
pub fn make_executable(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn make_writable(copy: &Path, original: &Metadata) -> io::Result<()> {
    let mut permissions = original.permissions();
    #[expect(clippy::permissions_set_readonly_false, reason = "here it only clears an attribute")]
    permissions.set_readonly(false);
    fs::set_permissions(copy, permissions)
}

/// A process that has just ended, or a virus scanner, may hold its files a moment longer.
pub fn make_removable(_: &Path) {
    std::thread::sleep(Duration::from_millis(200));
}

/// Of a link itself, and not of what it leads to.
pub fn copy_times(copy: &Path, original: &Metadata) -> io::Result<()> {
    let flags = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
    File::options()
        .access_mode(FILE_WRITE_ATTRIBUTES)
        .custom_flags(flags)
        .open(copy)?
        .set_modified(original.modified()?)
}

/// Differs once the file has changed.
pub fn change_stamp(file: &Metadata) -> [u64; 4] {
    [file.creation_time(), file.len(), file.last_write_time(), file.file_attributes().into()]
}

/// It takes the rights of the user's temporary folder.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)
}

/// A temporary file with the permissions of any new file.
pub fn ordinary_draft(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// A file whose lock stands for the folder's, since a folder cannot be locked.
pub fn folder_lock(folder: &Path) -> io::Result<File> {
    let name = text::digest(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(std::env::temp_dir().join(format!("newb-{name}.lock")))
}

/// Makes `link` run `program` as it is now. A hard link needs no privilege, but stays with the old file after a build.
pub fn link_program(program: &Path, link: &Path) -> io::Result<()> {
    let modified = |file: &Path| file.metadata()?.modified();
    if modified(link).ok() == Some(modified(program)?) {
        return Ok(());
    }
    let _ = fs::remove_file(link);
    fs::hard_link(program, link).or_else(|_| fs::copy(program, link).map(drop))
}

/// Writes a program that prints `complaint` after its own name, and exits with 127.
pub fn write_failing_program(file: &Path, complaint: &'static str) -> io::Result<()> {
    fs::write(file.with_extension("cmd"), format!("@echo newb: %~n0 {complaint} 1>&2\r\n@exit /b 127\r\n"))
}

/// Files have no such owner, so a container's own root will do.
pub fn user_and_group() -> (u32, u32) {
    (0, 0)
}

/// Keeps a command clear of the Ctrl+C that ends this process.
pub fn shield(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// There is no shell to count on, so a run that is killed leaves its temporary files. Jobs end its processes.
#[derive(Debug)]
pub struct Cleaner;

impl Cleaner {
    pub fn start(_script: &str, _arguments: &[&OsStr]) -> io::Result<Self> {
        Ok(Self)
    }
}

/// A program and all that it starts, in a job object. They end when this is dropped, or this process is killed.
pub struct ProcessGroup {
    job: OwnedHandle,
    leader: OwnedHandle,
}

impl ProcessGroup {
    /// They get a console of their own, which is not shown.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn()?;
        let group = Self::adopt(child.as_handle())?;
        Ok((child, group))
    }

    /// Takes in a process that was created suspended, so that it has started nothing yet, and lets it run.
    pub fn adopt(leader: BorrowedHandle<'_>) -> io::Result<Self> {
        let adopt = || {
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            // Without the second, a crash waits for someone to close its dialog.
            limits.BasicLimitInformation.LimitFlags =
                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            // SAFETY: the job's handle is new and ours alone, `leader` is open, and `limits` has this size.
            unsafe {
                let job = HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null()));
                let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
                succeeded(SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size))?;
                succeeded(AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()))?;
                if NtResumeProcess(leader.as_raw_handle()) < 0 {
                    return Err(io::Error::other("it cannot be resumed"));
                }
                Ok(Self { job, leader: leader.try_clone_to_owned()? })
            }
        };
        // SAFETY: `leader` is open.
        adopt().inspect_err(|_| _ = unsafe { TerminateProcess(leader.as_raw_handle(), KILLED) })
    }

    pub fn leader(&self) -> BorrowedHandle<'_> {
        self.leader.as_handle()
    }

    pub fn await_leader(&self) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.leader.as_raw_handle(), INFINITE) };
    }

    pub fn is_empty(&self) -> bool {
        let mut counts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&counts) as u32);
        // SAFETY: the handle is open, and `counts` has this size.
        let outcome = unsafe {
            QueryInformationJobObject(self.job.as_raw_handle(), class, (&raw mut counts).cast(), size, null_mut())
        };
        outcome != 0 && counts.ActiveProcesses == 0
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), KILLED) };
    }
}
