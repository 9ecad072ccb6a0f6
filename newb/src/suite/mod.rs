//! Tests files: finding them, reading them and running their tests, each through `Flow`.
//! Nothing runs until every file has been read without a mistake.

mod collect;
mod discover;
pub(crate) mod docs_report;
mod job;
mod last_failed;
mod needs;
mod pool;
mod programs;
pub(crate) mod prune;
mod repeat;
mod session;
mod test;
mod unnamed;
pub(crate) mod yaml;

pub(crate) use collect::Collector;
pub(crate) use discover::{FILE_NAMES, discover, is_built, is_tests_file, nothing_in};
pub(crate) use job::{Job, stems_in};
pub(crate) use last_failed::LastFailed;
pub(crate) use needs::Needs;
pub(crate) use pool::{CLEAN_UP_TIME, MIN_THREADS, Schedule, default_threads, run_all, run_scheduled, side_by_side};
pub(crate) use programs::{build_programs, build_programs_named_in};
pub(crate) use session::{open as open_flow, take as take_step};
use test::Unnamed;
pub(crate) use test::{Attempt, Files, Session, Step, Test, TestKind};
