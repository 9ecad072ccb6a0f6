//! Compares what a command printed with what the page shows, and keeps what differs.

use super::runner::{LineOutcome, PageRunner};
use crate::docs::Location;
use crate::follow::dialogue::Dialogue;
use crate::follow::output::Comparison;
use crate::follow::plan::{ShownOutput, text_of};
use crate::follow::report::{Fate, FrictionKind};
use crate::follow::update::StaleOutput;

impl<'a> PageRunner<'a, '_, '_> {
    pub(super) fn agrees(
        &self,
        shown: ShownOutput<'_>,
        dialogue: &Dialogue<'_>,
        comparison: &Comparison,
        outcome: &LineOutcome<'_>,
    ) -> bool {
        let text = text_of(shown.lines);
        // Animated terminals have the author's remarks among the output.
        let unremarked = text.lines().filter(|line| !line.starts_with("// ")).collect::<Vec<_>>().join("\n");
        let readings = [
            Some(text.clone() + &text_of(shown.comments)),
            Some(unremarked).filter(|_| text.contains("// ")),
            dialogue.left_on_screen(),
            Some(text),
        ];
        // A block of output may be that of all the commands in the block before it.
        let whole = shown.block.filter(|_| !self.printed.is_empty()).map(|_| self.printed.concat() + &outcome.output);
        readings.iter().flatten().any(|shown| {
            let agrees = |real: &String| {
                if outcome.is_up {
                    comparison.is_in(&without_job_number(shown), real)
                } else {
                    comparison.matches(shown, real)
                }
            };
            agrees(&outcome.output) || whole.as_ref().is_some_and(agrees)
        })
    }

    /// `is_plain` says that the page could show just what was printed.
    pub(super) fn judge(
        &mut self,
        shown: ShownOutput<'a>,
        agrees: bool,
        (at, command): (&'a Location, &str),
        output: &str,
        is_plain: bool,
    ) {
        let (block, fate) = (shown.block.unwrap_or(self.block), if agrees { Fate::Passed } else { Fate::Differs });
        if self.report(block).fate != Fate::Differs {
            self.report(block).fate = fate;
        }
        if agrees {
            return;
        }
        let (comparison, text) = (Comparison::for_command(command), text_of(shown.lines));
        let whole = self.printed.concat() + output;
        let changes =
            |real: &str| comparison.diff(&text, real).lines().filter(|line| line.starts_with(['-', '+'])).count();
        let real = if shown.block.is_some() && changes(&whole) < changes(output) { whole.as_str() } else { output };
        let masker = self.visit.masker;
        let diff = comparison.diff(&masker.mask(&text), &masker.mask(real));
        let line = self.line(&shown.lines[0].at, &shown.lines[0].text);
        self.visit.report.add_remark(FrictionKind::DifferentOutput, command, Some(line)).output = Some(diff.clone());
        let is_fit = is_plain && masker.mask(real) == real && !self.visit.shell.has_lost_output();
        let rewritten = is_fit.then(|| comparison.rewrite(&text, real.trim_matches('\n')));
        self.stale.push(StaleOutput { at, command: masker.mask(command), lines: shown.lines, block, diff, rewritten });
    }
}

/// A shell at a terminal announces a job, as in `[1] 4242`.
fn without_job_number(shown: &str) -> String {
    let is_announcement =
        |line: &str| line.starts_with('[') && line.chars().all(|c| c.is_ascii_digit() || "[] ".contains(c));
    shown.lines().filter(|line| !is_announcement(line)).collect::<Vec<_>>().join("\n")
}
