//! Secrets that are only just begun on a screen: half typed, or half written. The masker finds all
//! but the shortest parts; a trace shows the moments in between, and must hide these too.

use std::collections::HashSet;

use newb_core::base::secret::Secret;
use newb_core::cassette::Masker;
use newb_core::terminal::Screen;

/// The start of a secret is hidden from this length on, where it ends at the cursor.
const TELLING_START: usize = 3;

pub(super) struct PartialSecretMask {
    masker: Masker,
    secrets: Vec<(String, Secret)>,
}

impl PartialSecretMask {
    pub(super) fn new(masker: &Masker) -> Self {
        Self { masker: masker.fork(), secrets: masker.secrets() }
    }

    /// A key that one screen has whole may be on another in part.
    pub(super) fn learn_keys_on(&self, screen: &Screen) {
        self.masker.learn_keys_in(screen);
    }

    /// Masks what the masker finds, and then a secret's start at the cursor.
    pub(super) fn apply(&self, screen: &Screen) -> Screen {
        let (screen, starts) = (screen.masked(&self.masker), Masker::default());
        for (name, start) in self.starts_at_cursor(&screen).filter(|(_, start)| start.len() >= TELLING_START) {
            starts.hide(name, Secret::new(start));
        }
        if starts.secrets().is_empty() { screen } else { screen.masked(&starts) }
    }

    /// Whether masked text has the name of a secret in it.
    pub(super) fn is_named_in(&self, text: &str) -> bool {
        self.secrets.iter().any(|(name, _)| text.contains(&format!("${{{name}}}")))
    }

    /// Masks a history's screens, less those on which a secret may be on its way: its start stands at
    /// the cursor, or where another screen has all of it. The last screen always stays.
    pub(super) fn apply_to_history(&self, mut screens: Vec<(usize, Screen)>) -> Vec<(usize, Screen)> {
        let mut openings = HashSet::new();
        for (_, screen) in &screens {
            for (place, _) in self.masker.find(screen) {
                let line_start = screen[..place.start].rfind('\n').map_or(0, |at| at + 1);
                openings.insert((screen[line_start..place.start].to_owned(), screen[place].to_owned()));
            }
        }
        let is_unfinished = |line: &str| {
            openings.iter().any(|(lead, secret)| {
                let Some(rest) = line.strip_prefix(lead.as_str()) else { return false };
                let same = rest.bytes().zip(secret.bytes()).take_while(|(a, b)| a == b).count();
                (1..secret.len()).contains(&same) && !rest.as_bytes().get(same).is_some_and(u8::is_ascii_alphanumeric)
            })
        };
        let last = screens.pop();
        screens.retain(|(_, screen)| {
            // Any letter starts some variable's value, so one counts only for the test's own secrets.
            let is_begun = |(name, start): (&str, &str)| start.len() >= TELLING_START || self.masker.is_typeable(name);
            let may_be_begun = self.starts_at_cursor(screen).any(is_begun);
            !(may_be_begun && self.starts_at_cursor(&screen.masked(&self.masker)).any(is_begun)
                || screen.lines().any(is_unfinished))
        });
        screens.into_iter().chain(last).map(|(index, screen)| (index, self.apply(&screen))).collect()
    }

    /// For each secret whose start ends at the cursor: its name, and that start.
    fn starts_at_cursor(&self, screen: &Screen) -> impl Iterator<Item = (&str, &str)> {
        let ((row, column), rows) = (screen.cursor(), screen.rows());
        let first = row - rows[..row].iter().rev().take_while(|row| row.wrapped).count();
        // After a character in the last column, the cursor stays on it.
        let end = if column + 1 == screen.size().0 { column + 1 } else { column };
        let before: String = rows[first..row].iter().map(|row| row.text()).chain([rows[row].slice(0..end)]).collect();
        let is_at_text = end <= rows[row].width() || end > column;
        self.secrets.iter().filter(move |_| is_at_text).filter_map(move |(name, secret)| {
            let starts = secret.expose().char_indices().skip(1).map(|(at, _)| &secret.expose()[..at]);
            let longest = starts.filter(|start| before.ends_with(start)).last()?;
            Some((name.as_str(), longest))
        })
    }
}
