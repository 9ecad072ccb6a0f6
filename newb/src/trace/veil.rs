//! Secrets that are only partly on a screen: half typed, half written, or cut by an edge.
//! The masker finds whole ones; a trace shows the moments in between, and must hide these too.

use std::collections::{HashMap, HashSet};

use crate::base::secret::Secret;
use crate::cassette::Masker;
use crate::terminal::Screen;

/// A stretch this long is hidden wherever it stands. Shorter ones turn up in ordinary text, where a
/// mask would give them away.
const TELLING_STRETCH: usize = 12;
/// The start of a secret is hidden from this length on, where it ends at the cursor.
const TELLING_START: usize = 3;

pub(super) struct Veil {
    masker: Masker,
    secrets: Vec<(String, Secret)>,
    /// Each with its secret's name.
    stretches: HashMap<String, String>,
}

impl Veil {
    pub(super) fn new(masker: &Masker) -> Self {
        let (secrets, mut all) = (masker.secrets(), HashMap::new());
        for (name, secret) in &secrets {
            all.extend(stretches(secret.expose()).map(|stretch| (stretch.to_owned(), name.clone())));
        }
        Self { masker: masker.clone(), secrets, stretches: all }
    }

    /// Masks whole secrets, and then what can be told to be part of one.
    pub(super) fn cover(&self, screen: &Screen) -> Screen {
        if self.secrets.is_empty() {
            return screen.clone();
        }
        let (screen, parts) = (screen.masked(&self.masker), Masker::default());
        let found = stretches(&screen).filter_map(|stretch| self.stretches.get_key_value(stretch));
        for (stretch, name) in found.collect::<HashSet<_>>() {
            parts.hide(name, Secret::new(stretch));
        }
        for (name, start) in self.starts_at_cursor(&screen).filter(|(_, start)| start.len() >= TELLING_START) {
            parts.hide(name, Secret::new(start));
        }
        if parts.secrets().is_empty() { screen } else { screen.masked(&parts) }
    }

    /// Whether masked text has the name of a secret in it.
    pub(super) fn is_named_in(&self, text: &str) -> bool {
        self.secrets.iter().any(|(name, _)| text.contains(&format!("${{{name}}}")))
    }

    /// Covers a film's screens, less those on which a secret may be on its way: its start stands at
    /// the cursor, or where another screen has all of it. The last screen always stays.
    pub(super) fn cover_film(&self, mut screens: Vec<(usize, Screen)>) -> Vec<(usize, Screen)> {
        if self.secrets.is_empty() {
            return screens;
        }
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
            self.starts_at_cursor(&screen.masked(&self.masker)).next().is_none() && !screen.lines().any(is_unfinished)
        });
        screens.into_iter().chain(last).map(|(index, screen)| (index, self.cover(&screen))).collect()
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

fn stretches(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.char_indices().map(|(at, c)| at + c.len_utf8()).skip(TELLING_STRETCH - 1);
    text.char_indices().zip(ends).map(|((start, _), end)| &text[start..end])
}
