//! The threads under a keeper, read from `/proc`. They move while they are read, so each can be
//! asked afterwards whether it slept throughout.

use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use super::blocked::{self, Wait};
use crate::terminal::system::reading::Scheduling;

/// Node sets a timer of this length as it loads, to tidy its heap.
const NODE_HEAP_TIMER: Duration = Duration::from_millis(8100);
/// Once less than this is left of it, it is too like a timer of the program's own.
const NODE_HEAP_TIMER_LEFT: Duration = Duration::from_secs(6);

pub(super) struct Threads {
    keepers_children: Option<OwnedFd>,
    /// Most programs are one thread, whose files are kept open.
    lone: Option<Lone>,
}

struct Lone {
    id: i32,
    /// `syscall`, `stat` and `children`.
    files: [OwnedFd; 3],
}

pub(super) struct Thread {
    pub process: i32,
    id: i32,
    pub stat: Stat,
    pub wait: Wait,
    /// Its scheduling figures from before anything else was read. They change whenever it runs.
    runs: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stat {
    state: u8,
    pub group: i32,
    /// The device of its controlling terminal.
    pub terminal: u64,
    threads: usize,
    /// In clock ticks since the system started.
    started: u64,
    caught_signals: u64,
}

impl Stat {
    fn parse(text: &str) -> Option<Self> {
        // The fields after the name, which may itself hold spaces and brackets.
        let mut fields = text.rsplit_once(')')?.1.split_ascii_whitespace();
        Some(Self {
            state: fields.next()?.as_bytes()[0],
            group: fields.nth(1)?.parse().ok()?,
            terminal: fields.nth(1)?.parse().ok()?,
            threads: fields.nth(12)?.parse().ok()?,
            started: fields.nth(1)?.parse().ok()?,
            caught_signals: fields.nth(11)?.parse().ok()?,
        })
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.state == b'T'
    }

    fn catches(&self, signal: i32) -> bool {
        self.caught_signals >> (signal - 1) & 1 == 1
    }
}

impl Thread {
    pub(super) fn has_slept(&self) -> bool {
        !matches!(self.wait, Wait::Running)
            && (self.runs.is_none()
                || (read(self.process, self.id, "stat").and_then(|stat| Stat::parse(&stat)) == Some(self.stat)
                    && read(self.process, self.id, "schedstat") == self.runs))
    }

    /// Whether a timer may be Node's own, which would otherwise hold up nearly every test of a Node program.
    fn is_heap_timer(&self, timer: Duration) -> bool {
        let age = || {
            let uptime: f64 = std::fs::read_to_string("/proc/uptime").ok()?.split(' ').next()?.parse().ok()?;
            Duration::try_from_secs_f64(uptime + 0.02 - self.stat.started as f64 / 100.0).ok()
        };
        let is_node = |file: std::path::PathBuf| file.ends_with("node") || file.ends_with("nodejs");
        (NODE_HEAP_TIMER_LEFT..=NODE_HEAP_TIMER).contains(&timer)
            && age().is_some_and(|age| timer + age >= NODE_HEAP_TIMER)
            && std::fs::read_link(format!("/proc/{}/exe", self.process)).is_ok_and(is_node)
    }

    /// The kernel does not show an alarm. A handler for one hints at it, unless it is among the
    /// many that a shell, a runtime or a line editor installs.
    pub(super) fn may_have_alarm(&self) -> bool {
        let has_timer = || std::fs::read(format!("/proc/{}/timers", self.process)).is_ok_and(|list| !list.is_empty());
        self.id == self.process
            && self.stat.catches(libc::SIGALRM)
            && (!(self.stat.catches(libc::SIGVTALRM) || self.stat.catches(libc::SIGTTIN)) || has_timer())
    }
}

fn open(process: i32, thread: i32, file: &str) -> Option<OwnedFd> {
    rustix::fs::open(format!("/proc/{process}/task/{thread}/{file}"), OFlags::CLOEXEC, Mode::empty()).ok()
}

fn read_again(file: &OwnedFd) -> Option<String> {
    let (mut text, mut buffer) = (Vec::new(), [std::mem::MaybeUninit::uninit(); 4096]);
    loop {
        let (bytes, _) = rustix::io::pread(file, &mut buffer, text.len() as u64).ok()?;
        text.extend_from_slice(bytes);
        // Only a long list of children takes more than one read.
        if bytes.len() < 4000 {
            return Some(
                String::from_utf8(text).unwrap_or_else(|name| String::from_utf8_lossy(name.as_bytes()).into()),
            );
        }
    }
}

fn read(process: i32, thread: i32, file: &str) -> Option<String> {
    read_again(&open(process, thread, file)?)
}

fn ids(list: &str) -> Vec<i32> {
    list.split_ascii_whitespace().filter_map(|id| id.parse().ok()).collect()
}

fn read_thread(process: i32, id: i32) -> Option<Thread> {
    let runs = Some(read(process, id, "schedstat").unwrap_or_default()).filter(|runs| !runs.is_empty());
    let stat = Stat::parse(&read(process, id, "stat")?)?;
    let wait = match stat.state {
        b'S' => read(process, id, "syscall").map_or(Wait::Unknown, |call| blocked::wait_of(process, &call)),
        b'T' | b'Z' => Wait::Asleep(Default::default()),
        _ => Wait::Running,
    };
    let mut thread = Thread { process, id, stat, wait, runs };
    if let Wait::Asleep(sources) = &thread.wait
        && matches!(sources.timers[..], [timer] if thread.is_heap_timer(timer))
        && let Wait::Asleep(sources) = &mut thread.wait
    {
        // It may hide a later timer, so the program is not idle.
        (sources.timers, sources.is_open_to_events) = (Vec::new(), true);
    }
    Some(thread)
}

impl Threads {
    pub(super) fn under(keeper: i32) -> Self {
        Self { keepers_children: open(keeper, keeper, "children"), lone: None }
    }

    /// The keeper's children, or `None` where the kernel does not list them.
    pub(super) fn roots(&self) -> Option<Vec<i32>> {
        Some(ids(&read_again(self.keepers_children.as_ref()?)?))
    }

    /// The program's thread, if it has one only and that is running or waits for nothing but a
    /// terminal. Such a wait lasts, so what is read after it needs no second look.
    pub(super) fn lone(&mut self) -> Option<Thread> {
        if self.lone.is_none()
            && let [id] = self.roots()?[..]
        {
            self.lone =
                Some(Lone { id, files: [open(id, id, "syscall")?, open(id, id, "stat")?, open(id, id, "children")?] });
        }
        let Lone { id, files: [call, stat, children] } = self.lone.as_ref()?;
        let (id, call) = (*id, read_again(call));
        let Some(stat) = read_again(stat).and_then(|stat| Stat::parse(&stat)) else {
            self.lone = None;
            return None;
        };
        if stat.threads > 1 || !read_again(children)?.is_empty() || self.roots()? != [id] {
            return None;
        }
        let wait = if stat.state == b'R' { Wait::Running } else { blocked::wait_of(id, &call?) };
        let is_lasting = match &wait {
            Wait::Running => stat.state != b'T',
            Wait::Asleep(sources) => stat.state == b'S' && !sources.terminals.is_empty() && sources.timers.is_empty(),
            Wait::Unknown => false,
        };
        is_lasting.then_some(Thread { process: id, id, stat, wait, runs: None })
    }

    /// Every living thread below `roots`, or `None` if one went while it was being read.
    pub(super) fn below(roots: &[i32]) -> Option<Vec<Thread>> {
        let (mut threads, mut processes) = (Vec::new(), roots.to_vec());
        while let Some(process) = processes.pop() {
            let (main, first) = (read_thread(process, process)?, threads.len());
            let (count, is_dead) = (main.stat.threads, main.stat.state == b'Z');
            // The keeper is about to report it.
            if is_dead && count == 1 && roots.contains(&process) {
                return None;
            }
            threads.extend((!is_dead).then_some(main));
            if count > 1 {
                for entry in std::fs::read_dir(format!("/proc/{process}/task")).ok()? {
                    let id = entry.ok()?.file_name().to_str()?.parse().ok()?;
                    if id != process {
                        threads.push(read_thread(process, id)?);
                    }
                }
            }
            for thread in &threads[first..] {
                processes.extend(ids(&read(process, thread.id, "children")?));
            }
        }
        Some(threads)
    }

    pub(super) fn scheduling(&self) -> Scheduling {
        let mut scheduling = Scheduling::default();
        for thread in self.roots().and_then(|roots| Self::below(&roots)).unwrap_or_default() {
            let figures = thread.runs.unwrap_or_default();
            let mut figures = figures.split_ascii_whitespace().skip(1).map(|figure| figure.parse().unwrap_or(0));
            scheduling.queued.insert(thread.id, Duration::from_nanos(figures.next().unwrap_or(0)));
            scheduling.wakeups += figures.next().unwrap_or(0);
        }
        scheduling
    }
}
