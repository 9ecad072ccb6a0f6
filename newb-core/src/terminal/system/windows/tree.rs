//! A program in a job object, which holds all that it starts.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, INVALID_HANDLE_VALUE, STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW, WAIT_OBJECT_0,
};
use windows_sys::Win32::System::Console::{HPCON, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, CREATE_UNICODE_ENVIRONMENT, CreateProcessW, DeleteProcThreadAttributeList,
    EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess, InitializeProcThreadAttributeList,
    PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, PROCESS_INFORMATION, STARTF_USESTDHANDLES, STARTUPINFOEXW,
    UpdateProcThreadAttribute, WaitForSingleObject,
};

use super::{command_line, shell};
use crate::base::system::{KILLED, ProcessGroup, SIGABRT, SIGILL, SIGINT, SIGKILL, SIGSEGV, succeeded};
use crate::terminal::signal::Recipient;
use crate::terminal::system::program::{Exit, Program, Start, Streams};

const GONE_WITHIN: Duration = Duration::from_secs(5);

pub fn hint(cause: &io::Error) -> &'static str {
    match cause.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT as i32) {
        true => " Windows reads no #! line: put the interpreter first, as in `python tool.py`.",
        false => "",
    }
}

pub struct Tree {
    job: ProcessGroup,
    is_msys: bool,
}

impl Tree {
    pub(in crate::terminal::system) fn start(start: &Start<'_>) -> io::Result<Self> {
        let is_msys = shell::is_msys(start.file);
        let env = if is_msys { &shell::variables(start.file, &start.launch.env) } else { &start.launch.env };
        let job = match start.streams {
            Streams::Terminal(pty) => {
                let leader = start_suspended(start, env, pty.console.ok_or(io::ErrorKind::BrokenPipe)?)?;
                ProcessGroup::adopt(leader.as_handle())?
            }
            Streams::Pipes(ends) => {
                let [stdin, stdout, stderr] = ends.map(|end| end.try_clone_to_owned());
                let mut command = Command::new(start.file);
                for word in &start.words[1..] {
                    if is_msys {
                        command.raw_arg(shell::quoted(word))
                    } else {
                        command.arg(word)
                    };
                }
                command.current_dir(&start.launch.cwd).env_clear().envs(env);
                ProcessGroup::spawn(command.stdin(stdin?).stdout(stdout?).stderr(stderr?))?.1
            }
        };
        Ok(Self { job, is_msys })
    }
}

/// The standard library has no stable way to name a pseudo-console.
fn start_suspended(start: &Start<'_>, env: &BTreeMap<OsString, OsString>, console: HPCON) -> io::Result<OwnedHandle> {
    let (file, mut line) = command_line::of(start.file, &start.words[1..])?;
    let (env, cwd) = (command_line::variables(env)?, command_line::wide(&start.launch.cwd)?);
    let (mut startup, mut process, mut size) = (STARTUPINFOEXW::default(), PROCESS_INFORMATION::default(), 0);
    startup.StartupInfo.cb = size_of_val(&startup) as u32;
    // Otherwise it would take this process's streams where those are redirected, and not the console's.
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = INVALID_HANDLE_VALUE;
    startup.StartupInfo.hStdOutput = INVALID_HANDLE_VALUE;
    startup.StartupInfo.hStdError = INVALID_HANDLE_VALUE;
    // SAFETY: the list has the size that the first call asks for, and lives until it is deleted. Every string ends in
    // null. The two handles that `CreateProcessW` makes are ours alone.
    unsafe {
        // A process that ignores Ctrl+C hands that on to its children.
        SetConsoleCtrlHandler(None, 0);
        InitializeProcThreadAttributeList(null_mut(), 1, 0, &mut size);
        let mut memory = vec![0_usize; size.div_ceil(size_of::<usize>())];
        let list = memory.as_mut_ptr().cast();
        succeeded(InitializeProcThreadAttributeList(list, 1, 0, &mut size))?;
        startup.lpAttributeList = list;
        let (attribute, value) = (PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE as usize, console as *const _);
        let started =
            succeeded(UpdateProcThreadAttribute(list, 0, attribute, value, size_of::<HPCON>(), null_mut(), null()))
                .and_then(|()| {
                    succeeded(CreateProcessW(
                        file.as_ptr(),
                        line.as_mut_ptr(),
                        null(),
                        null(),
                        0,
                        CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                        env.as_ptr().cast(),
                        cwd.as_ptr(),
                        (&raw const startup).cast(),
                        &mut process,
                    ))
                });
        DeleteProcThreadAttributeList(list);
        started?;
        drop(OwnedHandle::from_raw_handle(process.hThread));
        Ok(OwnedHandle::from_raw_handle(process.hProcess))
    }
}

/// An end that is a signal on other systems is that signal here, so that it is never taken for a program's own choice.
fn exit_of(code: u32) -> Exit {
    match code as i32 {
        STATUS_CONTROL_C_EXIT => Exit::Signal(SIGINT),
        STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW => Exit::Signal(SIGSEGV),
        STATUS_ILLEGAL_INSTRUCTION => Exit::Signal(SIGILL),
        // What `abort` gives.
        STATUS_STACK_BUFFER_OVERRUN => Exit::Signal(SIGABRT),
        _ if code == KILLED => Exit::Signal(SIGKILL),
        // Not the codes near the top, which are small negative numbers.
        _ if matches!(code >> 24, 0x80 | 0xC0 | 0xE0) => Exit::Exception(code),
        status => Exit::Status(status),
    }
}

impl Program for Tree {
    fn news(&mut self) -> (Option<Exit>, bool) {
        let (leader, mut code) = (self.job.leader().as_raw_handle(), 0);
        // SAFETY: the handle is open.
        let has_exited =
            unsafe { WaitForSingleObject(leader, 0) == WAIT_OBJECT_0 && GetExitCodeProcess(leader, &mut code) != 0 };
        let exit = shell::signal_of(code).filter(|_| self.is_msys).map_or_else(|| exit_of(code), Exit::Signal);
        (has_exited.then_some(exit), has_exited && self.job.is_empty())
    }

    fn send(&self, signal: i32, _: Recipient) -> io::Result<()> {
        if signal != SIGKILL {
            return Err(io::Error::other("Windows has no signals. Use `press: Ctrl+C`, or `signal: KILL`"));
        }
        self.job.kill();
        Ok(())
    }

    fn end(&mut self) {
        self.job.kill();
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
        let started = Instant::now();
        while !self.news().1 && started.elapsed() < GONE_WITHIN {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
