//! Checks on what the program says, where it matters which lines say it.

use super::Finding::{self, Fails, Holds, Unclear};
use super::{Scene, holds_or};
use crate::plan::{Share, Source, statement, text, words};

impl Scene {
    pub(super) fn says(&self, statement: &str, source: Source) -> Finding {
        let plain = statement.replace(['“', '”'], "");
        if self.page().says(statement, source) {
            Holds
        } else if source == Source::Complaint {
            Unclear(format!("No line that reads as an error says \"{plain}\"."))
        } else if self.screen.lines().any(|line| words::names(&plain, line)) {
            Unclear(format!("A line has the words of \"{plain}\", but does not plainly say that."))
        } else if text::might_show(&self.screen, &plain) {
            Unclear(format!("\"{plain}\" is on the screen only in another case, or as part of something else."))
        } else {
            Fails(format!("\"{plain}\" is not on the screen."))
        }
    }

    pub(super) fn printed(&self, wanted: &str, source: Source) -> Finding {
        if !text::shows(&self.screen, wanted) {
            return self.evaluate(&crate::plan::Check::Text(wanted.to_owned()));
        }
        holds_or(text::shows(&self.page().lines_of(source).join("\n"), wanted), || match source {
            Source::Complaint | Source::Warning => {
                format!("\"{wanted}\" is on the screen, but does not read as an error or a warning.")
            }
            Source::Reply => format!("\"{wanted}\" is on the screen only from before the last answer."),
            _ => format!("\"{wanted}\" is on the screen only where it was typed or chosen."),
        })
    }

    /// Nothing shows what a figure is of, so one that is there settles nothing.
    pub(super) fn figures(&self) -> Finding {
        let page = self.page();
        match page
            .lines_of(Source::Reply)
            .into_iter()
            .find(|line| line.contains(|c: char| c.is_numeric() || ":=/".contains(c)))
        {
            Some(line) => Unclear(format!("\"{}\" may be what is meant.", line.trim())),
            None => Fails("The reply has no figures.".to_owned()),
        }
    }

    pub(super) fn rows(&self, noun: &str, state: &str, are: &Share) -> Finding {
        let Some(rows) = statement::tally(&self.page(), noun, state) else {
            return Unclear(format!("There is no table of {noun} on the screen."));
        };
        let those: Vec<&str> = rows.iter().filter(|(_, is_so)| *is_so).map(|(label, _)| *label).collect();
        let holds = match are {
            Share::All => those.len() == rows.len(),
            // A word that the table does not use is true of none of its rows, whatever they say.
            Share::Exactly(0) => return Unclear(format!("newb cannot tell that no row is {state}.")),
            Share::Exactly(number) => those.len() == *number,
            Share::Only(label) => matches!(those[..], [only] if only.eq_ignore_ascii_case(label)),
        };
        holds_or(holds, || format!("Of the table's {} rows, that is so of: {}.", rows.len(), those.join(", ")))
    }
}
