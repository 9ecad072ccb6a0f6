//! The verbs that check exactly, each with its `try_` twin.

use newb_core::base::error::Result;
use newb_core::plan::{Action, Check, ItemState, LineCheck, ProgramState, Status, TextCheck};

use super::Flow;
use super::verbs::verbs;

fn texts(labels: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    labels.into_iter().map(|label| label.as_ref().to_owned()).collect()
}

verbs! {
    /// Waits for this text on the screen, or in what has scrolled off it since the last input. Lines
    /// that the terminal wrapped count as one. A [`TextCheck`] can ask for more.
    fn see / try_see(flow, text: impl Into<TextCheck>) {
        check(flow, "see", Check::See(text.into()))
    }

    /// As [`see`](Self::see), for a match of a regular expression. `^` and `$` match at each line.
    fn see_regex / try_see_regex(flow, pattern: impl Into<TextCheck>) {
        check(flow, "see_regex", Check::SeeRegex(pattern.into()))
    }

    /// Checks that [`see`](Self::see) would not find this text, nor its echo, once the program is at rest.
    fn see_not / try_see_not(flow, text: impl Into<TextCheck>) {
        check(flow, "see_not", Check::SeeNot(text.into()))
    }

    /// Waits for a whole line that is this text, however spaced, or for several that follow one
    /// another. `[..]` stands for any text.
    fn see_line / try_see_line(flow, lines: impl Into<LineCheck>) {
        check(flow, "see_line", Check::SeeLine(lines.into()))
    }

    /// Waits until these are all the lines that there are. A line of `...` stands for any lines.
    fn see_lines / try_see_lines(flow, lines: impl Into<LineCheck>) {
        check(flow, "see_lines", Check::SeeLines(lines.into()))
    }

    /// Waits until the output ends on this line.
    fn last_line / try_last_line(flow, line: impl AsRef<str>) {
        check(flow, "last_line", Check::LastLine(line.as_ref().to_owned()))
    }

    /// Waits until the program has written this text, however long ago. The echo of input does not count.
    fn printed / try_printed(flow, text: impl Into<TextCheck>) {
        check(flow, "printed", Check::Printed(text.into()))
    }

    /// Checks that the program has not written this text since it started, once it is at rest.
    fn never_printed / try_never_printed(flow, text: impl Into<TextCheck>) {
        check(flow, "never_printed", Check::NeverPrinted(text.into()))
    }

    /// Waits until the question that is waiting for an answer has these words.
    fn asked / try_asked(flow, text: impl AsRef<str>) {
        check(flow, "asked", Check::Asked { text: text.as_ref().to_owned(), whole: false })
    }

    /// Waits until the question, without its hints, is this and no more.
    fn asked_exactly / try_asked_exactly(flow, question: impl AsRef<str>) {
        check(flow, "asked", Check::Asked { text: question.as_ref().to_owned(), whole: true })
    }

    /// Waits until the list has exactly these items, in this order. One that may scroll is walked to
    /// its end and back.
    fn items / try_items(flow, labels: impl IntoIterator<Item = impl AsRef<str>>) {
        check(flow, "items", Check::Items(texts(labels)))
    }

    /// Waits until the list's item with this label is in this state.
    fn item / try_item(flow, label: impl AsRef<str>, is: ItemState) {
        check(flow, "item", Check::Item { text: label.as_ref().to_owned(), is })
    }

    /// Waits until the item with this label is highlighted.
    fn highlighted / try_highlighted(flow, label: impl AsRef<str>) {
        check(flow, "highlighted", Check::Highlighted(label.as_ref().to_owned()))
    }

    /// Waits until exactly these items are ticked.
    fn ticked / try_ticked(flow, labels: impl IntoIterator<Item = impl AsRef<str>>) {
        check(flow, "ticked", Check::Ticked(texts(labels)))
    }

    /// Waits until the window's title has these words.
    fn title / try_title(flow, text: impl AsRef<str>) {
        check(flow, "title", Check::Title(text.as_ref().to_owned()))
    }

    /// Waits until the program is in this state.
    fn program / try_program(flow, is: ProgramState) {
        check(flow, "program", Check::Program(is))
    }

    /// Waits for the program to exit with this status. Death by a signal is 128 and its number.
    fn exit / try_exit(flow, status: i32) {
        check(flow, "exit", Check::Exit(Status::Is(status)))
    }

    /// Waits for the program to exit of its own accord with a failing status. A signal does not count,
    /// nor the 126 and 127 with which a shell says that it could not start a command.
    fn exit_nonzero / try_exit_nonzero(flow) {
        check(flow, "exit", Check::Exit(Status::Nonzero))
    }

    /// Waits for the program to exit. A status other than 0 still fails the test, unless a later step asks for it.
    fn exit_any / try_exit_any(flow) {
        check(flow, "exit", Check::Exit(Status::Any))
    }
}

#[track_caller]
pub(crate) fn check(flow: &mut Flow, verb: &'static str, check: Check) -> Result<()> {
    let step = Action::Require(check);
    flow.perform(verb, &step.argument(), |flow, _| flow.act(&step.expanded(&flow.test_run().masker)))
}
