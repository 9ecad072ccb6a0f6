//! The terminal, through `Flow`, against real programs. They also run with `NEWB_TERMINAL=portable`,
//! but for those named `on_linux_`, which need the kernel to say what a program is doing.

#[path = "../../newb/tests/support/mod.rs"]
mod support;

mod bad_programs;
mod clean_up;
mod input;
mod lists;
mod readiness;
mod relays;
mod rest;
mod screen;
mod shell_lines;
mod tmux;
mod view;

use std::time::Duration;

use newb::{Builder, Flow};

fn is_portable() -> bool {
    !cfg!(target_os = "linux") || std::env::var("NEWB_TERMINAL").is_ok_and(|terminal| terminal == "portable")
}

/// For a wait that is meant to run out.
fn brief() -> Builder {
    Flow::builder().timeout(Duration::from_millis(700)).grace(Duration::from_millis(300))
}

#[track_caller]
fn fails<T: std::fmt::Debug>(result: newb::Result<T>, saying: &str) -> String {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(saying), "wanted {saying:?} in:\n{error}");
    error
}
