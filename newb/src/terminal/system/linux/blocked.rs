//! What a sleeping thread is waiting for, from the system call that it is in.

use std::time::Duration;

use libc::c_long;

/// More descriptors than a program that reads a terminal watches at once.
const MAX_WATCHED: usize = 4096;
/// `/dev/tty`
const OWN_TERMINAL: u64 = libc::makedev(5, 0);

pub(super) enum Wait {
    Running,
    Asleep { on_terminal: bool, timeout: Option<Duration> },
    Unknown,
}

/// `call` is the thread's `/proc/…/syscall`: a number, then the arguments in hexadecimal.
pub(super) fn wait_of(process: i32, call: &str, terminal: u64) -> Wait {
    let mut fields = call.split_ascii_whitespace();
    let Some(number) = fields.next().and_then(|number| number.parse().ok()).filter(|number| *number >= 0) else {
        return Wait::Running;
    };
    let mut argument =
        |_| fields.next().and_then(|hex| usize::from_str_radix(hex.trim_start_matches("0x"), 16).ok()).unwrap_or(0);
    Process { id: process, terminal }.wait(number, std::array::from_fn(&mut argument)).unwrap_or(Wait::Unknown)
}

struct Process {
    id: i32,
    terminal: u64,
}

impl Process {
    fn wait(&self, call: c_long, [first, second, third, fourth, fifth]: [usize; 5]) -> Option<Wait> {
        let milliseconds = |count: usize| u64::try_from(count as i32).ok().map(Duration::from_millis);
        let (on_terminal, timeout) = match call {
            libc::SYS_read | libc::SYS_readv | libc::SYS_preadv2 | libc::SYS_splice => (self.is_terminal(first), None),
            libc::SYS_sendfile => (self.is_terminal(second), None),
            // It goes on as soon as we have read what it wrote.
            libc::SYS_write | libc::SYS_writev if self.is_terminal(first) => return Some(Wait::Running),
            libc::SYS_ppoll => (self.polls_terminal(first, second)?, self.duration(third, 1)),
            libc::SYS_pselect6 => (self.selects_terminal(first, second)?, self.duration(fifth, 1)),
            libc::SYS_epoll_pwait => (self.watches_terminal(first, 0), milliseconds(fourth)),
            libc::SYS_epoll_pwait2 => (self.watches_terminal(first, 0), self.duration(fourth, 1)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (self.polls_terminal(first, second)?, milliseconds(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (self.selects_terminal(first, second)?, self.duration(fifth, 1000)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (self.watches_terminal(first, 0), milliseconds(fourth)),
            libc::SYS_nanosleep => (false, self.duration(first, 1)),
            libc::SYS_clock_nanosleep if second as i32 & libc::TIMER_ABSTIME == 0 => (false, self.duration(third, 1)),
            libc::SYS_clock_nanosleep => (false, self.time_until(third, first as i32)),
            libc::SYS_futex if second as i32 & libc::FUTEX_CMD_MASK == libc::FUTEX_WAIT => {
                (false, self.duration(fourth, 1))
            }
            libc::SYS_futex if second as i32 & libc::FUTEX_CLOCK_REALTIME == 0 => {
                (false, self.time_until(fourth, libc::CLOCK_MONOTONIC))
            }
            libc::SYS_futex => (false, self.time_until(fourth, libc::CLOCK_REALTIME)),
            libc::SYS_io_uring_enter | libc::SYS_restart_syscall => return None,
            _ => (false, None),
        };
        Some(Wait::Asleep { on_terminal, timeout })
    }

    fn is_terminal(&self, descriptor: usize) -> bool {
        let file = rustix::fs::stat(format!("/proc/{}/fd/{}", self.id, descriptor as i32));
        file.is_ok_and(|file| [self.terminal, OWN_TERMINAL].contains(&file.st_rdev))
    }

    fn watches_terminal(&self, epoll: usize, depth: u8) -> bool {
        let watched = std::fs::read_to_string(format!("/proc/{}/fdinfo/{}", self.id, epoll as i32)).unwrap_or_default();
        // Lines such as "tfd: 5 events: 19 data: …"
        let for_reading = |line: &str| {
            let mut fields = line.strip_prefix("tfd:")?.split_ascii_whitespace();
            let (descriptor, events) = (fields.next()?.parse().ok()?, u32::from_str_radix(fields.nth(1)?, 16).ok()?);
            (events & libc::EPOLLIN as u32 != 0).then_some(descriptor)
        };
        self.any_is_terminal(watched.lines().filter_map(for_reading).collect(), depth)
    }

    /// Whether one of them is the terminal, or an epoll set with the terminal in it.
    fn any_is_terminal(&self, descriptors: Vec<usize>, depth: u8) -> bool {
        let descriptors = || descriptors.iter().copied().take(MAX_WATCHED);
        descriptors().any(|open| self.is_terminal(open))
            || (depth < 2 && descriptors().any(|open| self.watches_terminal(open, depth + 1)))
    }

    fn polls_terminal(&self, address: usize, count: usize) -> Option<bool> {
        let list = self.memory(address, count.min(MAX_WATCHED) * size_of::<libc::pollfd>())?;
        let for_reading = list.as_chunks().0.iter().filter_map(|&[a, b, c, d, e, f, _, _]| {
            let wanted = i16::from_ne_bytes([e, f]) & (libc::POLLIN | libc::POLLRDNORM) != 0;
            usize::try_from(i32::from_ne_bytes([a, b, c, d])).ok().filter(|_| wanted)
        });
        Some(self.any_is_terminal(for_reading.collect(), 0))
    }

    fn selects_terminal(&self, count: usize, address: usize) -> Option<bool> {
        let count = if address == 0 { 0 } else { (count as u32 as usize).min(MAX_WATCHED) };
        let words = self.words(address, count.div_ceil(usize::BITS as usize))?;
        let is_set = |open: &usize| words[open / usize::BITS as usize] >> (open % usize::BITS as usize) & 1 == 1;
        Some(self.any_is_terminal((0..count).filter(is_set).collect(), 0))
    }

    /// Seconds, and a fraction in units of so many nanoseconds.
    fn duration(&self, address: usize, unit: u64) -> Option<Duration> {
        let words = self.words((address != 0).then_some(address)?, 2)?;
        Duration::from_secs(words[0] as u64).checked_add(Duration::from_nanos((words[1] as u64).saturating_mul(unit)))
    }

    fn time_until(&self, address: usize, clock: libc::clockid_t) -> Option<Duration> {
        let (end, mut now) = (self.duration(address, 1)?, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: it writes to a local.
        unsafe { libc::clock_gettime(clock, &mut now) };
        Some(end.saturating_sub(Duration::new(now.tv_sec as u64, now.tv_nsec as u32)))
    }

    fn words(&self, address: usize, count: usize) -> Option<Vec<usize>> {
        Some(
            self.memory(address, count * size_of::<usize>())?
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(usize::from_ne_bytes)
                .collect(),
        )
    }

    fn memory(&self, address: usize, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0u8; length];
        let ours = libc::iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: length };
        let theirs = libc::iovec { iov_base: std::ptr::without_provenance_mut(address), iov_len: length };
        // SAFETY: it writes at most `length` bytes, into `bytes`; the kernel checks the other address.
        let copied = unsafe { libc::process_vm_readv(self.id, &ours, 1, &theirs, 1, 0) };
        (copied == length as isize).then_some(bytes)
    }
}
