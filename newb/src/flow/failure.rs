//! The text of a failure: the step and its place, the cause, the screen, and what came before.

use newb_core::base::{log, text};
use newb_core::terminal::{Screen, State};
use unicode_width::UnicodeWidthStr;

use super::Step;

/// The verb of the step that stands for a flow's end.
pub(super) const END: &str = "end";
const EARLIER_STEPS_SHOWN: usize = 4;

/// All of its input is masked already.
pub(super) fn describe(step: &Step, earlier: &[Step]) -> String {
    let heading = match (step.number, step.verb) {
        (Some(number), _) => format!("step {number} failed at {}", step.place),
        (None, END) => format!("the flow failed after its last step, at {}", step.place),
        (None, verb) => format!("{verb} failed at {}", step.place),
    };
    let said = match step.verb {
        END => String::new(),
        "step" | "expect" | "spawn" | "setup" | "teardown" => text::shorten(&step.text, 500),
        _ => summary(step, 500),
    };
    let mut body = format!("{said}\n\n{}\n", step.error.as_deref().unwrap_or_default());
    if let (Some(by), false) = (&step.by, step.plan.is_empty()) {
        body += &format!("exact steps ({by}):\n{}\n", text::indent(&text::shorten(&step.plan.join("\n"), 2000)));
    }
    if let Some((screen, state)) = step.screen.as_ref().zip(step.state) {
        body += &format!("\n{}", frame(screen, state));
    }
    let earlier: Vec<String> = earlier.iter().filter(|step| step.number.is_some()).map(outcome).collect();
    if !earlier.is_empty() {
        let skipped = earlier.len().saturating_sub(EARLIER_STEPS_SHOWN);
        body += &format!("\nbefore this: {}{}", if skipped > 0 { "…, " } else { "" }, earlier[skipped..].join(", "));
    }
    let body = text::indent(body.replacen("\n\n", "\n", usize::from(said.is_empty())).trim_end());
    log::inert(&format!("{heading}\n{body}"))
}

fn summary(step: &Step, limit: usize) -> String {
    let text = text::shorten(&step.text, limit).replace('\n', "\\n");
    match step.verb {
        "press" | "exit" | "resize" | "scroll" | "confirm" | "clear" | "program" | "signal" | "switch" => {
            format!("{} {text}", step.verb).trim_end().to_owned()
        }
        _ => format!("{} \"{text}\"", step.verb),
    }
}

fn outcome(step: &Step) -> String {
    format!("{} {}", summary(step, 40), if step.error.is_some() { "failed" } else { "ok" })
}

fn frame(screen: &Screen, state: State) -> String {
    let (columns, height) = screen.size();
    let mut rows: Vec<&str> = (0..height).filter_map(|row| screen.row(row)).collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
    let title = format!(" screen, {columns}x{height}, {state} ");
    let width = rows.iter().map(|row| row.width()).chain([title.width() - 1]).max().unwrap_or(0);
    let lines: String = rows.iter().map(|row| format!("│ {row}{} │\n", " ".repeat(width - row.width()))).collect();
    format!("┌{title}{}┐\n{lines}└{}┘", "─".repeat(width + 2 - title.width()), "─".repeat(width + 2))
}
