//! The program's flags and subcommands. The comments here are its help.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use newb_core::base::error::Result;
use newb_core::base::secret::Secret;
use newb_core::settings::{self, Flags};

use super::shard::Shard;

const AFTER_HELP: &str = "\
Environment:
  RECORD_MODE        once, none (calls no model; the default where CI is set), new or all
  NEWB_MODEL         as --model
  ANTHROPIC_API_KEY  or OPENAI_API_KEY and OPENAI_BASE_URL; `newb doctor` shows what is in effect

Exit status: 0 all passed, 1 a test failed, 2 the run could not start.";

/// Test a program the way a newcomer meets it: through its terminal and its docs
#[derive(Parser)]
#[command(name = "newb", version, after_help = AFTER_HELP)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub report: ReportOptions,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run tests files
    Test(TestOptions),
    /// Show the pins, snapshots and inline texts that no longer hold, and update those that you accept
    Review(ReviewOptions),
    /// Print the exact steps that each sentence comes to, running nothing
    Explain {
        /// Tests files, Rust files, or folders to search for them
        #[arg(value_name = "PATH", default_value = ".")]
        paths: Vec<PathBuf>,
    },
    /// Do what a page of the docs says, and compare the output that it shows
    Follow(FollowOptions),
    /// Add newb to a project, or start one
    Init(InitOptions),
    /// Drive a program by hand, and get a test
    Record(crate::record::Options),
    /// Serve a coding agent, over the Model Context Protocol on stdio
    Mcp,
    /// List the cassettes that no test uses
    Prune {
        /// Delete them
        #[arg(long)]
        delete: bool,
    },
    /// Show which model, runtime and cassette folder are in effect, and why
    Doctor(Choices),
    /// Print the JSON Schema of tests_newb.yaml
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct ReportOptions {
    /// Docs to report on: a folder, a file or a git URL
    #[arg(required_unless_present = "render", value_hint = ValueHint::AnyPath)]
    pub source: Option<String>,
    /// Print a report that was saved as JSON, as Markdown. `-` is stdin
    #[arg(long, value_name = "FILE", exclusive = true, value_hint = ValueHint::FilePath)]
    pub render: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, ignore_case = true, default_value = "json")]
    pub format: ReportFormat,
    /// Ask each question this many times, and give pass rates
    #[arg(long, value_name = "N", default_value = "1")]
    pub runs: NonZeroUsize,
    /// Also ask with no docs, to show which tests the model passes from memory
    #[arg(long)]
    pub baseline: bool,
    /// Let the tests file of a git source, or of a folder outside this project, run its commands
    #[arg(long)]
    pub trust: bool,
    #[command(flatten)]
    pub choices: Choices,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ReportFormat {
    Json,
    Markdown,
}

#[derive(Args)]
pub(super) struct Selection {
    /// Tests files, or folders to search for tests_newb.yaml
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Run only tests whose FILE::NAME contains this; may be repeated
    #[arg(long, short, value_name = "TEXT")]
    pub filter: Vec<String>,
    /// A filter must be a whole NAME or FILE::NAME
    #[arg(long, requires = "filter")]
    pub exact: bool,
    /// Run only tests that have this tag; may be repeated
    #[arg(long, value_name = "TAG")]
    pub tag: Vec<String>,
    /// Run only the ignored tests
    #[arg(long)]
    pub ignored: bool,
    /// Run the ignored tests too
    #[arg(long, conflicts_with = "ignored")]
    pub include_ignored: bool,
}

#[derive(Args)]
pub(super) struct TestOptions {
    #[command(flatten)]
    pub selection: Selection,
    /// Run only the tests that failed when they last ran
    #[arg(long)]
    pub last_failed: bool,
    /// Run only part I of N, for one job of a CI matrix
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Run again whenever a tests file, a fixture or a tested program changes
    #[arg(long, short, conflicts_with = "list")]
    pub watch: bool,
    /// Start no test once one has failed
    #[arg(long, short = 'x')]
    pub fail_fast: bool,
    /// Run each test this many times, and name those whose verdict varies
    #[arg(long, value_name = "N")]
    pub repeat: Option<NonZeroUsize>,
    /// The limit for one wait, in tests that set no `timeout` [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Show each step, and its exact steps, as the test runs
    #[arg(long, short)]
    pub verbose: bool,
    /// Keep a failed test's work folder, and print its path
    #[arg(long)]
    pub keep_work: bool,
    /// Check the files and list the tests, running none
    #[arg(long)]
    pub list: bool,
    /// The form of the results on stdout
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: TestFormat,
    /// Also write the results to this file as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write a trace page for every test, not only those that fail
    #[arg(long)]
    pub trace: bool,
    /// How many tests run at once [default: one per core, and at least 8]
    #[arg(long, short = 'j', value_name = "N")]
    pub test_threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub choices: Choices,
}

#[derive(Args)]
pub(super) struct ReviewOptions {
    #[command(flatten)]
    pub selection: Selection,
    /// Accept every change, asking nothing
    #[arg(long)]
    pub accept: bool,
    /// Let a model read the sentences that newb's own reader cannot
    #[arg(long)]
    pub ask_model: bool,
    /// The limit for one wait, in tests that set no `timeout` [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How many tests run at once [default: 8]
    #[arg(long, short = 'j', value_name = "N")]
    pub test_threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub choices: Choices,
}

fn seconds(given: &str) -> Result<Duration, String> {
    settings::seconds(given.parse().unwrap_or(f64::NAN))
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum TestFormat {
    Text,
    Json,
}

#[derive(Args)]
pub(super) struct InitOptions {
    /// The project's folder, which is made if it is not there
    #[arg(value_name = "FOLDER", default_value = ".", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    /// Get newb from this git repository
    #[arg(long, value_name = "URL", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub git: Option<String>,
    /// Get newb from this checkout
    #[arg(long, value_name = "DIR", conflicts_with = "git", value_hint = ValueHint::DirPath)]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Model and runtime")]
pub(super) struct Choices {
    /// claude-…, openai/NAME, claude-code or offline
    #[arg(long)]
    model: Option<String>,
    /// Where a newcomer's commands run: sandbox, docker, podman, apptainer or host
    #[arg(long, value_parser = |name: &str| crate::runtime::check_name(name).map(|()| name.to_owned()))]
    runtime: Option<String>,
    /// The model's key. Other users can see flags, so prefer the environment
    #[arg(long, value_name = "KEY")]
    api_key: Option<String>,
    /// A Claude Code credentials file, to use a subscription
    #[arg(long, value_name = "PATH")]
    claude_code_credential: Option<PathBuf>,
}

impl Choices {
    pub(super) fn flags(&self) -> Flags {
        Flags {
            model: self.model.clone(),
            runtime: self.runtime.clone(),
            api_key: self.api_key.as_deref().map(|key| Secret::new(key.trim())),
            claude_code_credential: self.claude_code_credential.clone(),
            ..Flags::default()
        }
    }
}

#[derive(Args)]
pub(super) struct FollowOptions {
    /// A page, or PAGE#SECTION. Several share one shell [default: the `follow` tests under this folder]
    #[arg(value_name = "PAGE", value_hint = ValueHint::FilePath)]
    pub(super) pages: Vec<String>,
    /// Show what each block is taken for, and why, running nothing
    #[arg(long, conflicts_with = "update")]
    pub(super) list: bool,
    /// Rewrite stale output in the page
    #[arg(long)]
    pub(super) update: bool,
    /// Leave out the commands that have this text; may be repeated
    #[arg(long, value_name = "TEXT", requires = "pages", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub(super) skip: Vec<String>,
    /// Start in a copy of this folder, and not in an empty one
    #[arg(long, value_name = "FOLDER", requires = "pages", value_hint = ValueHint::DirPath)]
    pub(super) files: Option<String>,
    /// Run this first; may be repeated
    #[arg(long, value_name = "COMMAND", requires = "pages")]
    pub(super) setup: Vec<String>,
    /// This must succeed afterwards; may be repeated
    #[arg(long, value_name = "COMMAND", requires = "pages")]
    pub(super) verify: Vec<String>,
    /// Give the commands a variable; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "pages", value_parser = variable)]
    pub(super) env: Vec<(String, String)>,
    /// Let the commands use the network
    #[arg(long, requires = "pages")]
    pub(super) network: bool,
    /// The limit for one command [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) timeout: Option<u64>,
    /// Where the commands run: sandbox, docker, podman, apptainer or host
    #[arg(long, value_parser = |name: &str| crate::runtime::check_name(name).map(|()| name.to_owned()))]
    pub(super) runtime: Option<String>,
    /// The form of the results on stdout
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub(super) format: TestFormat,
}

fn variable(given: &str) -> Result<(String, String), &'static str> {
    given.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}
