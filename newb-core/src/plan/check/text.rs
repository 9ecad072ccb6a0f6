//! Checks that some text is there, or is not.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::outcome::{Outcome, holds_or, is_default};
use crate::plan::text::{self, Matching};
use crate::terminal::{Color, Console, Screen, Style};

const COLORS: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// Text to look for, and how. Plain text converts to one with no options.
///
/// ```
/// use newb::TextCheck;
///
/// newb::Flow::spawn(r"printf 'retry\nretry\n\033[31mfailed\n'")
///     .see(TextCheck::new("retry").whole_words().times(2))
///     .see(TextCheck::new("failed").after("retry").color("red"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct TextCheck {
    #[doc(hidden)]
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub whole_words: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub any_case: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub on_screen: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub times: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub color: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub background: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub bold: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub underline: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    #[doc(hidden)]
    pub inverse: Option<bool>,
}

impl<T: AsRef<str>> From<T> for TextCheck {
    fn from(text: T) -> Self {
        Self::new(text.as_ref())
    }
}

impl TextCheck {
    /// These very characters, though a number never matches inside a longer one.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Only as whole words, however they are spaced or wrapped.
    pub fn whole_words(self) -> Self {
        Self { whole_words: true, ..self }
    }

    /// In any letter case, and however it is spaced or wrapped.
    pub fn any_case(self) -> Self {
        Self { any_case: true, ..self }
    }

    /// On the screen as it is displayed: the echo of input counts, and what has scrolled off does not.
    pub fn on_screen(self) -> Self {
        Self { on_screen: true, ..self }
    }

    /// Exactly this often.
    pub fn times(self, times: usize) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Only after the first place that has this other text.
    pub fn after(self, text: impl Into<String>) -> Self {
        Self { after: Some(text.into()), ..self }
    }

    /// In this colour: a name such as `red` or `bright_red`, `default`, a palette number, or `#rrggbb`.
    pub fn color(self, color: impl Into<String>) -> Self {
        Self { color: Some(color.into()), ..self }
    }

    /// On this background, which is named as for [`color`](Self::color).
    pub fn background(self, color: impl Into<String>) -> Self {
        Self { background: Some(color.into()), ..self }
    }

    /// In bold, or not.
    pub fn bold(self, bold: bool) -> Self {
        Self { bold: Some(bold), ..self }
    }

    /// Underlined, or not.
    pub fn underline(self, underline: bool) -> Self {
        Self { underline: Some(underline), ..self }
    }

    /// In inverse video, or not.
    pub fn inverse(self, inverse: bool) -> Self {
        Self { inverse: Some(inverse), ..self }
    }
}

/// What a check's text is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    Text,
    Regex,
}

/// The colours that a name stands for. A plain name covers its bright form too.
pub fn named_color(name: &str) -> Result<Vec<Color>, String> {
    let name = name.trim().to_lowercase().replace([' ', '-'], "_");
    let basic = |name: &str| COLORS.iter().position(|known| *known == name).map(|index| index as u8);
    let hex = name.strip_prefix('#').filter(|hex| hex.len() == 6).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    let by_name = basic(&name).map(|index| vec![Color::Indexed(index), Color::Indexed(index + 8)]);
    by_name
        .or_else(|| Some(vec![Color::Indexed(basic(name.strip_prefix("bright_")?)? + 8)]))
        .or_else(|| Some(vec![Color::Indexed(name.parse().ok()?)]))
        .or_else(|| hex.map(u32::to_be_bytes).map(|[_, r, g, b]| vec![Color::Rgb(r, g, b)]))
        .or_else(|| (name == "default").then(|| vec![Color::Default]))
        .ok_or_else(|| {
            format!("`{name}` is not a colour. Use {}, one of those after `bright_`, `default`, a number up to 255, or `#rrggbb`.", COLORS.join(", "))
        })
}

/// A name for a colour other than the default.
pub fn color_name(color: Color) -> Option<String> {
    match color {
        Color::Default => None,
        Color::Indexed(index @ 0..16) => Some(COLORS[usize::from(index % 8)].to_owned()),
        Color::Indexed(index) => Some(index.to_string()),
        Color::Rgb(r, g, b) => Some(format!("#{r:02x}{g:02x}{b:02x}")),
    }
}

/// The style of each character in this part of a screen's text, spaces aside.
fn styles(screen: &Screen, place: &Range<usize>) -> Vec<Style> {
    let (mut styles, mut line) = (Vec::new(), screen[..place.start].matches('\n').count());
    let mut start = screen[..place.start].rfind('\n').map_or(0, |end| end + 1);
    let lines: Vec<_> = screen.rows().split_inclusive(|row| !row.wrapped).collect();
    while start < place.end && line < lines.len() {
        let mut at = start;
        let end = screen[start..].find('\n').map_or(screen.len(), |length| start + length);
        for cell in lines[line].iter().flat_map(|row| row.cells()) {
            styles.extend((place.contains(&at) && at < end && !cell.text.trim().is_empty()).then_some(cell.style));
            at += cell.text.len();
        }
        (line, start) = (line + 1, end + 1);
    }
    styles
}

impl TextCheck {
    #[doc(hidden)]
    pub fn has_style(&self) -> bool {
        self.color.is_some() || self.background.is_some() || self.bold.or(self.underline).or(self.inverse).is_some()
    }

    pub(super) fn needs_a_screen(&self) -> bool {
        self.has_style() || self.on_screen
    }

    pub(super) fn fault(&self, search: Search) -> Option<String> {
        let is_blank = |text: &String| {
            if self.whole_words || self.any_case { text::flatten(text).is_empty() } else { text.trim().is_empty() }
        };
        if is_blank(&self.text) || self.after.as_ref().is_some_and(is_blank) {
            return Some("The text is empty, so this step would check nothing.".to_owned());
        }
        match (search == Search::Regex).then(|| text::regex(&self.text)) {
            Some(Err(fault)) => Some(fault.to_string()),
            Some(Ok(regex)) if regex.is_match("") && regex.is_match("\u{1}") => {
                Some("This pattern matches every screen.".to_owned())
            }
            Some(Ok(_)) if self.whole_words || self.any_case => {
                Some(r"In a regular expression, write `\b` for whole words and `(?i)` for any case.".to_owned())
            }
            _ => [&self.color, &self.background].into_iter().flatten().find_map(|name| named_color(name).err()),
        }
    }

    fn fits(&self, style: Style) -> bool {
        let is = |name: &Option<String>, color: Color| {
            name.as_ref().is_none_or(|name| named_color(name).is_ok_and(|colors| colors.contains(&color)))
        };
        let flags = [(self.bold, style.bold), (self.underline, style.underline), (self.inverse, style.inverse)];
        is(&self.color, style.foreground)
            && is(&self.background, style.background)
            && flags.iter().all(|(wanted, found)| wanted.is_none_or(|wanted| wanted == *found))
    }

    /// Where it is in `shown`, whatever its style.
    #[doc(hidden)]
    pub fn places(&self, search: Search, shown: &str) -> Result<Vec<Range<usize>>, String> {
        let matching = Matching { whole_words: self.whole_words, any_case: self.any_case };
        let mut places = match search {
            Search::Text => text::places(shown, &self.text, matching),
            Search::Regex => {
                let regex = text::regex(&self.text).map_err(|fault| fault.to_string())?;
                regex.find_iter(shown).map(|found| found.range()).collect()
            }
        };
        if let Some(after) = &self.after {
            let start = text::places(shown, after, matching).first().map(|place| place.end);
            let start = start.ok_or_else(|| format!("\"{after}\" is not there, so nothing comes after it."))?;
            places.retain(|place| place.start >= start);
        }
        Ok(places)
    }

    fn view(&self, console: &mut Console) -> Screen {
        if self.on_screen { console.screen() } else { console.view() }
    }

    fn is_in_style(&self, view: &Screen, place: &Range<usize>) -> bool {
        !self.has_style() || styles(view, place).into_iter().all(|style| self.fits(style))
    }

    fn counted(&self, found: usize, otherwise: impl FnOnce() -> String) -> Outcome {
        match self.times {
            Some(times) => holds_or(found == times, || {
                format!("\"{}\" is there {found} time{}, not {times}.", self.text, if found == 1 { "" } else { "s" })
            }),
            None => holds_or(found > 0, otherwise),
        }
    }

    /// Where it is in this view, as `see` counts it.
    #[doc(hidden)]
    pub fn seen_places(&self, search: Search, view: &Screen) -> Result<Vec<Range<usize>>, String> {
        let mut places = self.places(search, view)?;
        places.retain(|place| (self.on_screen || !view.is_echo(place.clone())) && self.is_in_style(view, place));
        Ok(places)
    }

    /// False if it is nowhere. That is quicker to learn than why `is_seen` fails.
    pub(crate) fn may_be_seen(&self, search: Search, console: &mut Console) -> bool {
        self.places(search, &self.view(console)).is_ok_and(|places| !places.is_empty())
    }

    pub(super) fn is_seen(&self, search: Search, console: &mut Console) -> Outcome {
        let view = self.view(console);
        let found = self.seen_places(search, &view)?.len();
        if found == 0 || self.times.is_some() {
            view.require_whole().map_err(|error| error.to_string())?;
        }
        self.counted(found, || self.why_unseen(search, &view))
    }

    fn why_unseen(&self, search: Search, view: &Screen) -> String {
        let text = &self.text;
        let anywhere = Self { after: None, ..self.clone() }.places(search, view).unwrap_or_default();
        match (self.places(search, view).unwrap_or_default().first(), search) {
            (Some(place), _) if self.is_in_style(view, place) => {
                format!("\"{text}\" is on the screen only as the echo of what the test typed.")
            }
            (Some(_), _) => format!("\"{text}\" is on the screen, but not in that style."),
            _ if !anywhere.is_empty() => format!("\"{text}\" is on the screen, but not after that text."),
            (_, Search::Regex) => format!("Nothing on the screen matches /{text}/."),
            _ if view.to_lowercase().contains(&text.to_lowercase()) => {
                format!("\"{text}\" is not on the screen, except in another case or as part of something else.")
            }
            _ => format!("\"{text}\" is not on the screen."),
        }
    }

    /// The echo of input counts, or a password that is shown as it is typed would pass.
    pub(super) fn is_not_seen(&self, console: &mut Console) -> Outcome {
        let view = self.view(console);
        let is_there = self.places(Search::Text, &view)?.iter().any(|place| self.is_in_style(&view, place));
        holds_or(!is_there, || format!("\"{}\" is on the screen.", self.text))?;
        view.require_whole().map_err(|error| error.to_string())
    }

    fn times_printed(&self, console: &mut Console) -> Result<usize, String> {
        Ok(self.places(Search::Text, &console.printed().map_err(|error| error.to_string())?)?.len())
    }

    pub(super) fn was_printed(&self, console: &mut Console) -> Outcome {
        self.counted(self.times_printed(console)?, || format!("The program has not printed \"{}\".", self.text))
    }

    pub(super) fn was_never_printed(&self, console: &mut Console) -> Outcome {
        holds_or(self.times_printed(console)? == 0, || format!("The program has printed \"{}\".", self.text))
    }
}
