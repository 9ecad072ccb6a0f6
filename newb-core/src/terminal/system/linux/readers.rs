//! Who reads a terminal, and whether they are ready. The reader may be in any session, and may be a
//! relay such as `script` or tmux, which is followed to the terminal behind it.

use std::os::fd::{AsFd, BorrowedFd};

use rustix::pty::OpenptFlags;
use rustix::termios::{LocalModes, OutputModes, Termios};

use super::blocked::Wait;
use super::descriptor::{self, OWN_TERMINAL, Sources};
use super::threads::{Thread, Threads};
use crate::terminal::system::unix::pipe::has_unread;
use crate::terminal::system::unix::pty;
use crate::terminal::system::{Activity, Blind, Modes, Reading};

const MAX_RELAYS: u8 = 8;
/// A relay has nothing to do this often. A program that draws its own screen has.
const OWN_TICK: std::time::Duration = std::time::Duration::from_secs(1);

pub(super) fn read(tree: &mut Threads, device: u64, master: BorrowedFd<'_>, slave: BorrowedFd<'_>) -> Reading {
    let has_input = has_unread(slave);
    let (threads, roots) = match tree.lone() {
        Some(thread) => (vec![thread], None),
        None => {
            let Some(roots) = tree.roots() else {
                return Reading { activity: Activity::Unknown(Blind::System), is_computing: false, ..Reading::BUSY };
            };
            match Threads::below(&roots) {
                Some(threads) if !threads.is_empty() => (threads, Some(roots)),
                _ => return Reading::BUSY,
            }
        }
    };
    let mut chain = Chain { threads: &threads, groups: Vec::new(), is_in_transit: false, inner_modes: None };
    let found = chain.follow(device, master, 0);
    // Input that nobody waits for can lie there for ever, and wakes no one.
    chain.is_in_transit |= has_input && found != Found::Nobody;

    // One thread can wake another that was already read, and be asleep again before it is read itself.
    let awake: Vec<&Thread> = threads.iter().filter(|thread| !thread.has_slept()).collect();
    let involved = || threads.iter().filter(|thread| chain.groups.contains(&thread.stat.group));
    let is_busy = awake.iter().any(|thread| chain.groups.contains(&thread.stat.group));
    let timer = involved().filter_map(sources).flat_map(|sources| &sources.timers).min().copied();
    let is_connected =
        |sources: &Sources| sources.peers.iter().any(|peer| threads.iter().all(|own| own.process != *peer));
    let is_remote = || {
        involved().filter_map(sources).any(is_connected)
            && timer.is_none_or(|timer| timer >= OWN_TICK)
            && chain.inner_modes.is_none()
            && rustix::termios::tcgetattr(master).is_ok_and(|modes| passes_all(&modes))
    };
    let activity = match found {
        _ if involved().any(|thread| thread.stat.is_stopped()) => Activity::Stopped,
        _ if chain.is_in_transit || has_input => Activity::Working,
        Found::Reader if is_busy => Activity::ListeningWhileBusy,
        Found::Nobody | Found::Hidden if is_busy => Activity::Working,
        Found::Reader | Found::Nobody if is_remote() => Activity::Unknown(Blind::Remote),
        Found::Reader => Activity::Listening { timer },
        Found::Hidden => Activity::Unknown(Blind::Process),
        _ if !is_busy && involved().any(|thread| matches!(thread.wait, Wait::Unknown)) => {
            Activity::Unknown(Blind::Process)
        }
        Found::Relay => Activity::Relaying,
        Found::Nobody => Activity::Working,
    };
    let all = || threads.iter().filter_map(sources);
    let is_hidden = |thread: &Thread| matches!(thread.wait, Wait::Unknown);
    Reading {
        activity,
        is_computing: !awake.is_empty()
            || chain.is_in_transit
            || roots.is_some_and(|roots| tree.roots() != Some(roots)),
        has_reader: matches!(found, Found::Reader | Found::Hidden),
        timers: all().flat_map(|sources| sources.timers.iter().copied()).collect(),
        expects_event: all().any(|sources| sources.expects_event || is_connected(sources))
            || threads.iter().any(|thread| is_hidden(thread) || thread.may_have_alarm()),
        is_open_to_events: all().any(|sources| sources.is_open_to_events) || threads.iter().any(is_hidden),
        inner_modes: chain.inner_modes,
    }
}

fn sources(thread: &Thread) -> Option<&Sources> {
    if let Wait::Asleep(sources) = &thread.wait { Some(sources) } else { None }
}

/// Whether the driver leaves input and output alone, as a relay has it.
fn passes_all(modes: &Termios) -> bool {
    !modes.local_modes.intersects(LocalModes::ICANON | LocalModes::ISIG)
        && !modes.output_modes.contains(OutputModes::OPOST)
}

/// Who waits at the far end of a terminal. Of several behind one relay, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Nobody,
    /// A relay with no reader behind it.
    Relay,
    /// A relay that cannot be seen past.
    Hidden,
    Reader,
}

/// The way that input takes to its reader.
struct Chain<'a> {
    threads: &'a [Thread],
    /// The process groups on that way.
    groups: Vec<i32>,
    /// Bytes are waiting for one of them to wake.
    is_in_transit: bool,
    inner_modes: Option<Modes>,
}

impl Chain<'_> {
    fn follow(&mut self, device: u64, master: BorrowedFd<'_>, relays: u8) -> Found {
        let foreground = rustix::termios::tcgetpgrp(master).map_or(0, |group| group.as_raw_pid());
        let is_reader = |thread: &&Thread| {
            let is_its_own = thread.stat.terminal == device;
            let is_it = |read: &u64| *read == device || (*read == OWN_TERMINAL && is_its_own);
            // A background job may watch its terminal, but is stopped if it reads.
            sources(thread).is_some_and(|sources| sources.terminals.iter().any(is_it))
                && (!is_its_own || thread.stat.group == foreground)
        };
        let readers: Vec<&Thread> = self.threads.iter().filter(is_reader).collect();
        self.groups.push(foreground);
        self.groups.extend(readers.iter().map(|reader| reader.stat.group));
        if readers.is_empty() {
            return Found::Nobody;
        }
        let (mut behind, threads) = (None, self.threads);
        for thread in threads.iter().filter(|_| relays < MAX_RELAYS) {
            for &(open, inner) in sources(thread).iter().flat_map(|sources| &sources.masters) {
                // A container's client and the holder of its terminal are two processes.
                let is_relay = |modes: Termios| {
                    let reads_itself = readers.iter().any(|reader| reader.process == thread.process);
                    if reads_itself {
                        !modes.local_modes.contains(LocalModes::ICANON)
                    } else {
                        relays == 0 && passes_all(&modes)
                    }
                };
                if inner != device && rustix::termios::tcgetattr(master).is_ok_and(is_relay) {
                    self.groups.push(thread.stat.group);
                    behind = behind.max(Some(self.follow_relay(thread.process, open, inner, relays + 1)));
                }
            }
        }
        behind.unwrap_or(Found::Reader)
    }

    /// Neither end is kept open, as a relay learns of its program's exit when the last is closed.
    fn follow_relay(&mut self, process: i32, open: i32, device: u64, relays: u8) -> Found {
        let Some(master) = descriptor::duplicate(process, open) else { return Found::Hidden };
        let deeper_modes = self.inner_modes.take();
        let found = self.follow(device, master.as_fd(), relays);
        let own_modes = pty::modes(master.as_fd());
        self.is_in_transit |= has_unread(master.as_fd());
        if found == Found::Nobody {
            self.inner_modes = deeper_modes.or(own_modes);
            return Found::Relay;
        }
        self.inner_modes = self.inner_modes.or(own_modes);
        let slave = rustix::pty::ioctl_tiocgptpeer(&master, OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
        self.is_in_transit |= slave.is_ok_and(|slave| has_unread(slave.as_fd()));
        found
    }
}
