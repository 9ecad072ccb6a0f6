//! The verbs that check exactly, each with its `try_` twin.

use newb_core::base::error::Result;
use newb_core::plan::{self, Action, Check, ItemState, LineCheck, ProgramState, Status, TextCheck, Timing};
use newb_core::terminal::Screen;

use super::Flow;
use super::macros::verbs;

fn texts(labels: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    labels.into_iter().map(|label| label.as_ref().to_owned()).collect()
}

verbs! {
    /// Waits for this text on the screen, or in what has scrolled off it since the last input. Lines
    /// that the terminal wrapped count as one. A [`TextCheck`] can ask for more.
    ///
    /// ```
    /// use newb::{Flow, TextCheck};
    ///
    /// let mut flow = Flow::spawn("echo retry; echo retry; echo Saved");
    /// flow.see("Saved").see(TextCheck::new("retry").times(2));
    /// ```
    fn see / try_see(flow, text: impl Into<TextCheck>) {
        check(flow, "see", Check::See(text.into()))
    }

    /// As [`see`](Self::see), for a match of a regular expression. `^` and `$` match at each line.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo Saved 12 files");
    /// flow.see_regex(r"^Saved \d+ files$");
    /// ```
    fn see_regex / try_see_regex(flow, pattern: impl Into<TextCheck>) {
        check(flow, "see_regex", Check::SeeRegex(pattern.into()))
    }

    /// Checks that [`see`](Self::see) would not find this text, nor its echo, once the program is at rest.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo Saved");
    /// flow.see_not("error");
    /// ```
    fn see_not / try_see_not(flow, text: impl Into<TextCheck>) {
        check(flow, "see_not", Check::SeeNot(text.into()))
    }

    /// Waits for a whole line that is this text, however spaced, or for several that follow one
    /// another. `[..]` stands for any text.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo 'web    ready in 12ms'");
    /// flow.see_line("web ready in [..]");
    /// ```
    fn see_line / try_see_line(flow, lines: impl Into<LineCheck>) {
        check(flow, "see_line", Check::SeeLine(lines.into()))
    }

    /// Waits until these are all the lines that there are. A line of `...` stands for any lines.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("seq 5");
    /// flow.see_lines(["1", "...", "5"]);
    /// ```
    fn see_lines / try_see_lines(flow, lines: impl Into<LineCheck>) {
        check(flow, "see_lines", Check::SeeLines(lines.into()))
    }

    /// Waits until the output ends on this line.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo Working; echo Done");
    /// flow.last_line("Done");
    /// ```
    fn last_line / try_last_line(flow, line: impl AsRef<str>) {
        check(flow, "last_line", Check::LastLine(line.as_ref().to_owned()))
    }

    /// Waits until the program has written this text, however long ago. The echo of input does not count.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo Starting; read line; seq 100");
    /// flow.press("Enter").see("100").printed("Starting");
    /// ```
    fn printed / try_printed(flow, text: impl Into<TextCheck>) {
        check(flow, "printed", Check::Printed(text.into()))
    }

    /// Checks that the program has not written this text since it started, once it is at rest.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("echo Saved");
    /// flow.exit(0).never_printed("Traceback");
    /// ```
    fn never_printed / try_never_printed(flow, text: impl Into<TextCheck>) {
        check(flow, "never_printed", Check::NeverPrinted(text.into()))
    }

    /// Waits until the question that is waiting for an answer has these words.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Your full name: '; read name");
    /// flow.asked("name");
    /// ```
    fn asked / try_asked(flow, text: impl AsRef<str>) {
        check(flow, "asked", Check::Asked { text: text.as_ref().to_owned(), whole: false })
    }

    /// Waits until the question, without its hints, is this and no more.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Port [8080]: '; read port");
    /// flow.asked_exactly("Port");
    /// ```
    fn asked_exactly / try_asked_exactly(flow, question: impl AsRef<str>) {
        check(flow, "asked", Check::Asked { text: question.as_ref().to_owned(), whole: true })
    }

    /// Waits until the list has exactly these items, in this order. One that may scroll is walked to
    /// its end and back.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt menu");
    /// flow.items(["Cheese", "Olives", "Basil"]);
    /// ```
    fn items / try_items(flow, labels: impl IntoIterator<Item = impl AsRef<str>>) {
        check(flow, "items", Check::Items(texts(labels)))
    }

    /// Waits until the list's item with this label is in this state.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt checklist");
    /// use newb::ItemState;
    ///
    /// flow.item("Olives", ItemState::Unticked).item("Pineapple", ItemState::Absent);
    /// ```
    fn item / try_item(flow, label: impl AsRef<str>, is: ItemState) {
        check(flow, "item", Check::Item { text: label.as_ref().to_owned(), is })
    }

    /// Waits until the item with this label is highlighted.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt menu");
    /// flow.highlighted("Cheese").press("Down").highlighted("Olives");
    /// ```
    fn highlighted / try_highlighted(flow, label: impl AsRef<str>) {
        check(flow, "highlighted", Check::Highlighted(label.as_ref().to_owned()))
    }

    /// Waits until exactly these items are ticked.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt checklist");
    /// flow.tick("Olives").ticked(["Olives"]);
    /// ```
    fn ticked / try_ticked(flow, labels: impl IntoIterator<Item = impl AsRef<str>>) {
        check(flow, "ticked", Check::Ticked(texts(labels)))
    }

    /// Waits until the window's title has these words.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn(r"printf '\033]0;notes.txt\007'");
    /// flow.title("notes.txt");
    /// ```
    fn title / try_title(flow, text: impl AsRef<str>) {
        check(flow, "title", Check::Title(text.as_ref().to_owned()))
    }

    /// Waits until the program is in this state.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("cat");
    /// flow.program(newb::ProgramState::Waiting);
    /// ```
    fn program / try_program(flow, is: ProgramState) {
        check(flow, "program", Check::Program(is))
    }

    /// Waits until a condition of your own holds of the screen. It is asked each time that the program
    /// has settled, so it sees no half-drawn frame, and the wait fails at once if only input could
    /// wake the program. The screen includes the echo of what the test typed.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("for job in a b c; do sleep 0.1; echo $job done; done");
    /// flow.wait_until(|screen| screen.matches("done").count() == 3);
    /// ```
    fn wait_until / try_wait_until(flow, condition: impl FnMut(&Screen) -> bool) {
        let mut condition = condition;
        flow.perform("wait_until", "", |flow, _| {
            plan::await_check(&mut *flow.console()?, Timing::State, |console, _| {
                condition(&console.screen()).then_some(()).ok_or_else(|| "The condition does not hold.".to_owned())
            })
        })
    }

    /// Waits for the program to exit with this status. Death by a signal is 128 and its number.
    ///
    /// ```
    /// newb::Flow::spawn("exit 3").exit(3);
    /// ```
    fn exit / try_exit(flow, status: i32) {
        check(flow, "exit", Check::Exit(Status::Is(status)))
    }

    /// Waits for the program to exit of its own accord with a failing status. A signal does not count,
    /// nor the 126 and 127 with which a shell says that it could not start a command.
    ///
    /// ```
    /// newb::Flow::spawn("ls /no/such/folder").exit_nonzero();
    /// ```
    fn exit_nonzero / try_exit_nonzero(flow) {
        check(flow, "exit", Check::Exit(Status::Nonzero))
    }

    /// Waits for the program to exit. A status other than 0 still fails the test, unless a later step asks for it.
    ///
    /// ```
    /// newb::Flow::spawn("echo Saved").exit_any().see("Saved");
    /// ```
    fn exit_any / try_exit_any(flow) {
        check(flow, "exit", Check::Exit(Status::Any))
    }
}

#[track_caller]
pub(crate) fn check(flow: &mut Flow, verb: &'static str, check: Check) -> Result<()> {
    let step = Action::Require(check);
    flow.perform(verb, &step.argument(), |flow, _| flow.act(&step.expanded(&flow.test_run().masker)))
}
