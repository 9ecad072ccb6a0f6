//! A seccomp filter that holds each `connect` until this process has answered it. No other system
//! call waits for us, so a program that makes no connection is not slowed.

use std::io;
use std::mem::{offset_of, zeroed};
use std::net::{IpAddr, SocketAddr};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, c_ulong, seccomp_data, sock_filter};
use rustix::event::{PollFd, PollFlags, Timespec};
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

/// The kernel's `AUDIT_ARCH_` number, for the little-endian processors whose calls we know.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xC000_00B7)
} else {
    None
};

pub(super) struct Filter(AsyncFd<OwnedFd>);

/// A call of `connect` that is waiting for its answer.
pub(super) struct Connect(libc::seccomp_notif);

impl Filter {
    /// Puts the calling thread, and all that it starts, under a filter. `None` if the kernel will
    /// not: it is too old, or another program is watching this one, as an outer newb does.
    pub(super) fn install() -> io::Result<Option<Self>> {
        let Some(mut instructions) = ARCHITECTURE.map(instructions) else { return Ok(None) };
        let program = libc::sock_fprog { len: instructions.len() as u16, filter: instructions.as_mut_ptr() };
        // The third flag does nothing here, but a kernel before 5.7 refuses it, and those may be
        // unable to let a held call go on.
        let needed = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
            | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW
            | libc::SECCOMP_FILTER_FLAG_TSYNC_ESRCH;
        // From 5.19, a signal need not interrupt a call that we are looking at.
        let (mut wanted, mut has_given_up_privileges) = (libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, false);
        let listener = loop {
            let flags: c_ulong = needed | wanted;
            // SAFETY: `program` and its instructions outlive the call, which copies them.
            let listener = unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) };
            match io::Error::last_os_error().raw_os_error() {
                // SAFETY: the call made this descriptor, and nothing else owns it.
                _ if listener >= 0 => break unsafe { OwnedFd::from_raw_fd(listener as i32) },
                Some(libc::EINVAL) if wanted != 0 => wanted = 0,
                // An ordinary user may filter only a thread that cannot gain privileges.
                Some(libc::EACCES) if !std::mem::replace(&mut has_given_up_privileges, true) => {
                    // SAFETY: it takes no pointer, and changes only this thread.
                    unsafe {
                        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1 as c_ulong, 0 as c_ulong, 0 as c_ulong, 0 as c_ulong)
                    };
                }
                Some(libc::EMFILE | libc::ENFILE | libc::ENOMEM) => return Err(io::Error::last_os_error()),
                _ => return Ok(None),
            }
        };
        // SAFETY: an `OwnedFd` keeps its descriptor open until it is dropped.
        Ok(Some(Self(unsafe { AsyncFd::register_with_interest(listener, Interest::READABLE) }?)))
    }

    /// The next call, or `None` once no process is left under the filter.
    pub(super) async fn next(&self) -> Option<Connect> {
        loop {
            let mut readiness = self.0.readable().await.ok()?;
            // Receiving blocks if no call is waiting, whatever the descriptor's mode.
            let mut watched = [PollFd::new(self.0.get_ref(), PollFlags::IN)];
            if rustix::event::poll(&mut watched, Some(&Timespec::default())).is_err() {
                continue;
            }
            if watched[0].revents().contains(PollFlags::IN) {
                // SAFETY: the kernel wants the structure zeroed, and writes no more than its size.
                unsafe {
                    let mut call = zeroed();
                    if libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) == 0 {
                        return Some(Connect(call));
                    }
                }
            } else if watched[0].revents().contains(PollFlags::HUP) {
                return None;
            } else if watched[0].revents().is_empty() {
                readiness.clear_ready();
            }
        }
    }

    /// Lets the call go on, or fails it as if nothing listened at its address.
    pub(super) fn answer(&self, connect: &Connect, allow: bool) {
        let (error, flags) =
            if allow { (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32) } else { (-libc::ECONNREFUSED, 0) };
        let mut answer = libc::seccomp_notif_resp { id: connect.0.id, val: 0, error, flags };
        // SAFETY: it reads a local. It fails only if the caller has died, or was interrupted.
        while unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) } != 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
    }
}

/// TCP Fast Open connects inside a send. It fails as where it is turned off, so `connect` is used.
fn instructions(architecture: u32) -> [sock_filter; 14] {
    let load = |offset: usize| sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: offset as u32 };
    let argument = |index: usize| load(offset_of!(seccomp_data, args) + index * size_of::<u64>());
    let skip = |test: u32, k: u32, jt: u8, jf: u8| sock_filter { code: (BPF_JMP | test) as u16, jt, jf, k };
    let give = |k: u32| sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k };
    [
        load(offset_of!(seccomp_data, arch)),
        skip(BPF_JEQ, architecture, 0, 11),
        load(offset_of!(seccomp_data, nr)),
        skip(BPF_JEQ, libc::SYS_connect as u32, 0, 1),
        give(libc::SECCOMP_RET_USER_NOTIF),
        skip(BPF_JEQ, libc::SYS_sendmsg as u32, 0, 2),
        argument(2),
        skip(BPF_JSET, libc::MSG_FASTOPEN as u32, 4, 5),
        skip(BPF_JEQ, libc::SYS_sendto as u32, 1, 0),
        skip(BPF_JEQ, libc::SYS_sendmmsg as u32, 0, 3),
        argument(3),
        skip(BPF_JSET, libc::MSG_FASTOPEN as u32, 0, 1),
        give(libc::SECCOMP_RET_ERRNO | libc::EOPNOTSUPP as u32),
        give(libc::SECCOMP_RET_ALLOW),
    ]
}

impl Connect {
    /// `None` unless it is an IP address, in a process that we may look into.
    pub(super) fn address(&self) -> Option<SocketAddr> {
        let [_, pointer, length, ..] = self.0.data.args;
        let mut bytes = [0u8; 24];
        let length = bytes.len().min(length as u32 as usize);
        let ours = libc::iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: length };
        let theirs = libc::iovec { iov_base: std::ptr::without_provenance_mut(pointer as usize), iov_len: length };
        // SAFETY: it writes at most `length` bytes, into `bytes`; the kernel checks the other address.
        let copied = unsafe { libc::process_vm_readv(self.0.pid as i32, &ours, 1, &theirs, 1, 0) };
        let bytes = bytes.get(..usize::try_from(copied).ok()?)?;
        let ip = match i32::from(u16::from_ne_bytes(*bytes.first_chunk()?)) {
            libc::AF_INET => IpAddr::from(*bytes.get(4..)?.first_chunk::<4>()?),
            libc::AF_INET6 => IpAddr::from(*bytes.get(8..)?.first_chunk::<16>()?),
            _ => return None,
        };
        Some(SocketAddr::new(ip.to_canonical(), u16::from_be_bytes([bytes[2], bytes[3]])))
    }

    /// The resolver connects UDP sockets to every address that it finds, and sends nothing on them.
    pub(super) fn is_tcp(&self) -> bool {
        let (socket, mut name) = (format!("/proc/{}/fd/{}", self.0.pid, self.0.data.args[0] as i32), [0; 32]);
        let length = rustix::fs::getxattr(socket, "system.sockprotoname", &mut name[..]);
        length.is_ok_and(|length| memchr::memmem::find(&name[..length], b"TCP").is_some())
    }

    pub(super) fn process(&self) -> u32 {
        let status = self.read("status");
        status.lines().find_map(|line| line.strip_prefix("Tgid:")?.trim().parse().ok()).unwrap_or(self.0.pid)
    }

    pub(super) fn command(&self) -> String {
        self.read("cmdline").replace('\0', " ")
    }

    /// As it was when the process started, with a NUL after each variable.
    pub(super) fn environment(&self) -> String {
        self.read("environ")
    }

    fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(format!("/proc/{}/{file}", self.0.pid)).unwrap_or_default()).into_owned()
    }
}
