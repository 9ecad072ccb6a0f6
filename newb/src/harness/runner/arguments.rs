//! libtest's flags and variables, which Cargo, nextest and editors all assume. libtest-mimic takes
//! fewer, so they are read here and it is told only how to print.

use std::num::NonZeroUsize;

use clap::Parser;
use libtest_mimic::{ColorSetting, FormatSetting};
use newb_core::base::error::{Error, Result};

/// Runs this target's #[newb_test] functions and the package's tests files
#[derive(Parser)]
#[command(args_override_self = true)]
pub(super) struct Arguments {
    /// Run only tests whose names contain one of these
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Leave out tests whose names contain this; may be repeated
    #[arg(long, value_name = "FILTER")]
    skip: Vec<String>,
    /// A filter must be a whole name
    #[arg(long)]
    pub exact: bool,
    /// Run only the ignored tests
    #[arg(long)]
    ignored: bool,
    /// Run the ignored tests too
    #[arg(long, conflicts_with = "ignored")]
    include_ignored: bool,
    /// List the tests, running none
    #[arg(long)]
    pub list: bool,
    /// Let tests print as they run
    #[arg(long, alias = "nocapture")]
    no_capture: bool,
    /// Show what passing tests printed
    #[arg(long)]
    pub show_output: bool,
    /// How many tests run at once [default: RUST_TEST_THREADS, or one per core and at least 8]
    #[arg(long, value_name = "N")]
    test_threads: Option<NonZeroUsize>,
    /// The same as --format terse
    #[arg(long, short)]
    quiet: bool,
    /// The form of the output
    #[arg(long, value_enum)]
    pub format: Option<FormatSetting>,
    /// When to use colour
    #[arg(long, value_enum)]
    color: Option<ColorSetting>,
    /// Write the results to this file
    #[arg(long, value_name = "PATH")]
    logfile: Option<String>,
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(long, hide = true)]
    test: bool,
    #[arg(long, hide = true)]
    report_time: bool,
    #[arg(short = 'Z', hide = true)]
    unstable: Option<String>,
}

impl Arguments {
    pub(super) fn selects(&self, name: &str, is_ignored: bool) -> bool {
        let matches = |filter: &String| if self.exact { name == filter } else { name.contains(filter) };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skip.iter().any(matches)
            && (is_ignored || !self.ignored)
    }

    pub(super) fn runs_ignored(&self) -> bool {
        self.ignored || self.include_ignored
    }

    pub(super) fn captures(&self) -> bool {
        !self.no_capture && std::env::var_os("RUST_TEST_NOCAPTURE").is_none_or(|value| value == "0" || value.is_empty())
    }

    pub(super) fn threads(&self) -> Result<Option<usize>> {
        let variable = std::env::var("RUST_TEST_THREADS").ok().filter(|value| !value.is_empty());
        match (self.test_threads, variable) {
            (None, Some(value)) => (value.parse::<NonZeroUsize>().map(|threads| Some(threads.get()))).map_err(|_| {
                Error::fatal(format!("RUST_TEST_THREADS is `{value}`. It must be a whole number above 0."))
            }),
            (flag, _) => Ok(flag.map(usize::from)),
        }
    }

    /// libtest-mimic counts the tests that it filters out, so it is told to skip those with no name.
    pub(super) fn for_printing(&self, threads: usize) -> libtest_mimic::Arguments {
        libtest_mimic::Arguments {
            skip: vec![String::new()],
            exact: true,
            bench: self.bench && !self.test,
            quiet: self.quiet && self.format.is_none(),
            test_threads: Some(threads),
            logfile: self.logfile.clone(),
            color: self.color,
            format: self.format,
            ..Default::default()
        }
    }
}
