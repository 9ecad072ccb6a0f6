//! What a sleeping thread is waiting for, from the system call that it is in.

use std::time::Duration;

use libc::c_long;

use super::descriptor::Sources;

/// More descriptors than a program that reads a terminal watches at once.
const MAX_WATCHED: usize = 4096;

pub(super) enum Wait {
    Running,
    Asleep(Sources),
    /// The kernel will not say, or says it in a way that we cannot read.
    Unknown,
}

/// `call` is the thread's `/proc/…/syscall`: a number, then in hexadecimal six arguments, the stack
/// pointer and the instruction pointer.
pub(super) fn wait_of(process: i32, call: &str) -> Wait {
    let mut fields = call.split_ascii_whitespace();
    let Some(number) = fields.next().and_then(|number| number.parse().ok()).filter(|number| *number >= 0) else {
        return Wait::Running;
    };
    let field =
        |_| fields.next().and_then(|hex| usize::from_str_radix(hex.trim_start_matches("0x"), 16).ok()).unwrap_or(0);
    let [arguments @ .., _, stack, instruction]: [usize; 8] = std::array::from_fn(field);
    // A 32-bit program numbers its calls differently.
    if usize::BITS > 32 && u32::try_from(stack | instruction).is_ok() {
        return Wait::Unknown;
    }
    Process { id: process }.wait(number, arguments).unwrap_or(Wait::Unknown)
}

struct Process {
    id: i32,
}

impl Process {
    fn wait(&self, call: c_long, [first, second, third, fourth, fifth]: [usize; 5]) -> Option<Wait> {
        let milliseconds = |count: usize| u64::try_from(count as i32).ok().map(Duration::from_millis);
        let mut sources = Sources::default();
        let (watched, timeout) = match call {
            libc::SYS_read | libc::SYS_readv | libc::SYS_preadv2 | libc::SYS_splice => (vec![first], None),
            libc::SYS_recvfrom | libc::SYS_recvmsg | libc::SYS_accept | libc::SYS_accept4 => (vec![first], None),
            libc::SYS_sendfile => (vec![second], None),
            libc::SYS_write | libc::SYS_writev | libc::SYS_sendto | libc::SYS_sendmsg => {
                sources.add(self.id, first as i32);
                // It goes on as soon as what it wrote to a terminal has been read.
                return Some(if sources.terminals.is_empty() { Wait::Asleep(sources) } else { Wait::Running });
            }
            libc::SYS_ppoll => (self.polled(first, second, &mut sources)?, self.duration(third, 1)),
            libc::SYS_pselect6 => (self.selected(first, second)?, self.duration(fifth, 1)),
            libc::SYS_epoll_pwait => (vec![first], milliseconds(fourth)),
            libc::SYS_epoll_pwait2 => (vec![first], self.duration(fourth, 1)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (self.polled(first, second, &mut sources)?, milliseconds(third)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (self.selected(first, second)?, self.duration(fifth, 1000)),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (vec![first], milliseconds(fourth)),
            libc::SYS_nanosleep => (vec![], self.duration(first, 1)),
            libc::SYS_clock_nanosleep if second as i32 & libc::TIMER_ABSTIME == 0 => (vec![], self.duration(third, 1)),
            libc::SYS_clock_nanosleep => (vec![], self.time_until(third, first as i32)),
            libc::SYS_futex if second as i32 & libc::FUTEX_CMD_MASK == libc::FUTEX_WAIT => {
                (vec![], self.duration(fourth, 1))
            }
            libc::SYS_futex if second as i32 & libc::FUTEX_CLOCK_REALTIME == 0 => {
                (vec![], self.time_until(fourth, libc::CLOCK_MONOTONIC))
            }
            libc::SYS_futex => (vec![], self.time_until(fourth, libc::CLOCK_REALTIME)),
            libc::SYS_rt_sigtimedwait => (vec![], self.duration(third, 1)),
            libc::SYS_wait4 | libc::SYS_waitid | libc::SYS_rt_sigsuspend => (vec![], None),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_pause => (vec![], None),
            libc::SYS_io_uring_enter | libc::SYS_restart_syscall => return None,
            // Such as `connect`, or a wait for a lock.
            _ => return Some(Wait::Asleep(Sources { expects_event: true, ..sources })),
        };
        watched.into_iter().for_each(|open| sources.add(self.id, open as i32));
        sources.timers.extend(timeout);
        Some(Wait::Asleep(sources))
    }

    /// The descriptors that it waits to read. Any that it waits to write go in `sources`.
    fn polled(&self, address: usize, count: usize, sources: &mut Sources) -> Option<Vec<usize>> {
        let list = self.memory(address, count.min(MAX_WATCHED) * size_of::<libc::pollfd>())?;
        let for_reading = list.as_chunks().0.iter().filter_map(|&[a, b, c, d, e, f, _, _]| {
            let (open, events) = (usize::try_from(i32::from_ne_bytes([a, b, c, d])).ok()?, i16::from_ne_bytes([e, f]));
            sources.expects_event |= events & libc::POLLOUT != 0;
            (events & (libc::POLLIN | libc::POLLRDNORM) != 0).then_some(open)
        });
        Some(for_reading.collect())
    }

    fn selected(&self, count: usize, address: usize) -> Option<Vec<usize>> {
        let count = if address == 0 { 0 } else { (count as u32 as usize).min(MAX_WATCHED) };
        let words = self.words(address, count.div_ceil(usize::BITS as usize))?;
        let is_set = |open: &usize| words[open / usize::BITS as usize] >> (open % usize::BITS as usize) & 1 == 1;
        Some((0..count).filter(is_set).collect())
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
