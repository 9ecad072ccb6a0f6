//! Claims about how the program ended, which are held to its real status.

use newb_core::plan::{Check, Evidence, ProgramState, Status};

use super::finding::{Finding, Reader, UNREAD, all, is_false, require};
use crate::english::names;
use crate::english::pattern::Match;

impl Reader<'_> {
    fn exits(&self, status: Status) -> Finding {
        let check = Check::Exit(status);
        status.judge(self.scene.exit).map(|()| Evidence::check(check.clone())).map_err(|why| is_false(why, check))
    }

    fn is_running(&self) -> Finding {
        let check = Check::Program(ProgramState::Running);
        self.scene
            .exit
            .map_or(Ok(Evidence::check(check.clone())), |exit| Err(is_false(format!("The program {exit}."), check)))
    }

    pub(super) fn ending(&self, found: &Match<'_>) -> Finding {
        let slots = &found.captures;
        let status = slots.get("status").and_then(names::count).map(|status| Status::Is(status as i32));
        // Whatever it is called, only the program has an exit status. But "the upload fails" need not end it.
        require(
            slots
                .get("name")
                .is_none_or(|name| status.is_some() || slots.has("plain") || self.scene.is_program(&name[0])),
        )?;
        // A program may abort with any status, but not "abort" by finishing its work.
        let is_bad = slots.has("error") || (slots.has("sour") && status.is_none());
        let manner = [status, slots.has("clean").then_some(Status::Is(0)), is_bad.then_some(Status::Nonzero)];
        let wanted: Vec<Status> = manner.into_iter().flatten().collect();
        let ended = match (found.meaning, slots.has("not"), &wanted[..]) {
            ("running", false, _) | ("exit", true, []) => self.is_running(),
            ("crashes", true, _) => self.is_running().or_else(|_| self.exits(Status::Is(0))),
            ("crashes", ..) => Err(UNREAD),
            // A program that was cancelled has not completed, whatever its status.
            (_, false, [] | [Status::Is(0)]) if slots.has("done") => {
                let stops = ["cancelled", "canceled", "aborted"].map(|word| self.is_absent(word, false));
                all([self.exits(Status::Is(0))].into_iter().chain(stops))
            }
            (_, _, []) if self.scene.exit.is_some_and(|exit| exit.status() == 0) => self.exits(Status::Is(0)),
            (_, _, []) => self.exits(Status::Any),
            (_, false, _) => all(wanted.iter().map(|status| self.exits(*status))),
            (_, true, [Status::Is(0)]) => self.exits(Status::Nonzero),
            (_, true, [Status::Nonzero]) => self.exits(Status::Is(0)),
            _ => Err(UNREAD),
        };
        match slots.get("texts") {
            None => ended,
            Some(_) if slots.has("not") => Err(UNREAD),
            // What is said of a status that is wrong does not matter, but "with an error" is no text.
            Some(words) => {
                require(
                    !super::texts::is_an_error(words)
                        && names::count(words).is_none()
                        && !words.iter().any(|token| token.is_in("status code")),
                )?;
                ended.and_then(|ended| Ok(ended.and(self.presence(slots, self.everywhere(true), true)?)))
            }
        }
    }
}
