//! A flow as it stands between steps, for whoever drives it one step at a time.

use newb_core::base::error::Result;
use newb_core::plan::{InputMode, Prompt};
use newb_core::terminal::{Interrupt, Screen, State, Terminal};

use super::Flow;

/// All of it is masked, and has the flow's folders as a step would write them.
pub(crate) struct Observation {
    pub state: State,
    pub prompt: Prompt,
    /// The terminal's.
    pub size: (usize, usize),
    pub shown: Screen,
}

impl Flow {
    /// Once the program has settled. `has_scrolled` adds the rows that have scrolled off since the last input.
    pub(crate) fn observe(&self, has_scrolled: bool) -> Result<Observation> {
        let (mut console, masker) = (self.console()?, self.environment.comparison_masker());
        console.settle_again();
        // Parts of a key are found only once the whole has been, which may be in what has scrolled off.
        masker.learn_keys_in(&console.view());
        let screen = console.screen().masked(&masker);
        Ok(Observation {
            state: console.state(),
            // It is read off the masked screen, as it might cut a secret into parts that cannot be found.
            prompt: Prompt::read(&screen, InputMode::of(&console)),
            size: screen.size(),
            shown: if has_scrolled { console.view().masked(&masker) } else { screen },
        })
    }

    /// One for each program in a terminal.
    pub(crate) fn interrupts(&mut self) -> Vec<Interrupt> {
        self.programs.processes(self.timeout).terminals.into_iter().map(Terminal::interrupt).collect()
    }
}
