//! The threads under a keeper, read from `/proc`. They move while they are read, so any doubt is
//! reported as work, and the caller asks again.

use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use super::blocked::{self, Wait};
use super::{Activity, Scheduling};

struct Thread {
    process: i32,
    id: i32,
    group: i32,
    state: u8,
}

impl Thread {
    fn read(&self, file: &str) -> Option<String> {
        read(self.process, self.id, file)
    }
}

/// One of a thread's small files, each of which the kernel hands over whole.
fn read(process: i32, thread: i32, file: &str) -> Option<String> {
    let file =
        rustix::fs::open(format!("/proc/{process}/task/{thread}/{file}"), OFlags::CLOEXEC, Mode::empty()).ok()?;
    let mut buffer = [std::mem::MaybeUninit::uninit(); 4096];
    let (bytes, _) = rustix::io::read(file, &mut buffer).ok()?;
    Some(String::from_utf8_lossy(bytes).into_owned())
}

fn children(process: i32, thread: i32) -> Option<Vec<i32>> {
    Some(read(process, thread, "children")?.split_ascii_whitespace().filter_map(|id| id.parse().ok()).collect())
}

/// A thread, and how many its process has.
fn read_thread(process: i32, id: i32) -> Option<(Thread, usize)> {
    let stat = read(process, id, "stat")?;
    // The fields after the name, which may itself hold spaces and brackets.
    let mut fields = stat.rsplit_once(')')?.1.split_ascii_whitespace();
    let (state, group) = (fields.next()?.as_bytes()[0], fields.nth(1)?.parse().ok()?);
    Some((Thread { process, id, group, state }, fields.nth(14)?.parse().ok()?))
}

/// Every thread below `processes`, or `None` if one went while it was being read.
fn walk(mut processes: Vec<i32>) -> Option<Vec<Thread>> {
    let mut threads = Vec::new();
    while let Some(process) = processes.pop() {
        let ((main, count), first) = (read_thread(process, process)?, threads.len());
        threads.push(main);
        if count > 1 {
            for entry in std::fs::read_dir(format!("/proc/{process}/task")).ok()? {
                let id = entry.ok()?.file_name().to_str()?.parse().ok()?;
                if id != process {
                    threads.push(read_thread(process, id)?.0);
                }
            }
        }
        for thread in &threads[first..] {
            processes.extend(children(process, thread.id)?);
        }
    }
    Some(threads)
}

pub(super) fn activity(keeper: i32, foreground: i32, terminal: u64) -> Activity {
    let Some(processes) = children(keeper, keeper) else { return Activity::Unknown };
    let Some(mut threads) = walk(processes) else { return Activity::Working };
    threads.retain(|thread| thread.group == foreground && thread.state != b'Z');
    if threads.iter().any(|thread| thread.state == b'T') {
        return Activity::Stopped;
    }
    // One thread can wake another that was already read, and go back to sleep before it is read itself.
    let runs =
        || threads.iter().filter(|_| threads.len() > 1).map(|thread| thread.read("schedstat")).collect::<Vec<_>>();
    let runs_before = runs();
    let (mut listening, mut busy, mut unknown, mut timer) = (false, false, false, None::<Duration>);
    for thread in &threads {
        let wait = match thread.state {
            b'S' => {
                thread.read("syscall").map_or(Wait::Unknown, |call| blocked::wait_of(thread.process, &call, terminal))
            }
            _ => Wait::Running,
        };
        match wait {
            Wait::Running => busy = true,
            Wait::Unknown => unknown = true,
            Wait::Asleep { on_terminal, timeout } => {
                listening |= on_terminal;
                timer = timer.into_iter().chain(timeout).min();
            }
        }
    }
    match (listening, busy) {
        (true, false) if threads.len() == 1 || (still_asleep(&threads) && runs() == runs_before) => {
            Activity::Listening { timer }
        }
        (true, _) => Activity::ListeningWhileBusy,
        // A thread that has just gone cannot be read either, but that passes.
        (false, false) if unknown && still_asleep(&threads) => Activity::Unknown,
        (false, _) => Activity::Working,
    }
}

fn still_asleep(threads: &[Thread]) -> bool {
    threads.iter().all(|thread| read_thread(thread.process, thread.id).is_some_and(|(now, _)| now.state == b'S'))
}

pub(super) fn scheduling(keeper: i32) -> Scheduling {
    let mut scheduling = Scheduling::default();
    for thread in children(keeper, keeper).and_then(walk).unwrap_or_default() {
        let figures = thread.read("schedstat").unwrap_or_default();
        let mut figures = figures.split_ascii_whitespace().skip(1).map(|figure| figure.parse().unwrap_or(0));
        scheduling.queued.insert(thread.id, Duration::from_nanos(figures.next().unwrap_or(0)));
        scheduling.wakeups += figures.next().unwrap_or(0);
    }
    scheduling
}
