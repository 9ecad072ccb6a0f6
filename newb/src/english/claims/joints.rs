//! Claims that are joined by "and", "with" or "because". Each part must hold.

use super::{Claim, Reader, texts};
use crate::english::names;
use crate::english::token::{self, Token, written};
use crate::plan::{Check, Source, statement};

impl Reader<'_> {
    /// One claim, or several joined by "and". `known` holds what each tail has come to.
    pub(super) fn conjunction(&self, tokens: &[Token], known: &mut [Option<Option<Check>>]) -> Option<Check> {
        let index = tokens.len().checked_sub(1)?;
        if let Some(check) = &known[index] {
            return check.clone();
        }
        let mut readings = self.readings(tokens);
        let is_joint = |at: &usize| {
            tokens[*at].is_in(", ; . - — – and but while with without before because since after so")
                && !tokens[at - 1].is_in(", ; .")
        };
        for at in (1..index).filter(is_joint) {
            let joint = at
                + usize::from(
                    tokens[at].is_in(",") && tokens[at + 1].is_in("with without because since while") && at + 1 < index,
                );
            let rest = joint + usize::from(!tokens[joint].is_in("without"));
            readings.extend(self.joined(&tokens[..at], &tokens[joint], &tokens[rest..], known));
        }
        readings.extend(self.contrast(tokens));
        readings.sort_by_key(|check| !Claim::is_firm(check));
        let check = (!readings.is_empty()).then(|| Check::any(readings));
        known[index] = Some(check.clone());
        check
    }

    /// "It is skipped rather than restarted"
    fn contrast(&self, tokens: &[Token]) -> Option<Check> {
        let is_joint = |pair: &[Token]| {
            pair[0].is_in("rather") && pair[1].is_in("than") || pair[0].is_in("instead") && pair[1].is_in("of")
        };
        let at = tokens.windows(2).position(is_joint).filter(|at| *at > 0 && (3..=6).contains(&(tokens.len() - at)))?;
        (!tokens[at..].iter().any(|token| token.is_in(", and but"))).then_some(())?;
        let (first, other) = (&tokens[..at - usize::from(tokens[at - 1].is_in(","))], names::field(&tokens[at + 2..]));
        let first = Claim::of(first.to_vec()).check(self.prompt, self.context).filter(|_| !first.is_empty())?;
        Some(Check::All(vec![first, Check::Printed { text: other, source: Source::Reply }.not()]))
    }

    /// Two claims, of which at least one is in the tables. Two statements are one, which the screen takes apart.
    fn joined(
        &self,
        first: &[Token],
        joint: &Token,
        rest: &[Token],
        known: &mut [Option<Option<Check>>],
    ) -> Option<Check> {
        let mut readings = self.readings(first);
        if let Some(at) = (1..first.len().saturating_sub(1))
            .find(|&at| first[at].is_in("because since") && !joint.is_in("because since"))
        {
            readings.extend(self.joined(&first[..at], &first[at], &first[at + 1..], &mut []));
        }
        let read = (!readings.is_empty()).then(|| Check::any(readings));
        // "For the size, Large is highlighted"
        let place = first
            .split_first()
            .filter(|(opening, name)| opening.is_in("for at on in") && joint.is_in(",") && !name.is_empty())
            .map(|(_, name)| name);
        if let Some(name) = place.filter(|name| names::is_the_field(name, self.prompt)) {
            return self.conjunction(rest, known).filter(|later| {
                !later.has(&|check| matches!(check, Check::Says { .. } | Check::Text(_)))
                    || names::names_any_field(name)
            });
        }
        let said = |part: &[Token], is: fn(&str) -> bool| {
            is(&written(part)).then(|| texts::statement(part, Source::Screen)).flatten()
        };
        let checks = if joint.is_in("because since") {
            let (first, mut labels) = (read?, Vec::new());
            first.visit(&mut |check| {
                labels.extend(if let Check::Item { label, .. } = check { Some(label.clone()) } else { None })
            });
            let reason = match labels.pop() {
                Some(label) => Check::Beside { label, text: token::written_with_marks(rest) },
                None => texts::statement(rest, Source::Reply)?,
            };
            [first, reason]
        } else {
            let is_attached = joint.is_in("with after without before");
            let is_state = |check: &Check| {
                !check.has(&|check| matches!(check, Check::Says { .. } | Check::Text(_) | Check::Asks(_)))
            };
            let later = self.conjunction(rest, known).filter(|check| !joint.is_in("with") || is_state(check));
            // Nothing comes after the exit, so what is there came before it.
            let later = later.filter(|check| !joint.is_in("before") || check.has(&Check::is_of_the_exit));
            // In "it says A and B", B too is what it says.
            let or_said = |check: Check| {
                Check::any(
                    [check].into_iter().chain(said(rest, statement::has_subject).filter(|_| !is_attached)).collect(),
                )
            };
            match (read, later) {
                (Some(first), Some(later)) => [first, or_said(later)],
                (Some(first), None) if joint.is_in("with") && first.has(&|check| *check == Check::Refused) => {
                    [first, texts::statement(rest, Source::Reply)?]
                }
                (Some(first), None) if !is_attached => [first, said(rest, statement::has_subject)?],
                // Before items, words with no verb may be more items. Before the exit they can only be what is shown.
                (None, Some(later)) if later.has(&Check::is_of_the_exit) && first.len() > 1 && !is_attached => {
                    [said(first, statement::is_clause).or_else(|| self.presence(first, Source::Screen))?, later]
                }
                (None, Some(later)) => [
                    said(
                        first,
                        if !is_state(&later) && first.len() > 1 {
                            statement::is_clause
                        } else {
                            statement::has_subject
                        },
                    )?,
                    later,
                ],
                _ => return None,
            }
        };
        Some(Check::All(checks.into()))
    }
}
