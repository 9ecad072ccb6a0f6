//! What can wake a thread that waits on a descriptor. A program inherits only its terminal, so a
//! pipe or an event counter can be written only by the program itself.

use std::os::fd::{AsRawFd, OwnedFd};
use std::time::Duration;

use libc::c_int;
use rustix::fs::FileType;
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags};

/// `/dev/tty`, which is a process's own controlling terminal.
pub(super) const OWN_TERMINAL: u64 = libc::makedev(5, 0);
const MASTER: u64 = libc::makedev(5, 2);
const SLAVE_MAJOR: u32 = 136;
/// How deep epoll sets are followed into each other.
const MAX_DEPTH: u8 = 3;

/// What a sleeping thread is waiting for.
#[derive(Default)]
pub(super) struct Sources {
    /// The devices of the terminals that it reads.
    pub terminals: Vec<u64>,
    /// The pseudo-terminals whose output it reads: its descriptor, and the slave's device.
    pub masters: Vec<(c_int, u64)>,
    /// The process at the other end of each connected socket, or 0 for one on a network.
    pub peers: Vec<i32>,
    pub timers: Vec<Duration>,
    pub expects_event: bool,
    pub is_open_to_events: bool,
}

/// Our own copy of another process's descriptor.
pub(super) fn duplicate(process: i32, open: c_int) -> Option<OwnedFd> {
    let process = rustix::process::pidfd_open(Pid::from_raw(process)?, PidfdFlags::empty()).ok()?;
    rustix::process::pidfd_getfd(process, open, PidfdGetfdFlags::empty()).ok()
}

/// The values of a descriptor's `fdinfo` that have this name.
fn details(process: i32, open: c_int, name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("/proc/{process}/fdinfo/{open}")).unwrap_or_default();
    text.lines().filter_map(|line| Some(line.strip_prefix(name)?.trim().to_owned())).collect()
}

/// A socket option that is at most three numbers, of which this gives the first.
fn socket_option(socket: &OwnedFd, name: c_int) -> c_int {
    let (mut value, mut length) = ([0; 3], size_of::<[c_int; 3]>() as libc::socklen_t);
    // SAFETY: it writes at most `length` bytes, into `value`.
    unsafe { libc::getsockopt(socket.as_raw_fd(), libc::SOL_SOCKET, name, value.as_mut_ptr().cast(), &mut length) };
    value[0]
}

impl Sources {
    pub(super) fn add(&mut self, process: i32, open: c_int) {
        self.add_within(process, open, 0);
    }

    fn add_within(&mut self, process: i32, open: c_int, depth: u8) {
        let path = format!("/proc/{process}/fd/{open}");
        // An epoll set lists a file by a number that may have been closed since.
        let Ok(file) = rustix::fs::stat(&path) else { return self.is_open_to_events = true };
        match FileType::from_raw_mode(file.st_mode) {
            FileType::CharacterDevice if file.st_rdev == OWN_TERMINAL || libc::major(file.st_rdev) == SLAVE_MAJOR => {
                self.terminals.push(file.st_rdev);
            }
            FileType::CharacterDevice if file.st_rdev == MASTER => {
                let index = details(process, open, "tty-index:").first().and_then(|index| index.parse().ok());
                self.masters.extend(index.map(|index| (open, libc::makedev(SLAVE_MAJOR, index))));
            }
            FileType::Socket => self.add_socket(process, open),
            _ => match std::fs::read_link(&path).unwrap_or_default().to_str().unwrap_or_default() {
                "anon_inode:[eventpoll]" if depth < MAX_DEPTH => {
                    // Values such as "5 events: 19 data: …"
                    for watch in details(process, open, "tfd:") {
                        let mut fields = watch.split_ascii_whitespace();
                        if let Some(Ok(open)) = fields.next().map(str::parse)
                            && let Some(Ok(events)) = fields.nth(1).map(|hex| u32::from_str_radix(hex, 16))
                        {
                            if events & libc::EPOLLIN as u32 != 0 {
                                self.add_within(process, open, depth + 1);
                            } else {
                                self.expects_event |= events & libc::EPOLLOUT as u32 != 0;
                            }
                        }
                    }
                }
                "anon_inode:[timerfd]" => self.timers.extend(time_left(process, open)),
                "anon_inode:[eventfd]" | "anon_inode:[signalfd]" | "anon_inode:[pidfd]" => {}
                name if name.starts_with("pipe:") => {}
                _ => self.is_open_to_events = true,
            },
        }
    }

    fn add_socket(&mut self, process: i32, open: c_int) {
        let Some(socket) = duplicate(process, open) else {
            // Some containers forbid the copy. A local socket there is most likely the program's own pair.
            let mut protocol = [0; 32];
            let _ = rustix::fs::getxattr(format!("/proc/{process}/fd/{open}"), "system.sockprotoname", &mut protocol);
            self.expects_event |= protocol.starts_with(b"TCP");
            return self.is_open_to_events = true;
        };
        let peer = socket_option(&socket, libc::SO_PEERCRED);
        let is_stream = socket_option(&socket, libc::SO_TYPE) == libc::SOCK_STREAM;
        if socket_option(&socket, libc::SO_ACCEPTCONN) == 0 && (is_stream || peer != 0) {
            self.peers.push(peer);
        } else {
            self.is_open_to_events = true;
        }
    }
}

/// From a value such as "(1, 500000000)", which is all zeros for a timer that is not set.
fn time_left(process: i32, open: c_int) -> Option<Duration> {
    let value = details(process, open, "it_value:").pop()?;
    let (seconds, nanoseconds) = value.trim_matches(['(', ')']).split_once(", ")?;
    Some(Duration::new(seconds.parse().ok()?, nanoseconds.parse().ok()?)).filter(|left| !left.is_zero())
}
