//! The keeper: a forked process that starts the program and adopts its orphans, however they
//! detach. It kills only its own children, so no other test is touched, and it does so when its
//! channel closes, which happens even if the test's process is killed.
//!
//! After the fork, other threads' locks are held for ever: nothing there may allocate or panic.

use std::ffi::{CString, OsStr, c_char, c_int};
use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{null, null_mut};

use rustix::process::Pid;

use super::Start;

/// Where the keeper holds its channel: just above the program's three descriptors.
const CHANNEL: c_int = 3;

/// All that the keeper needs, made before the fork.
struct Orders {
    file: CString,
    cwd: CString,
    terminal: CString,
    words: CStrings,
    env: CStrings,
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
    let orders = Orders {
        file: c_string(start.file.as_os_str())?,
        cwd: c_string(start.launch.cwd.as_os_str())?,
        terminal: c_string(start.terminal.as_os_str())?,
        words: CStrings::new(start.words.iter().map(|word| word.as_bytes().to_owned()))?,
        env: CStrings::new(
            start.launch.env.iter().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()),
        )?,
    };
    // SAFETY: the pointers are to live locals. The child runs only `keep`, which never returns.
    // Signals are blocked across the fork, so that no handler of the test's runs in the child.
    unsafe {
        let (mut all, mut before) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let forked = match libc::fork() {
            0 => keep(&orders, channel.as_raw_fd()),
            -1 => Err(io::Error::last_os_error()),
            keeper => Ok(Pid::from_raw_unchecked(keeper)),
        };
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, null_mut());
        forked
    }
}

/// # Safety
/// Only for a newly forked process: it closes every descriptor.
unsafe fn keep(orders: &Orders, channel: c_int) -> ! {
    // SAFETY: system calls on live locals, and on descriptors that only this process uses.
    unsafe {
        // Its own session keeps it clear of a signal to the test runner's group.
        libc::setsid();
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        libc::dup2(channel, CHANNEL);
        libc::fcntl(CHANNEL, libc::F_SETFD, libc::FD_CLOEXEC);
        if libc::syscall(libc::SYS_close_range, CHANNEL + 1, c_int::MAX, 0) != 0 {
            (CHANNEL + 1..libc::sysconf(libc::_SC_OPEN_MAX).min(65_536) as c_int)
                .for_each(|open| _ = libc::close(open));
        }
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);

        let mut program = 0;
        let fault = launch(orders, &mut program);
        tell(fault);
        (0..CHANNEL).for_each(|open| _ = libc::close(open));

        let mut child_signal = zeroed();
        libc::sigaddset(&mut child_signal, libc::SIGCHLD);
        let deaths = libc::signalfd(-1, &child_signal, libc::SFD_NONBLOCK);
        let mut watched = [deaths, CHANNEL].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        let (mut ending, mut status) = (false, 0);
        loop {
            match libc::waitpid(-1, &mut status, libc::WNOHANG | libc::__WALL) {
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
                        tell(status);
                        program = 0;
                    }
                    continue;
                }
            }
            let mut death: libc::signalfd_siginfo = zeroed();
            libc::read(deaths, (&raw mut death).cast(), size_of_val(&death));
        }
    }
}

/// Starts the program in a session of its own on the terminal. Gives 0, or an error number.
///
/// # Safety
/// Only for the keeper: it replaces the standard descriptors.
unsafe fn launch(orders: &Orders, program: &mut libc::pid_t) -> c_int {
    // SAFETY: the strings and lists in `orders` end in null, and outlive the call.
    unsafe {
        let errno = || *libc::__errno_location();
        if libc::chdir(orders.cwd.as_ptr()) != 0 {
            return errno();
        }
        // The C library's fork leaves its own allocator usable, which these lists need.
        let (mut files, mut attributes, mut all, none) = (zeroed(), zeroed(), zeroed(), zeroed());
        libc::posix_spawn_file_actions_init(&mut files);
        // The first terminal that a session's leader opens becomes its controlling terminal.
        libc::posix_spawn_file_actions_addopen(&mut files, 0, orders.terminal.as_ptr(), libc::O_RDWR, 0);
        libc::posix_spawn_file_actions_adddup2(&mut files, 0, 1);
        libc::posix_spawn_file_actions_adddup2(&mut files, 0, 2);
        libc::sigfillset(&mut all);
        libc::posix_spawnattr_init(&mut attributes);
        libc::posix_spawnattr_setsigdefault(&mut attributes, &all);
        libc::posix_spawnattr_setsigmask(&mut attributes, &none);
        let flags = libc::POSIX_SPAWN_SETSID as c_int | libc::POSIX_SPAWN_SETSIGDEF | libc::POSIX_SPAWN_SETSIGMASK;
        libc::posix_spawnattr_setflags(&mut attributes, flags as libc::c_short);
        let (words, env) = (orders.words.pointers.as_ptr(), orders.env.pointers.as_ptr());
        libc::posix_spawn(program, orders.file.as_ptr(), &files, &attributes, words, env)
    }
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
