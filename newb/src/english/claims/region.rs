//! Which lines a claim is about, where it names a part of the screen. What no screen can show is refused.

use super::finding::{Doubt, Reader, UNREAD};
use crate::english::layout::{self, Region};
use crate::english::lexicon::is_noun;
use crate::english::names;
use crate::english::pattern::Captures;
use crate::english::scene::{Line, Role, Tone, says};
use crate::english::token::{Token, written};

/// A banner or a footer is no taller.
const EDGE: usize = 3;

/// A file, a stream and the clipboard are not on the screen, though their names may be.
pub(super) fn refuse_the_unseen(tokens: &[Token]) -> Result<(), String> {
    let is_a_file = |token: &Token| {
        let name =
            token.text.rsplit_once('.').filter(|(stem, ending)| !stem.is_empty() && (1..=5).contains(&ending.len()));
        token.is("store")
            || name.is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic) && !token.text.contains(' '))
    };
    for part in tokens.split(|token| token.is("joint")) {
        // What follows "says" is the program's word, and not the test's.
        let own = &part[..part.iter().position(|token| token.is("saying")).unwrap_or(part.len())];
        let subject = own.iter().position(|token| token.is("holds")).map(|verb| &own[..verb]).unwrap_or_default();
        let subject =
            &subject[..subject.len() - subject.iter().rev().take_while(|token| token.is("duty denial filler")).count()];
        let is_stream = own.windows(2).any(|pair| {
            pair[0].is_in("standard") && pair[1].is_in("error output")
                || pair[0].is_in("on to") && pair[1].is_in("disk")
        });
        let is_stored = subject.last().is_some_and(is_a_file) && !subject.iter().any(|token| token.is("preposition"))
            || subject.iter().any(|token| token.is_in("file"))
                && subject.len() <= 3
                && !subject.last().is_some_and(|last| last.is("any_field"));
        if is_stream || own.iter().any(|token| token.is("unseen")) || is_stored {
            return Err("A file, a stream or the clipboard cannot be seen on the screen. To check what the program says of it, quote that.".to_owned());
        }
    }
    Ok(())
}

impl Reader<'_> {
    fn lines_where(&self, is_in: impl Fn(usize, &Line) -> bool) -> Region {
        let lines = self.scene.lines().iter().enumerate();
        lines.filter(|(at, line)| is_in(*at, line)).map(|(at, line)| (at, line.text.clone())).collect()
    }

    pub(super) fn everywhere(&self, is_output: bool) -> Region {
        self.lines_where(|_, line| !is_output || !line.is_echo())
    }

    pub(super) fn in_tone(&self, tone: Tone) -> Region {
        self.lines_where(|_, line| line.tone >= tone)
    }

    pub(super) fn warnings(&self) -> Region {
        let (lines, start) = (self.scene.lines(), self.scene.reply_start());
        let is_before_a_question =
            |at: usize| start > 0 && at >= start && lines[at + 1..].iter().any(|line| line.text.contains('?'));
        self.lines_where(|at, line| {
            line.tone > Tone::Calm
                || !line.is_echo()
                    && (says(&line.text, "warning") || line.text.contains(['!', '?']) || is_before_a_question(at))
        })
    }

    /// What has come since the last answer, or else the last paragraph.
    fn closing(&self) -> Region {
        let lines = self.scene.lines();
        let is_output = |at: &usize| lines[*at].role == Role::Output && !lines[*at].is_blank();
        let last = (0..lines.len()).rfind(is_output).unwrap_or(0);
        let echo = (0..last).rfind(|at| lines[*at].is_echo());
        let start = echo.or((0..last).rfind(|at| lines[*at].text.trim().is_empty())).map_or(0, |before| before + 1);
        // A summary may be put before a last "Go on?".
        let is_confirmed = self.scene.answered().next_back().is_some_and(|last| last.takes_yes_or_no());
        let before = echo
            .filter(|_| is_confirmed)
            .map(|echo| (0..echo).rfind(|at| lines[*at].is_echo()).map_or(0, |before| before + 1));
        self.lines_where(|at, line| at >= before.unwrap_or(start) && !line.is_echo())
    }

    /// The first lines, a frame's title, and what heads the question.
    pub(super) fn opening(&self) -> Region {
        let (lines, prompt) = (self.scene.lines(), &self.scene.prompt);
        let first = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
        let is_framed = lines.get(first).is_some_and(|line| line.text.contains(['┌', '╭', '╔']));
        let height =
            if is_framed { 1 } else { lines[first..].iter().take(EDGE).take_while(|line| !line.is_blank()).count() };
        let heads = |line: &Line| {
            [&prompt.title, &prompt.setting].iter().any(|text| !text.is_empty() && line.text.contains(*text))
        };
        self.lines_where(|at, line| {
            !line.is_echo() && (at < first + height || line.text.contains(['┌', '╭', '╔', '┤']) || heads(line))
        })
    }

    /// The lines of a part such as "the summary", or "the Notes panel".
    pub(super) fn region(&self, aspect: &[Token], part: &Token) -> Result<Region, Doubt> {
        let (is, scene) = (|list: &str| is_noun(list, &part.word), self.scene);
        let has_aspect = |list: &str| aspect.iter().any(|token| token.is(list));
        let name: Vec<Token> = aspect
            .iter()
            .filter(|token| !token.is("aspect closing_aspect opening_aspect complaint caution"))
            .cloned()
            .collect();
        if let Some(section) =
            layout::section(scene, &written(&name)).filter(|_| !name.is_empty() && !is("closing complaint caution"))
        {
            return Ok(section);
        }
        // "The fleet table" is one that says so.
        if !name.iter().all(|token| scene.has_shown(&token.text) || scene.is_program(token))
            || (!name.is_empty() && is("labelled"))
        {
            return Err(UNREAD);
        }
        let labelled = || layout::section(scene, &part.word).filter(|_| !is("anywhere unlabelled complaint caution"));
        Ok(match labelled() {
            Some(section) => section,
            None if is("complaint") || has_aspect("complaint") => self.in_tone(Tone::Doubtful),
            None if is("caution") || has_aspect("caution") => self.warnings(),
            // Which line it is on is for a check of its own.
            None if part.is_in("field") => return Err(UNREAD),
            None if is("labelled") && !aspect.is_empty() && !has_aspect("aspect") => return Err(UNREAD),
            None if is("closing") || has_aspect("closing_aspect") => self.closing(),
            None if is("opening") || has_aspect("opening_aspect") => self.opening(),
            None if is("footer") => self.lines_where(|at, _| at + EDGE >= scene.lines().len()),
            None if is("table") => {
                let tables = layout::tables(scene.lines());
                self.lines_where(|at, _| {
                    tables
                        .iter()
                        .any(|table| table.start <= at + 2 && table.rows.last().is_some_and(|last| at <= last.0))
                })
            }
            None => self.everywhere(!is("anywhere") && !part.is_in("output")),
        })
    }

    /// The lines that a claim's subject, verb and place leave.
    pub(super) fn region_of(&self, slots: &Captures<'_>) -> Result<Region, Doubt> {
        let by_verb = match () {
            () if slots.has("error") => self.in_tone(Tone::Doubtful),
            () if slots.has("warning") => self.warnings(),
            () if slots.has("reply") => self.lines_where(|at, _| at >= self.scene.reply_start()),
            // "A receipt is printed" is not said by "Print a receipt?".
            () if slots.has("output") && !slots.slot("texts").iter().any(|token| token.is_quoted) => {
                self.lines_where(|_, line| line.role == Role::Output)
            }
            () => self.everywhere(slots.has("says") || slots.has("output") || slots.has("in_output")),
        };
        let parts = [("aspect", "part"), ("", "area")]
            .into_iter()
            .filter_map(|(aspect, part)| Some((slots.slot(aspect), slots.get(part)?)));
        let mut regions = parts.map(|(aspect, part)| self.region(aspect, &part[0])).collect::<Result<Vec<_>, _>>()?;
        // The word before "says" is a name for the program, unless it labels something.
        if let Some(name) = slots.get("name") {
            let is_free = slots.has("says") && !names::is_a_part(&name[0]);
            regions.push(
                layout::section(self.scene, &written(name))
                    .or_else(|| is_free.then(|| by_verb.clone()))
                    .ok_or(UNREAD)?,
            );
        }
        Ok(regions.into_iter().fold(by_verb, |region, other| intersection(other, &region)))
    }
}

pub(super) fn intersection(mut region: Region, other: &Region) -> Region {
    region.retain(|(line, _)| other.binary_search_by_key(line, |(at, _)| *at).is_ok());
    region
}
