//! Every place in a text that must be masked, however it is escaped or wrapped, and what stands for it.

use std::ops::Range;

use super::encoding::{Encoding, MIN_INSIDE_A_WORD};
use super::index::Match;
use super::known::{Inner, Origin, REDACTED};
use super::view::{self, View};
use super::{encoded, shapes};
use crate::base::secret::Secret;

/// A URL inside a URL inside JSON has three layers of escapes.
const MAX_LAYERS: usize = 3;

/// A place to mask.
pub struct Found {
    pub place: Range<usize>,
    /// The variable's or folder's name. A key that has none is `REDACTED`.
    pub name: Option<String>,
    pub encoding: Encoding,
    pub is_whole: bool,
    /// Whether it is the rest of what the line before began, which nothing more stands for.
    pub is_continued: bool,
    /// Each known secret that is whole in it, with its name.
    pub secrets: Vec<(Option<String>, Secret)>,
}

impl Found {
    /// A part or an encoding is told from the whole, so that a snapshot notices which a program shows.
    pub fn placeholder(&self) -> String {
        match (&self.name, self.encoding) {
            _ if self.is_continued => String::new(),
            (None, _) => REDACTED.to_owned(),
            (Some(name), Encoding::Plain) if self.is_whole => format!("${{{name}}}"),
            (Some(name), Encoding::Plain) => format!("part(${{{name}}})"),
            (Some(name), Encoding::Base64) => format!("base64(${{{name}}})"),
            (Some(name), Encoding::Hex) => format!("hex(${{{name}}})"),
        }
    }
}

/// Where two stand at one place, the later of these names it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Shape,
    Secret(Origin, usize),
    Folder(usize),
}

#[derive(Clone)]
struct Hit {
    place: Range<usize>,
    source: Source,
    encoding: Encoding,
    is_whole: bool,
    may_wrap: bool,
    /// A key that only its shape gives away, as it reads once decoded.
    decoded: Option<Secret>,
}

impl Hit {
    fn plain(place: Range<usize>, source: Source) -> Self {
        Self {
            place,
            source,
            encoding: Encoding::Plain,
            is_whole: source != Source::Shape,
            may_wrap: source == Source::Shape,
            decoded: None,
        }
    }

    fn leave(self, view: &View) -> Self {
        Self { place: view.source(&self.place), ..self }
    }

    fn rank(&self) -> impl Ord + use<> {
        (self.is_whole, self.decoded.is_none(), self.place.len(), self.source)
    }
}

impl Inner {
    /// In order, and apart. Traffic is not laid out for reading, and a program acts on it, so there
    /// nothing is unwrapped, and a token that was learnt counts only when it is whole.
    pub(super) fn search(&self, text: &[u8], is_traffic: bool) -> Vec<Found> {
        let mut hits = self.hits(text, is_traffic, MAX_LAYERS);
        hits.extend(self.folder_hits(text));
        if !is_traffic {
            hits.extend(self.secrets.index.find_tail(text).map(|tail| self.hit(tail)));
            hits.extend(self.wrapped_hits(text));
        }
        hits.retain(|hit| match hit.source {
            Source::Secret(origin, _) => {
                (hit.is_whole || !is_traffic || origin != Origin::Learnt) && !self.is_in_placeholder(text, &hit.place)
            }
            Source::Folder(_) => is_whole_path(text, &hit.place),
            Source::Shape => true,
        });
        hits.sort_by_key(|hit| hit.place.start);

        let mut groups: Vec<(Range<usize>, Vec<Hit>)> = Vec::new();
        for hit in hits {
            let floor = groups.last().map_or(0, |(place, _)| place.end);
            let mut place = whole_characters(text, &hit.place);
            if hit.encoding == Encoding::Base64 && place.end > floor {
                place = whole_base64(text, place, floor);
            }
            match groups.last_mut().filter(|_| place.start < floor) {
                Some((group, hits)) => {
                    group.end = group.end.max(place.end);
                    hits.push(hit);
                }
                None => groups.push((place, vec![hit])),
            }
        }
        groups.into_iter().flat_map(|(place, hits)| self.describe(text, place, &hits)).collect()
    }

    fn describe(&self, text: &[u8], place: Range<usize>, hits: &[Hit]) -> Vec<Found> {
        let Some(best) = hits.iter().max_by_key(|hit| hit.rank()) else { return Vec::new() };
        let name = |source: Source| match source {
            Source::Shape | Source::Secret(Origin::Learnt, _) => None,
            Source::Secret(_, index) => Some(self.secrets.known[index].name.clone()),
            Source::Folder(index) => Some(self.folders[index].0.clone()),
        };
        let mut sources: Vec<Source> = hits.iter().filter(|hit| hit.is_whole).map(|hit| hit.source).collect();
        sources.sort_by(|a, b| b.cmp(a));
        sources.dedup();
        let secret = |source: &Source| match *source {
            Source::Secret(_, index) => Some((name(*source), self.secrets.known[index].secret.clone())),
            _ => None,
        };
        let mut secrets: Vec<_> = sources.iter().filter_map(secret).collect();
        if secrets.is_empty() {
            secrets.extend(hits.iter().filter_map(|hit| Some((None, hit.decoded.clone()?))));
        }
        let lines = if hits.iter().any(|hit| hit.may_wrap) { view::lines_of(text, &place) } else { vec![place] };
        let found = |(line, place)| Found {
            place,
            name: name(best.source),
            encoding: best.encoding,
            is_whole: best.is_whole,
            is_continued: line > 0,
            secrets: std::mem::take(&mut secrets),
        };
        lines.into_iter().enumerate().map(found).collect()
    }

    fn hit(&self, Match { place, owner, encoding, is_whole }: Match) -> Hit {
        Hit {
            place,
            source: Source::Secret(self.secrets.known[owner].origin, owner),
            encoding,
            is_whole,
            may_wrap: false,
            decoded: None,
        }
    }

    fn secret_hits(&self, text: &[u8], is_traffic: bool) -> Vec<Hit> {
        self.secrets.index.find(text, is_traffic).into_iter().map(|found| self.hit(found)).collect()
    }

    fn hits(&self, text: &[u8], is_traffic: bool, layers: usize) -> Vec<Hit> {
        let mut hits = self.secret_hits(text, is_traffic);
        hits.extend(shapes::url_passwords(text).map(|place| Hit::plain(place, Source::Shape)));
        match (layers > 0).then(|| View::unescaped(text)).flatten() {
            Some(view) => {
                hits.extend(self.hits(&view.bytes, is_traffic, layers - 1).into_iter().map(|hit| hit.leave(&view)))
            }
            None => {
                hits.extend(shapes::find(text).into_iter().map(|place| Hit::plain(place, Source::Shape)));
                let keys = encoded::find_in_base64(text, keys_in_decoded).into_iter();
                hits.extend(keys.map(|(place, key)| Hit {
                    encoding: Encoding::Base64,
                    decoded: Some(Secret::new(key)),
                    ..Hit::plain(place, Source::Shape)
                }));
            }
        }
        hits
    }

    fn folder_hits(&self, text: &[u8]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (index, (_, path)) in self.folders.iter().enumerate() {
            let places = memchr::memmem::find_iter(text, path).map(|at| at..at + path.len());
            hits.extend(places.map(|place| Hit::plain(place, Source::Folder(index))));
        }
        hits
    }

    /// What a program broke across lines itself.
    fn wrapped_hits(&self, text: &[u8]) -> Vec<Hit> {
        let has_values = !self.secrets.index.is_empty() || !self.folders.is_empty();
        let Some(view) = has_values.then(|| View::unwrapped(text)).flatten() else { return Vec::new() };
        let mut hits = self.escaped_hits(&view.bytes, MAX_LAYERS);
        hits.retain(|hit| hit.place.len() >= MIN_INSIDE_A_WORD);
        hits.extend(self.folder_hits(&view.bytes));
        let hits = hits.into_iter().map(|hit| Hit { may_wrap: true, ..hit.leave(&view) });
        hits.filter(|hit| text[hit.place.clone()].contains(&b'\n')).collect()
    }

    fn escaped_hits(&self, text: &[u8], layers: usize) -> Vec<Hit> {
        let mut hits = self.secret_hits(text, false);
        if let Some(view) = (layers > 0).then(|| View::unescaped(text)).flatten() {
            hits.extend(self.escaped_hits(&view.bytes, layers - 1).into_iter().map(|hit| hit.leave(&view)));
        }
        hits
    }

    /// Masking twice must change nothing more, even if the password is `PASSWORD`.
    fn is_in_placeholder(&self, text: &[u8], place: &Range<usize>) -> bool {
        const MAX_NAME: usize = 100;
        let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        let start = place.start - text[..place.start].iter().rev().take(MAX_NAME).take_while(in_name).count();
        let end = place.end + text[place.end..].iter().take(MAX_NAME).take_while(in_name).count();
        let is_name = |name: &String| name.as_bytes() == &text[start..end];
        let is_known = || {
            self.secrets
                .known
                .iter()
                .map(|known| &known.name)
                .chain(self.folders.iter().map(|(name, _)| name))
                .any(is_name)
        };
        let is_label = matches!(&text[start..end], b"part" | b"base64" | b"hex") && text[end..].starts_with(b"(${");
        is_label || (text[..start].ends_with(b"${") && text[end..].starts_with(b"}") && is_known())
    }
}

/// What was put in base64 may be JSON, as a cloud's key file is.
fn keys_in_decoded(text: &[u8]) -> Vec<Range<usize>> {
    let keys = |text: &[u8]| shapes::find(text).into_iter().chain(shapes::url_passwords(text)).collect::<Vec<_>>();
    View::unescaped(text)
        .map_or_else(|| keys(text), |view| keys(&view.bytes).iter().map(|key| view.source(key)).collect())
}

/// `/work` is in `-I/work/x` and `file:///work`, but not in `/workspace`, `/work.bak` or `/usr/work`.
fn is_whole_path(text: &[u8], place: &Range<usize>) -> bool {
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let starts = match &text[..place.start] {
        [b'-', b'A'..=b'Z' | b'a'..=b'z']
        | [.., b' ' | b'\n' | b'"' | b'\'' | b'=', b'-', b'A'..=b'Z' | b'a'..=b'z'] => true,
        // A line of a diff, or the end of a sentence.
        [b'-'] | [.., b' ' | b'\n', b'-'] | [.., b'.', b'.', b'.'] => true,
        [.., last] => !(in_name(last) || *last == b'.') || view::follows_escape(text, place.start),
        [] => true,
    };
    let ends = match &text[place.end..] {
        [b'.', next, ..] | [next, ..] => !in_name(next),
        [] => true,
    };
    starts && ends
}

/// A part of a secret may start or end inside a character.
fn whole_characters(text: &[u8], place: &Range<usize>) -> Range<usize> {
    let is_inside = |at: usize| text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let starts_at = |at: usize| {
        text[at..text.len().min(at + 4)].utf8_chunks().next().is_some_and(|chunk| !chunk.valid().is_empty())
    };
    let character = |at: usize| {
        (at.saturating_sub(3)..=at).rev().find(|&start| !is_inside(start)).filter(|&start| starts_at(start))
    };
    let start = character(place.start).unwrap_or(place.start);
    let end = character(place.end - 1).map_or(0, |last| last + (text[last].leading_ones() as usize).max(1));
    start..end.max(place.end)
}

/// The digits beside a secret's own hold some of its bits, and differ from one secret to the next.
fn whole_base64(text: &[u8], Range { mut start, mut end }: Range<usize>, floor: usize) -> Range<usize> {
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || b"+/-_".contains(&byte);
    while start > floor && is_digit(text[start - 1]) && !view::follows_escape(text, start) {
        start -= 1;
    }
    while let Some(&byte) = text.get(end) {
        let (byte, length) = view::escape_at(text, end).map_or((byte, 1), |(meant, length)| (meant[0], length));
        if !is_digit(byte) && byte != b'=' {
            break;
        }
        end += length;
    }
    start..end
}
