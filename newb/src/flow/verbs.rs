//! The verbs that drive and read a terminal, each with its `try_` twin.

use super::{Flow, or_panic};
use crate::base::error::{Error, Result};
use crate::plan::{self, Check};
use crate::terminal::{Screen, Size};

/// Writes a verb that panics and its twin that does not, from the twin's body.
macro_rules! verbs {
    ($($(#[$doc:meta])* fn $verb:ident / $twin:ident($flow:ident $(, $name:ident: $kind:ty)*) $body:block)*) => {
        impl Flow {$(
            $(#[$doc])*
            #[track_caller]
            pub fn $verb(&mut self $(, $name: $kind)*) -> &mut Self {
                or_panic(self.$twin($($name),*))
            }

            #[doc = concat!("[`", stringify!($verb), "`](Self::", stringify!($verb), "), returning its failure.")]
            #[track_caller]
            pub fn $twin(&mut self $(, $name: $kind)*) -> Result<&mut Self> {
                let $flow = self;
                let done: Result<()> = $body;
                done.map(|()| $flow)
            }
        )*}
    };
}

verbs! {
    /// Does what a sentence in plain English says.
    fn step / try_step(flow, sentence: impl AsRef<str>) {
        flow.perform("step", sentence.as_ref(), |_, _| Err(Error::undecided("English is not understood yet.")))
    }

    /// Waits until a claim in plain English holds.
    fn expect / try_expect(flow, claim: impl AsRef<str>) {
        flow.check("expect", claim.as_ref(), |text| Ok(Check::Exact(text)))
    }

    /// Types text, once the program is listening. It does not press Enter.
    #[doc(alias = "type")]
    fn type_text / try_type_text(flow, text: impl AsRef<str>) {
        flow.perform("type", text.as_ref(), |flow, step| flow.console()?.type_text(&flow.run().masker.expand(&step.text)))
    }

    /// Sends text as one paste, bracketed if the program asked for that.
    fn paste / try_paste(flow, text: impl AsRef<str>) {
        flow.perform("paste", text.as_ref(), |flow, step| flow.console()?.paste(&flow.run().masker.expand(&step.text)))
    }

    /// Presses one key, such as `Enter`, `Down`, `Ctrl+C`, `F5` or `q`.
    fn press / try_press(flow, key: impl AsRef<str>) {
        flow.perform("press", key.as_ref(), |flow, step| flow.console()?.press(step.text.parse()?))
    }

    /// Moves to the menu item with this label, sees that it is highlighted, and confirms it.
    fn choose / try_choose(flow, label: impl AsRef<str>) {
        flow.perform("choose", label.as_ref(), |_, _| Err(Error::undecided("Menus are not read yet.")))
    }

    /// Ticks the checklist item with this label, unless it is ticked. It does not confirm the list.
    fn tick / try_tick(flow, label: impl AsRef<str>) {
        flow.perform("tick", label.as_ref(), |_, _| Err(Error::undecided("Menus are not read yet.")))
    }

    /// Unticks the checklist item with this label, if it is ticked.
    fn untick / try_untick(flow, label: impl AsRef<str>) {
        flow.perform("untick", label.as_ref(), |_, _| Err(Error::undecided("Menus are not read yet.")))
    }

    /// Clicks on this text, which must be on the screen once.
    fn click / try_click(flow, text: impl AsRef<str>) {
        flow.perform("click", text.as_ref(), |_, _| Err(Error::undecided("Not yet.")))
    }

    /// Turns the mouse wheel by so many notches: down, or up if negative.
    fn scroll / try_scroll(flow, notches: i32) {
        flow.perform("scroll", &notches.to_string(), |flow, _| flow.console()?.scroll(notches))
    }

    /// Changes the terminal's size, once the program has settled.
    fn resize / try_resize(flow, columns: u16, rows: u16) {
        flow.perform("resize", &format!("{columns}x{rows}"), |flow, _| flow.console()?.resize(Size::new(columns, rows)?))
    }

    /// Waits for exactly this text on the screen. Lines that the terminal wrapped count as one.
    fn see / try_see(flow, text: impl AsRef<str>) {
        flow.check("see", text.as_ref(), |text| Ok(Check::Exact(text)))
    }

    /// Waits for a match of this regular expression on the screen. `^` and `$` match at each line.
    fn see_regex / try_see_regex(flow, pattern: impl AsRef<str>) {
        flow.check("see_regex", pattern.as_ref(), |text| regex::Regex::new(&text).map(Check::Regex).map_err(|e| Error::undecided(e.to_string())))
    }

    /// Checks that this text is not on the screen once the program has settled.
    fn see_not / try_see_not(flow, text: impl AsRef<str>) {
        flow.check("see_not", text.as_ref(), |text| Ok(Check::Absent(text)))
    }

    /// Waits for the program to exit with this status. Death by a signal is 128 and its number.
    fn exit / try_exit(flow, status: i32) {
        flow.check("exit", &status.to_string(), |_| Ok(Check::Exit(status))).inspect(|()| flow.exit_was_checked = true)
    }
}

impl Flow {
    #[track_caller]
    fn check(&mut self, verb: &'static str, text: &str, make: impl FnOnce(String) -> Result<Check>) -> Result<()> {
        self.perform(verb, text, |flow, _| plan::verify(&mut *flow.console()?, &make(flow.run().masker.expand(text))?))
    }

    /// The screen, once the program has settled.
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
    #[track_caller]
    pub fn scrollback(&self) -> String {
        or_panic(self.try_screen().and_then(|_| Ok(self.console()?.scrollback())))
    }

    /// The bytes that the program wrote since the last input, escape sequences and all, once it has
    /// settled. The last mebibyte is kept.
    #[track_caller]
    pub fn output(&self) -> Vec<u8> {
        or_panic(self.try_screen().and_then(|_| Ok(self.console()?.output_since_input().to_owned())))
    }
}
