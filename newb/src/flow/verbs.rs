//! The verbs that drive a terminal, each with its `try_` twin.

use newb_core::base::error::{Error, Result};
use newb_core::plan::Action;
use newb_core::terminal::{AsKey, Screen};

use super::Flow;
use super::macros::verbs;
use super::run::or_panic;
use super::sentence::Reader;

verbs! {
    /// Does what a sentence in plain English says.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Name: '; read name; echo Hello $name");
    /// flow.step("Enter 'Ann' as the name").see("Hello Ann");
    /// ```
    fn step / try_step(flow, sentence: impl AsRef<str>) {
        flow.english("step", sentence.as_ref(), Reader::Any)
    }

    /// Waits until a claim in plain English holds.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Name: '; read name");
    /// flow.expect("It asks for a name");
    /// ```
    fn expect / try_expect(flow, claim: impl AsRef<str>) {
        flow.english("expect", claim.as_ref(), Reader::Any)
    }

    /// As [`step`](Self::step), but a model reads the sentence, whatever newb would make of it.
    ///
    /// ```no_run
    /// let mut flow = newb::Flow::spawn("wizard");
    /// flow.step_by_model("Give the project a short name");
    /// ```
    fn step_by_model / try_step_by_model(flow, sentence: impl AsRef<str>) {
        flow.english("step", sentence.as_ref(), Reader::Model)
    }

    /// As [`expect`](Self::expect), but a model reads the claim, whatever newb would make of it.
    ///
    /// ```no_run
    /// let mut flow = newb::Flow::spawn("wizard");
    /// flow.expect_by_model("The greeting is friendly");
    /// ```
    fn expect_by_model / try_expect_by_model(flow, claim: impl AsRef<str>) {
        flow.english("expect", claim.as_ref(), Reader::Model)
    }

    /// Types text, once the program is listening. It does not press Enter.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Name: '; read name; echo Hello $name");
    /// flow.type_text("Ann").press("Enter").see("Hello Ann");
    /// ```
    #[doc(alias = "type")]
    fn type_text / try_type_text(flow, text: impl AsRef<str>) {
        flow.exactly("type", text.as_ref(), Action::Type)
    }

    /// Types text and submits it once: with Enter, unless one key has submitted it already.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Name: '; read name; echo Hello $name");
    /// flow.answer("Ann").see("Hello Ann");
    /// ```
    fn answer / try_answer(flow, text: impl AsRef<str>) {
        flow.exactly("answer", text.as_ref(), Action::Answer)
    }

    /// Sends text as one paste, bracketed if the program asked for that.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("head -n 2 | tr a-z A-Z");
    /// flow.paste("one\ntwo\n").see("TWO");
    /// ```
    fn paste / try_paste(flow, text: impl AsRef<str>) {
        flow.exactly("paste", text.as_ref(), Action::Paste)
    }

    /// Presses one key: a [`Key`](crate::Key), or a name such as `Enter`, `Down`, `Ctrl+C`, `F5` or `q`.
    ///
    /// ```
    /// use newb::{Flow, Key};
    ///
    /// Flow::spawn("read line; echo done").press("Enter").see("done");
    /// Flow::spawn("cat").press(Key::of('d').ctrl()).exit(0);
    /// ```
    fn press / try_press(flow, key: impl AsKey) {
        flow.perform("press", &key.key_name(), |flow, step| flow.act(&Action::Press(step.text.parse()?)))
    }

    /// Empties the field that is being asked for.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Name: '; read name; echo Hello $name");
    /// flow.type_text("Bob").clear().answer("Ann").see("Hello Ann");
    /// ```
    fn clear / try_clear(flow) {
        flow.perform("clear", "", |flow, _| flow.act(&Action::Clear))
    }

    /// Answers a yes-or-no question, in whichever way it takes an answer.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("printf 'Delete it? [y/N] '; read reply; echo Got $reply");
    /// flow.confirm(true).see("Got y");
    /// ```
    fn confirm / try_confirm(flow, yes: bool) {
        flow.perform("confirm", if yes { "yes" } else { "no" }, |flow, _| flow.act(&Action::Confirm(yes)))
    }

    /// Moves to the menu item with this label, sees that it is highlighted, and confirms it.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt menu");
    /// flow.choose("Olives").see("Added topping");
    /// ```
    fn choose / try_choose(flow, label: impl AsRef<str>) {
        flow.exactly("choose", label.as_ref(), Action::Choose)
    }

    /// Moves to the item with this label, and does not confirm it.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt menu");
    /// flow.highlight("Basil").highlighted("Basil");
    /// ```
    fn highlight / try_highlight(flow, label: impl AsRef<str>) {
        flow.exactly("highlight", label.as_ref(), Action::Highlight)
    }

    /// Moves to the field of a form that has this label.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt form");
    /// flow.focus("Olives").asked("Olives");
    /// ```
    fn focus / try_focus(flow, label: impl AsRef<str>) {
        flow.exactly("focus", label.as_ref(), Action::Focus)
    }

    /// Ticks the checklist item with this label, unless it is ticked. It does not confirm the list.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt checklist");
    /// flow.tick("Cheese").tick("Basil").press("Enter").exit(0);
    /// ```
    fn tick / try_tick(flow, label: impl AsRef<str>) {
        flow.exactly("tick", label.as_ref(), Action::Tick)
    }

    /// Unticks the checklist item with this label, if it is ticked.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn("sh tests/programs/prompt checklist");
    /// flow.tick("Cheese").tick("Basil").untick("Cheese").ticked(["Basil"]);
    /// ```
    fn untick / try_untick(flow, label: impl AsRef<str>) {
        flow.exactly("untick", label.as_ref(), Action::Untick)
    }

    /// Clicks on this text, which must be on the screen once.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn(r"stty -icanon -echo; printf '\033[?1000h\033[?1006h[ Save ]\n'; dd count=1 >/dev/null 2>&1; echo Saved");
    /// flow.click("Save").see("Saved");
    /// ```
    fn click / try_click(flow, text: impl AsRef<str>) {
        flow.exactly("click", text.as_ref(), Action::Click)
    }

    /// Turns the mouse wheel by so many notches: down, or up if negative.
    ///
    /// ```
    /// # let mut flow = newb::Flow::spawn(r"stty -icanon -echo; printf '\033[?1000h\033[?1006hPage 1\n'; dd count=1 >/dev/null 2>&1; echo Page 2");
    /// flow.see("Page 1").scroll(1).see("Page 2");
    /// ```
    fn scroll / try_scroll(flow, notches: i32) {
        flow.perform("scroll", &notches.to_string(), |flow, _| flow.act(&Action::Scroll(notches)))
    }

    /// Changes the terminal's size, once the program has settled.
    ///
    /// ```
    /// let mut flow = newb::Flow::spawn("read line; stty size");
    /// flow.resize(60, 20).press("Enter").see("20 60");
    /// ```
    fn resize / try_resize(flow, columns: u16, rows: u16) {
        flow.perform("resize", &format!("{columns}x{rows}"), |flow, _| flow.act(&Action::Resize(columns, rows)))
    }
}

fn not_blank(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        Err(Error::undecided("The text is empty, so this step would check nothing."))
    } else {
        Ok(())
    }
}

impl Flow {
    #[track_caller]
    fn english(&mut self, verb: &'static str, sentence: &str, reader: Reader) -> Result<()> {
        self.perform(verb, sentence, |flow, step| not_blank(sentence).and_then(|()| flow.resolve(step, reader)))
    }

    /// An exact verb: one action, made from its text.
    #[track_caller]
    fn exactly(&mut self, verb: &'static str, text: &str, action: impl FnOnce(String) -> Action) -> Result<()> {
        self.perform(verb, text, |flow, _| {
            let action = action(flow.test_run().masker.expand(text));
            if !matches!(action, Action::Type(_) | Action::Paste(_) | Action::Answer(_)) {
                not_blank(text)?;
            }
            flow.act(&action)
        })
    }

    /// The screen, once the program has settled.
    ///
    /// ```
    /// let flow = newb::Flow::spawn("echo one; echo two");
    /// let screen = flow.screen();
    /// assert_eq!(screen.row(1), Some("two"));
    /// assert!(screen.contains("one"));
    /// ```
    #[track_caller]
    pub fn screen(&self) -> Screen {
        or_panic(self.try_screen())
    }

    /// [`screen`](Self::screen), returning its failure.
    pub fn try_screen(&self) -> Result<Screen> {
        let mut console = self.console()?;
        console.settle();
        Ok(console.screen())
    }

    /// The last 2,000 rows that scrolled off the top of the screen, once the program has settled.
    ///
    /// ```
    /// let flow = newb::Flow::spawn("seq 100");
    /// assert!(flow.scrollback().starts_with("1\n2\n"));
    /// ```
    #[track_caller]
    pub fn scrollback(&self) -> String {
        or_panic(self.try_scrollback())
    }

    /// [`scrollback`](Self::scrollback), returning its failure.
    pub fn try_scrollback(&self) -> Result<String> {
        self.try_screen().and_then(|_| Ok(self.console()?.scrollback()))
    }

    /// The bytes that the program wrote since the last input, escape sequences and all, once it has
    /// settled. The last mebibyte is kept.
    ///
    /// ```
    /// let flow = newb::Flow::spawn(r"printf '\033[1mbold'");
    /// assert_eq!(flow.output(), b"\x1b[1mbold");
    /// ```
    #[track_caller]
    pub fn output(&self) -> Vec<u8> {
        or_panic(self.try_output())
    }

    /// [`output`](Self::output), returning its failure.
    pub fn try_output(&self) -> Result<Vec<u8>> {
        self.try_screen().and_then(|_| Ok(self.console()?.output_since_input().to_owned()))
    }
}
