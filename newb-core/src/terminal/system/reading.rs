//! What a program and all that it has started are doing at one moment. In doubt, they are computing.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

/// What a terminal's driver does with input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modes {
    /// It hands over whole lines, and not single keys.
    pub reads_lines: bool,
    pub echoes: bool,
}

pub struct Reading {
    pub activity: Activity,
    /// Some thread is running or about to, in the foreground or not.
    pub is_computing: bool,
    /// Some thread waits to read the terminal.
    pub has_reader: bool,
    /// How long each timed wait is, or has yet to run.
    pub timers: Vec<Duration>,
    /// It waits for something that should come, though not when: a reply, a lock or an alarm.
    pub expects_event: bool,
    /// It waits for something that may come: a client, or a change to a file.
    pub is_open_to_events: bool,
    /// Those of the terminal that a relay passes input on to.
    pub inner_modes: Option<Modes>,
}

/// What the processes that input would go to are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Activity {
    /// Every thread is asleep, one of them on the terminal. `timer` is the shortest timed wait.
    Listening {
        timer: Option<Duration>,
    },
    /// One thread waits on the terminal while another runs.
    ListeningWhileBusy,
    /// A relay such as `script` is reading, but the program behind it is not.
    Relaying,
    Working,
    Stopped,
    Unknown(Blind),
}

/// Why the kernel cannot say whether a program is listening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Blind {
    System,
    Process,
    Remote,
}

impl fmt::Display for Blind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::System => "only the Linux terminal can ask the kernel",
            Self::Process => "the kernel will not say, as for a setuid or 32-bit program",
            Self::Remote => "it seems to pass its input on to another, as ssh or a container client does",
        })
    }
}

impl Reading {
    pub(crate) const BUSY: Self = Self {
        activity: Activity::Working,
        is_computing: true,
        has_reader: false,
        timers: Vec::new(),
        expects_event: false,
        is_open_to_events: false,
        inner_modes: None,
    };

    pub(crate) const UNKNOWN: Self = Self {
        activity: Activity::Unknown(Blind::System),
        is_computing: false,
        has_reader: false,
        timers: Vec::new(),
        expects_event: false,
        is_open_to_events: false,
        inner_modes: None,
    };

    /// A timer of the same length as the time-out, as many idle time-outs are, is not within it.
    pub(crate) fn timers_within(&self, time: Duration) -> impl Iterator<Item = Duration> {
        self.timers.iter().copied().filter(move |timer| *timer < time - time / 50)
    }

    /// Whether it is sure to do nothing of its own accord for this long.
    pub(crate) fn is_still(&self, time: Duration) -> bool {
        let is_known = !matches!(self.activity, Activity::Unknown(_));
        is_known && !self.is_computing && !self.expects_event && self.timers_within(time).next().is_none()
    }

    /// Whether only input could wake it for this long.
    pub(crate) fn is_idle(&self, time: Duration) -> bool {
        matches!(self.activity, Activity::Listening { .. }) && !self.is_open_to_events && self.is_still(time)
    }
}

#[derive(Default)]
pub struct Scheduling {
    /// How often the threads have been given a core.
    pub wakeups: u64,
    /// How long each thread has queued for one.
    pub queued: HashMap<i32, Duration>,
}

impl Scheduling {
    pub(crate) fn starved_since(&self, before: &Self) -> Duration {
        let since = |(thread, queued): (&i32, &Duration)| {
            queued.saturating_sub(before.queued.get(thread).copied().unwrap_or_default())
        };
        self.queued.iter().map(since).max().unwrap_or_default()
    }
}
