//! `expect`, the first time: finds what a claim rests on, and makes its pin from that.

use std::ops::Range;

use newb_core::base::error::{Error, Result};
use newb_core::cassette::BUILT_IN;
use newb_core::plan::{self, Action, Check, Evidence, Masks, Moment, Prompt, Search, Timing, pattern, text};
use newb_core::terminal::{Console, Screen};

use super::{Pin, Reader, Refusal};
use crate::agent::planning::{self, Compiled};
use crate::english::{self, Claim, Doubt, History, Parsed, Scene};
use crate::flow::{Flow, Step};

/// What a claim rests on, and the moment at which that was found.
struct Found {
    evidence: Evidence,
    view: Screen,
    prompt: Prompt,
}

fn look(parsed: &Parsed<'_>, console: &mut Console, history: &History) -> Result<Found, Doubt> {
    let mut scene = Scene::of(console, history);
    let mut finding = parsed.find(&scene);
    if matches!(finding, Err(Doubt::NeedsWholeList)) {
        (scene.prompt, scene.is_whole_list) =
            (plan::whole_list(console).map_err(|error| Doubt::Unclear(error.to_string()))?, true);
        finding = parsed.find(&scene);
    }
    finding.map(|evidence| Found { evidence, view: scene.view, prompt: scene.prompt })
}

/// Waits for a program that may still write more, unless it is at work, which a claim must not hold up.
/// Says whether it has said all that it will, and whether the screen changed meanwhile.
fn come_to_rest(console: &mut Console) -> (bool, bool) {
    let before = console.view();
    let is_resting =
        (console.exit().is_some() || console.is_at_rest() || console.is_listening()) && console.await_rest().is_ok();
    let has_changed = console.view() != before;
    (is_resting && (!has_changed || console.is_at_rest()), has_changed)
}

impl Flow {
    pub(super) fn guess_claim(&mut self, step: &mut Step, reader: Reader, pin: &mut Pin) -> Result<()> {
        step.by = Some(BUILT_IN.to_owned());
        let claim = Claim::new(&step.text, |word| self.test_run().masker.expand(word));
        let refusal = match reader {
            Reader::Any => match self.read_claim(&claim, pin)? {
                None => return Ok(()),
                refusal => refusal,
            },
            Reader::Model => None,
        };
        let model = self.model_for(refusal.as_ref(), pin)?;
        step.by = Some(model.name().to_owned());
        let objection = refusal
            .filter(|refusal| refusal.failing.is_some())
            .map(|refusal| (refusal.error.to_string(), refusal.failing));
        let masker = self.outward_masker();
        let expanded = |check: &Check| Action::Require(check.clone()).expanded(&masker);
        let checker = |check: &Check| match expanded(check) {
            Action::Require(check) => check
                .evaluate(&mut *self.console().map_err(|error| error.to_string())?)
                .map_err(|why| masker.mask(&why)),
            _ => Ok(()),
        };
        let compiled = self.consult(step, &*model, objection.as_ref().map(|(why, _)| why.as_str()), |case| {
            planning::compile(case, &checker)
        });
        let Compiled { checks, figures } = compiled.inspect_err(|_| {
            pin.fail_with(
                objection.and_then(|(_, failing)| failing).or_else(|| self.failing(Check::words(&step.text))),
            );
        })?;
        let checks: Vec<Action> = checks.iter().map(expanded).collect();
        let mut console = self.console()?;
        let (is_final, _) = come_to_rest(&mut console);
        let found = ground(&checks, &step.text, &mut console, &self.programs.current.history)?;
        drop(console);
        let (mentions, is_a_figure) = (claim.mentions(), english::mentions(&figures));
        self.pin_claim(&found, is_final, &|piece| mentions(piece) || is_a_figure(piece), pin)
    }

    /// Waits for the claim to hold as the built-in reader reads it.
    pub(super) fn read_claim(&mut self, claim: &Claim, pin: &mut Pin) -> Result<Option<Refusal>> {
        let parsed = match claim.parse() {
            Ok(parsed) => parsed,
            Err(why) if why.is_empty() => return Ok(Some(self.unread(claim, "")?)),
            Err(why) => return Err(Error::undecided(why)),
        };
        self.catch_up()?;
        let (has_model, bare, history) =
            (self.has_model(), claim.bare_text().map(Check::words), &self.programs.current.history);
        let (mut console, mut doubt, mut has_flashed) = (self.console()?, Doubt::Unclear(String::new()), false);
        let waited = plan::await_check(&mut console, Timing::Presence, |console, moment| {
            if moment == Moment::Drawing {
                has_flashed |= bare
                    .as_ref()
                    .is_some_and(|bare| bare.evaluate(console).is_ok() && !plan::is_unproven(bare, console));
                return Err(String::new());
            }
            doubt = match look(&parsed, console, history) {
                Ok(found) => return Ok(Some(found)),
                Err(doubt) => doubt,
            };
            let view = console.view();
            if let Some(gone) = bare.clone().filter(|bare| has_flashed && bare.evaluate(console).is_err()) {
                return Ok(Some(Found { evidence: Evidence::check(gone), view, prompt: Prompt::default() }));
            }
            // A model is not asked before a quotation has had time to appear.
            let is_for_a_model = has_model
                && matches!(doubt, Doubt::Unclear(_))
                && claim.quotations().all(|text| text::might_show(&view, text));
            if is_for_a_model || matches!(doubt, Doubt::Ambiguous(_)) && console.is_at_rest() {
                Ok(None)
            } else {
                Err(String::new())
            }
        });
        let (found, waited) = waited.map_or_else(|error| (None, error.to_string()), |found| (found, String::new()));
        if let Some(first) = found {
            let (is_final, has_changed) = come_to_rest(&mut console);
            let is_absence = first.evidence.is_from_top
                || first.evidence.checks.iter().any(|check| matches!(check, Check::SeeNot(_)));
            let again = if has_changed { look(&parsed, &mut console, history) } else { Err(Doubt::NeedsWholeList) };
            let kept = match again {
                Ok(found) => Ok((found, is_final)),
                Err(_) if !has_changed => Ok((first, is_final)),
                // Text may be gone again, but what was absent must stay so.
                Err(_)
                    if !is_absence && first.evidence.texts(&first.view).all(|line| !console.view().contains(line)) =>
                {
                    Ok((first, false))
                }
                Err(later) => Err(later),
            };
            match kept {
                Ok((found, is_final)) => {
                    drop(console);
                    return self.pin_claim(&found, is_final, &claim.mentions(), pin).map(|()| None);
                }
                Err(later) => doubt = later,
            }
        }
        drop(console);
        let refuted = |why: String, check: Option<Check>| {
            let failing =
                check.and_then(|check| self.failing(check)).or_else(|| self.failing(Check::words(claim.text())));
            Refusal { error: Error::failed(why + &waited), failing }
        };
        match doubt {
            Doubt::Ambiguous(both) => {
                Err(Error::undecided(format!("{both}\nWrite the one that you mean as an exact step.")))
            }
            Doubt::False { why, check, .. } if parsed.is_of_the_exit() => {
                let Refusal { error, failing } = refuted(why, check.map(|check| *check));
                pin.fail_with(failing);
                Err(error)
            }
            Doubt::False { why, check, .. } => Ok(Some(refuted(why, check.map(|check| *check)))),
            Doubt::Unclear(why) => Ok(Some(match claim.bare_text().filter(|_| !has_model) {
                Some(text) => refuted(format!("No line says \"{text}\"."), Some(Check::words(text))),
                None => self.unread(claim, &why)?,
            })),
            Doubt::NeedsWholeList => Ok(Some(self.unread(claim, "")?)),
        }
    }

    /// The check as a step, if it fails now.
    fn failing(&self, check: Check) -> Option<Action> {
        (check.fault().is_none() && check.evaluate(&mut *self.console().ok()?).is_err())
            .then_some(Action::Require(check))
    }

    /// Offers the line that has most of the claim's words, as an exact step.
    fn unread(&self, claim: &Claim, why: &str) -> Result<Refusal> {
        let view = self.console()?.view();
        let shared = |line: &&str| english::shared_words(&claim.text(), [*line]).len();
        let nearest = view.lines().filter(|line| !pattern::plain(line).is_empty()).max_by_key(shared);
        let offer = match (nearest, claim.quotations().next()) {
            (Some(line), _) if shared(&line) > 0 => Check::SeeLine([pattern::mask_noise(line)].into()),
            (_, Some(text)) => Check::words(text),
            (Some(line), None) => Check::LastLine(pattern::mask_noise(line)),
            (None, None) => Check::words("the text to wait for"),
        };
        let cause = format!("newb cannot tell this from the screen. {why}");
        let error = Error::undecided(format!(
            "{}\nWrite what to check as an exact step, such as:\n{}",
            cause.trim_end(),
            newb_core::base::text::indent(&Action::Require(offer).to_string())
        ));
        Ok(Refusal { error, failing: None })
    }

    /// What is pinned must hold now, as it will have to on every later run.
    fn pin_claim(
        &mut self,
        found: &Found,
        is_final: bool,
        is_kept: &dyn Fn(&str) -> bool,
        pin: &mut Pin,
    ) -> Result<()> {
        let masker = self.outward_masker();
        let steps =
            plan::pin(&found.evidence, &found.view, &found.prompt, is_final, &Masks { masker: &masker, is_kept });
        if steps.is_empty() {
            return Err(Error::undecided(
                "The program is still at work, so there is nothing that this claim could be pinned to.\nWait for its output first, with `see`.",
            ));
        }
        for stored in steps {
            let step = stored.expanded(&masker);
            pin.steps.push(stored);
            // What has flashed by, or belongs to a screen that is still changing, cannot be seen again.
            if is_final || !matches!(step, Action::Require(Check::See(_) | Check::SeeLine(_) | Check::SeeLines(_))) {
                self.act(&step).inspect_err(|_| pin.has_failure = true)?;
            }
        }
        Ok(())
    }
}

/// What a model's checks rest on, by the same rule as for the built-in reader. With none, that is the whole screen.
fn ground(checks: &[Action], sentence: &str, console: &mut Console, history: &History) -> Result<Found> {
    let scene = Scene::of(console, history);
    let (view, line_at) = (&scene.view, |offset: usize| scene.view[..offset].matches('\n').count());
    let lines = |place: &Range<usize>| line_at(place.start)..line_at(place.end) + 1;
    let highlight = scene.prompt.highlighted().map(|item| Check::Highlighted(pattern::escape(&item.label)));
    let mut evidence = match checks {
        [] => Evidence {
            is_from_top: true,
            checks: highlight.into_iter().collect(),
            ..Evidence::block(0..view.lines().count())
        },
        _ => Evidence::default(),
    };
    for check in checks.iter().filter_map(|step| if let Action::Require(check) = step { Some(check) } else { None }) {
        let own = Evidence::check(check.clone());
        evidence = evidence.and(match check {
            Check::See(text) | Check::SeeRegex(text) => {
                let search = if matches!(check, Check::See(_)) { Search::Text } else { Search::Regex };
                let last = text.seen_places(search, view).unwrap_or_default().pop().map(|place| lines(&place));
                let last =
                    last.ok_or_else(|| Error::undecided("The screen changed while the model was reading it."))?;
                let after =
                    text.after.as_ref().and_then(|after| view.lines().position(|line| text::shows(line, after)));
                let block = Evidence::block(after.unwrap_or(last.start).min(last.start)..last.end);
                match () {
                    () if text.times.is_some() => scene.whole_reply().and(block),
                    () if search == Search::Regex || text.has_style() => block.and(own),
                    () => block,
                }
            }
            Check::SeeLine(_) | Check::LastLine(_) => {
                let patterns = if let Check::SeeLine(own) = check { own.lines.clone() } else { Vec::new() };
                Evidence::lines(patterns.iter().filter_map(|wanted| {
                    view.lines().collect::<Vec<_>>().iter().rposition(|line| pattern::matches(wanted, line))
                }))
            }
            Check::SeeNot(_) | Check::NeverPrinted(_) => own.and(scene.whole_reply()),
            Check::Printed(_) => Evidence { has_last_line: true, ..own },
            Check::Asked { .. } => own.and(Evidence::question(&scene.prompt)),
            Check::Items(_) | Check::Item { is: plan::ItemState::Absent, .. } => {
                Evidence::items(&plan::whole_list(console)?)
            }
            _ => own,
        });
    }
    evidence.words = english::shared_words(sentence, evidence.texts(view));
    Ok(Found { evidence, view: scene.view.clone(), prompt: scene.prompt.clone() })
}
