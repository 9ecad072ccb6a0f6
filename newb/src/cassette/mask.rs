//! A test's secrets. Whatever leaves the process goes through `mask`, which writes each one as
//! `${NAME}`; `expand` is the way back, for what is typed or looked for.

use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use serde_json::Value;

use crate::base::secret::Secret;

/// A shorter secret is masked only as a whole word, or the password `a` would blot out everything.
const MIN_INSIDE_A_WORD: usize = 6;

#[derive(Clone)]
struct Known {
    name: String,
    secret: Secret,
    /// Our own credentials are masked, but no step can type them.
    typeable: bool,
}

/// Clones share one list, so a secret learnt in one flow is masked in all of the test's.
#[derive(Clone, Default)]
pub(crate) struct Masker(Arc<RwLock<Vec<Known>>>);

impl Masker {
    /// A secret that `${name}` stands for.
    pub(crate) fn add(&self, name: &str, secret: Secret) {
        self.insert(Known { name: name.to_owned(), secret, typeable: true });
    }

    /// A secret that is only ever masked.
    pub(crate) fn hide(&self, name: &str, secret: Secret) {
        self.insert(Known { name: name.to_owned(), secret, typeable: false });
    }

    /// Masks text that was typed at a password prompt, as `${PASSWORD_1}` and so on.
    pub(crate) fn add_password(&self, password: &str) {
        let known = self.secrets();
        if !known.iter().any(|(_, secret)| secret.expose() == password) {
            let count = known.iter().filter(|(name, _)| name.starts_with("PASSWORD_")).count();
            self.add(&format!("PASSWORD_{}", count + 1), Secret::new(password));
        }
    }

    pub(crate) fn is_secret(&self, text: &str) -> bool {
        self.secrets().iter().any(|(_, secret)| secret.expose() == text)
    }

    /// A masker that starts with these secrets, and goes its own way.
    pub(crate) fn fork(&self) -> Self {
        Self(Arc::new(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone())))
    }

    fn insert(&self, known: Known) {
        if !known.secret.expose().trim().is_empty() {
            self.0.write().unwrap_or_else(PoisonError::into_inner).push(known);
        }
    }

    /// Every secret with its name.
    pub(crate) fn secrets(&self) -> Vec<(String, Secret)> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        known.iter().map(|known| (known.name.clone(), known.secret.clone())).collect()
    }

    /// Where secrets stand in `text`, in order and apart, each with its name.
    pub(crate) fn find(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let mut found = Vec::new();
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        // The latest first: where a test names one of our own keys, its name is the one to use.
        for Known { name, secret, .. } in known.iter().rev() {
            // A screen, or JSON, shows a secret of several lines one line at a time.
            let whole = secret.expose();
            let lines = whole.lines().map(str::trim).filter(|line| *line != whole && line.len() >= MIN_INSIDE_A_WORD);
            for part in std::iter::once(whole).chain(lines) {
                let places = text.match_indices(part).map(|(start, _)| start..start + part.len());
                let places = places.filter(|place| part.len() >= MIN_INSIDE_A_WORD || is_whole_word(text, place));
                found.extend(places.map(|place| (place, name.clone())));
            }
        }
        found.sort_by_key(|(place, _)| (place.start, std::cmp::Reverse(place.end)));
        found.dedup_by(|(later, _), (earlier, _)| {
            let overlaps = later.start < earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(later.end);
            }
            overlaps
        });
        found
    }

    pub(crate) fn mask(&self, text: &str) -> String {
        let mut masked = text.to_owned();
        for (place, name) in self.find(text).into_iter().rev() {
            let already_a_name = text[..place.start].ends_with("${") && text[place.end..].starts_with('}');
            if !already_a_name {
                masked.replace_range(place, &format!("${{{name}}}"));
            }
        }
        masked
    }

    /// Masks every string in `value`.
    pub(crate) fn mask_json(&self, value: &mut Value) {
        rewrite_strings(value, &|text| self.mask(text));
    }

    pub(crate) fn expand_json(&self, value: &mut Value) {
        rewrite_strings(value, &|text| self.expand(text));
    }

    /// Puts each secret in place of its `${NAME}`. Any other `${…}` is ordinary text.
    pub(crate) fn expand(&self, text: &str) -> String {
        self.expand_as(text, str::to_owned)
    }

    /// As `expand`, with each secret put through `escape`.
    pub(crate) fn expand_as(&self, text: &str, escape: fn(&str) -> String) -> String {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let mut pieces = text.split("${");
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = piece.split_once('}').and_then(|(name, rest)| {
                Some((known.iter().rfind(|known| known.typeable && known.name == name)?, rest))
            });
            match named {
                Some((known, rest)) => expanded.extend([&escape(known.secret.expose()), rest]),
                None => expanded.extend(["${", piece]),
            }
        }
        expanded
    }
}

fn is_whole_word(text: &str, place: &Range<usize>) -> bool {
    let in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
    !in_word(text[..place.start].chars().next_back()) && !in_word(text[place.end..].chars().next())
}

fn rewrite_strings(value: &mut Value, rewrite: &impl Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = rewrite(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite_strings(item, rewrite)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rewrite_strings(field, rewrite)),
        _ => {}
    }
}
