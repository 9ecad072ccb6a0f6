//! The keeper: a forked process that starts the program and adopts its orphans, however they
//! detach. It kills only its own children, so no other test is touched, and it does so when its
//! channel closes, which happens even if the test's process is killed.
//!
//! After the fork, other threads' locks are held for ever. So all that follows it is async-signal-safe:
//! it makes system calls only, and neither allocates nor panics.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::mem::{MaybeUninit, zeroed};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{null, null_mut};

use rustix::process::{Pid, Resource, getrlimit};

use super::{Start, Streams};

/// Where the keeper holds its channel: just above the program's three descriptors.
const CHANNEL: c_int = 3;
const TERMINAL: c_int = 0;

/// All that the keeper needs, made before the fork.
struct Prepared {
    file: CString,
    cwd: CString,
    ends: Ends,
    words: CStrings,
    env: CStrings,
    max_descriptors: c_int,
    last_signal: c_int,
}

enum Ends {
    Terminal(CString),
    Pipes([c_int; 3]),
}

struct CStrings {
    pointers: Vec<*mut c_char>,
    _owned: Vec<CString>,
}

impl CStrings {
    fn new(strings: impl Iterator<Item = Vec<u8>>) -> io::Result<Self> {
        let owned = strings.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = owned.iter().map(|string| string.as_ptr().cast_mut()).chain([null_mut()]).collect();
        Ok(Self { pointers, _owned: owned })
    }
}

pub(super) fn start(start: &Start<'_>, channel: BorrowedFd<'_>) -> io::Result<Pid> {
    let c_string = |text: &OsStr| CString::new(text.as_bytes());
    let prepared = Prepared {
        file: c_string(start.file.as_os_str())?,
        cwd: c_string(start.launch.cwd.as_os_str())?,
        ends: match start.streams {
            Streams::Terminal(pty) => Ends::Terminal(rustix::pty::ptsname(&pty.master, Vec::new())?),
            Streams::Pipes(ends) => Ends::Pipes(ends.map(|end| end.as_raw_fd())),
        },
        words: CStrings::new(start.words.iter().map(|word| word.as_bytes().to_owned()))?,
        env: CStrings::new(
            start.launch.env.iter().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()),
        )?,
        max_descriptors: getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX).min(65_536) as c_int,
        last_signal: libc::SIGRTMAX(),
    };
    // SAFETY: the pointers are to live locals. The child runs only `keep`, which never returns.
    // Signals are blocked across the fork, so that no handler of the test's runs in the child.
    unsafe {
        let (mut all, mut before) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let forked = match libc::fork() {
            0 => keep(&prepared, channel.as_raw_fd()),
            -1 => Err(io::Error::last_os_error()),
            keeper => Ok(Pid::from_raw_unchecked(keeper)),
        };
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, null_mut());
        forked
    }
}

/// # Safety
/// Only for a newly forked process: it closes every descriptor.
unsafe fn keep(prepared: &Prepared, channel: c_int) -> ! {
    // SAFETY: system calls on live locals, and on descriptors that only this process uses.
    unsafe {
        // Its own session keeps it clear of a signal to the test runner's group.
        libc::setsid();
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        if let Ends::Pipes(ends) = prepared.ends {
            (0..).zip(ends).for_each(|(standard, end)| _ = libc::dup2(end, standard));
        }
        libc::dup2(channel, CHANNEL);
        libc::fcntl(CHANNEL, libc::F_SETFD, libc::FD_CLOEXEC);
        if libc::syscall(libc::SYS_close_range, CHANNEL + 1, c_int::MAX, 0) != 0 {
            (CHANNEL + 1..prepared.max_descriptors).for_each(|open| _ = libc::close(open));
        }
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);

        let mut program = 0;
        let fault = launch(prepared, &mut program);
        tell(if fault == 0 { program } else { -fault });
        (TERMINAL + 1..CHANNEL).for_each(|open| _ = libc::close(open));

        let mut child_signal = zeroed();
        libc::sigaddset(&mut child_signal, libc::SIGCHLD);
        let deaths = libc::signalfd(-1, &child_signal, libc::SFD_NONBLOCK);
        let mut watched = [deaths, CHANNEL].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        let mut ending = false;
        loop {
            // The dead stay listed until they have been reported, so that none goes unnoticed.
            let mut child: libc::siginfo_t = zeroed();
            let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT | libc::__WALL;
            match if libc::waitid(libc::P_ALL, 0, &mut child, options) == 0 { child.si_pid() } else { -1 } {
                -1 => libc::_exit(0),
                0 if ending => {
                    // Each death hands us the dead one's children, so this is done until none is left.
                    if !kill_children(program) || libc::poll(watched.as_mut_ptr(), 1, 5000) == 0 {
                        libc::_exit(1);
                    }
                }
                0 => {
                    libc::poll(watched.as_mut_ptr(), 2, -1);
                    ending = watched[1].revents != 0;
                }
                dead => {
                    if dead == program {
                        // Hangs up on what is left in the foreground, as a shell's exit would.
                        libc::ioctl(TERMINAL, libc::TIOCNOTTY);
                        tell(if child.si_code == libc::CLD_EXITED {
                            child.si_status() << 8
                        } else {
                            child.si_status()
                        });
                        program = 0;
                    }
                    libc::waitpid(dead, null_mut(), libc::__WALL);
                    continue;
                }
            }
            let mut death: libc::signalfd_siginfo = zeroed();
            libc::read(deaths, (&raw mut death).cast(), size_of_val(&death));
        }
    }
}

/// Starts the program as a shell would, as the foreground job of the keeper's session. Ctrl+Z does
/// nothing to a program that leads its own session. Gives 0, or an error number.
///
/// # Safety
/// Only for the keeper: it replaces the standard descriptors.
unsafe fn launch(prepared: &Prepared, program: &mut libc::pid_t) -> c_int {
    // SAFETY: the strings in `prepared` end in null. The child shares our memory, and we are held
    // until it has executed the program or exited, so `job` and `stack` outlive its use of them.
    unsafe {
        if libc::chdir(prepared.cwd.as_ptr()) != 0 {
            return errno();
        }
        if let Ends::Terminal(name) = &prepared.ends {
            // The first terminal that a session's leader opens becomes its controlling terminal.
            let terminal = libc::open(name.as_ptr(), libc::O_RDWR);
            if terminal < 0 {
                return errno();
            }
            (0..CHANNEL).for_each(|standard| _ = libc::dup2(terminal, standard));
            if terminal > CHANNEL {
                libc::close(terminal);
            }
        }
        let (mut job, mut stack) = (Job { prepared, fault: 0 }, MaybeUninit::<[u128; 2048]>::uninit());
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        *program = libc::clone(execute, stack.as_mut_ptr().add(1).cast(), flags, (&raw mut job).cast());
        if *program < 0 { errno() } else { job.fault }
    }
}

struct Job<'a> {
    prepared: &'a Prepared,
    fault: c_int,
}

extern "C" fn execute(job: *mut c_void) -> c_int {
    // SAFETY: `launch` passes its `Job`, whose strings and lists end in null.
    unsafe {
        let job = &mut *job.cast::<Job<'_>>();
        libc::setpgid(0, 0);
        libc::tcsetpgrp(TERMINAL, libc::getpid());
        (1..=job.prepared.last_signal).for_each(|signal| _ = libc::signal(signal, libc::SIG_DFL));
        libc::sigprocmask(libc::SIG_SETMASK, &zeroed(), null_mut());
        let Prepared { file, words, env, .. } = job.prepared;
        libc::execve(file.as_ptr(), words.pointers.as_ptr().cast(), env.pointers.as_ptr().cast());
        job.fault = errno();
        libc::_exit(127)
    }
}

fn errno() -> c_int {
    io::Error::last_os_error().raw_os_error().unwrap_or(libc::EIO)
}

fn tell(number: c_int) {
    // SAFETY: it sends the bytes of a local.
    unsafe { libc::sendto(CHANNEL, (&raw const number).cast(), size_of::<c_int>(), libc::MSG_NOSIGNAL, null(), 0) };
}

/// Says whether any could be signalled. A child is ours until we reap it, so its id is no other's.
fn kill_children(program: libc::pid_t) -> bool {
    let mut list = [0u8; 4096];
    // SAFETY: system calls on a local buffer and on our own children.
    unsafe {
        let mut killed = program != 0 && libc::kill(-program, libc::SIGKILL) == 0;
        let file = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
        let length = libc::read(file, list.as_mut_ptr().cast(), list.len());
        libc::close(file);
        let mut child = 0;
        // Each id is followed by a space, so one that the buffer cut short is never used.
        for byte in list.iter().take(length.max(0) as usize) {
            if byte.is_ascii_digit() {
                child = child * 10 + c_int::from(byte - b'0');
            } else if child > 0 {
                killed |= libc::kill(std::mem::take(&mut child), libc::SIGKILL) == 0;
            }
        }
        killed
    }
}
