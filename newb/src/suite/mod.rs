//! Tests files: finding them, reading them and running their tests, each through `Flow`.
//! Nothing runs until every file has been read without a mistake.

mod collect;
mod discover;
pub(crate) mod docs_report;
mod job;
mod pool;
mod programs;
pub(crate) mod prune;
mod session;
mod test;
mod unnamed;
pub(crate) mod yaml;

pub(crate) use collect::Collector;
pub(crate) use discover::{FILE_NAMES, discover, is_tests_file, nothing_in};
pub(crate) use job::Job;
pub(crate) use pool::{LAST_ORDERS, default_threads, run_all};
pub(crate) use programs::build_programs;
pub(crate) use test::{Attempt, Kind, Session, Step, Test};
use unnamed::Unnamed;
