//! A test's secrets. Whatever leaves the process goes through a `Masker`, which writes each one as
//! `${NAME}`, or `REDACTED` if it has no name; `expand` is the way back, for what is typed or looked for.

mod encoded;
mod encoding;
pub mod guess;
mod index;
mod known;
mod masked;
mod search;
mod shapes;
#[cfg(test)]
mod tests;
mod view;

use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use encoding::{Encoding, MIN_INSIDE_A_WORD};
use index::Parts;
pub use known::REDACTED;
use known::{Inner, Known, Origin};
pub use masked::{Maskable, Masked};
use parking_lot::RwLock;
pub use search::Found;
use serde_json::Value;
pub use shapes::jwt_signature;
pub use view::{escape_at, follows_escape, hex};

use crate::base::paths::{self, Canonical};
use crate::base::secret::Secret;

/// Programs that sign each request make a new credential every time. Past this many, one is
/// recognised only whole, which takes far less memory.
const MAX_LEARNT_WITH_PARTS: usize = 256;

/// Clones share one list, so a secret learnt in one flow is masked in all of the test's.
/// Keys of well-known shapes are masked even while the list is empty.
#[derive(Clone, Default)]
pub struct Masker(Arc<RwLock<Inner>>);

impl Masker {
    /// One that knows the credentials in this process's environment.
    pub fn inherited() -> Self {
        let masker = Self::default();
        masker.add_variables(std::env::vars_os());
        masker
    }

    /// A secret that `${name}` stands for.
    pub fn add(&self, name: &str, secret: Secret) {
        self.insert(name, secret, Origin::Test);
    }

    /// A secret that is only ever masked.
    pub fn hide(&self, name: &str, secret: Secret) {
        self.insert(name, secret, Origin::Own);
    }

    /// Masks the values of those variables that hold a credential, to judge by name and looks.
    pub fn add_variables(&self, variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>) {
        let mut found = Vec::new();
        for (name, value) in variables {
            let (name, value) = (name.as_ref().to_string_lossy(), value.as_ref().to_string_lossy());
            let credentials = guess::credentials_of(&name, &value);
            found.extend(credentials.into_iter().map(|secret| (name.to_string(), Secret::new(secret))));
        }
        // The order of an environment is chance, and must not decide which of two names is used.
        found.sort_by(|(a, _), (b, _)| a.cmp(b));
        found.into_iter().for_each(|(name, secret)| self.insert(&name, secret, Origin::Variable));
    }

    /// Masks text that was typed at a password prompt, as `${PASSWORD_1}` and so on.
    pub(crate) fn add_password(&self, password: &str) {
        if !self.is_secret(password) {
            let is_password = |known: &&Known| known.origin == Origin::Test && known.name.starts_with("PASSWORD_");
            let count = self.0.read().named().filter(is_password).count();
            self.add(&format!("PASSWORD_{}", count + 1), Secret::new(password));
        }
    }

    /// Masks a credential that has no name, wherever else it turns up.
    pub fn learn(&self, value: &str) {
        self.insert(REDACTED, Secret::new(value), Origin::Learnt);
    }

    /// Learns the keys of well-known shapes in `text`, so that a part of one is recognised on its own.
    pub fn learn_keys_in(&self, text: &str) {
        let keys = shapes::find(text.as_bytes()).into_iter().map(|place| &text[place]);
        keys.filter(|key| key.len() >= guess::MIN_GUESSED).for_each(|key| self.learn(key));
    }

    /// A masker for a `text` that comes after `above`. It also knows a key that is in `text` only
    /// in part, or that only `above` shows to be a key.
    pub(crate) fn after(&self, above: &str, text: &str) -> Self {
        let (masker, both) = (self.fork(), format!("{above}{text}"));
        let own = shapes::find(text.as_bytes());
        for place in shapes::find(both.as_bytes()).into_iter().filter(|place| place.end > above.len()) {
            if !own.iter().any(|own| own.start + above.len() == place.start) {
                masker.learn(&both[place]);
            }
        }
        masker
    }

    /// A folder that `${name}` stands for, as given and with its links resolved. It is no secret: it
    /// is masked only as a whole path, or the start of one.
    pub fn add_folder(&self, name: &str, folder: &Path) {
        let forms = folder.canonical().into_iter().chain([folder.components().collect()]);
        for form in forms.filter(|form| form.is_absolute() && form.parent().is_some()) {
            let folders = &mut self.0.write().folders;
            for spelling in [paths::slashed(&form), form.to_string_lossy().into_owned()] {
                let entry = (name.to_owned(), spelling);
                if folders.last() != Some(&entry) {
                    folders.push(entry);
                }
            }
        }
    }

    /// Whether `text` is one of the test's secrets, or one of our keys.
    pub fn is_secret(&self, text: &str) -> bool {
        self.0.read().named().any(|known| known.origin >= Origin::Own && known.secret.expose() == text)
    }

    /// Whether `${name}` stands for one of the test's own secrets.
    pub fn is_typeable(&self, name: &str) -> bool {
        self.0.read().named().any(|known| known.origin == Origin::Test && known.name == name)
    }

    /// A masker that starts with these secrets, and goes its own way.
    pub fn fork(&self) -> Self {
        Self(Arc::new(RwLock::new(self.0.read().clone())))
    }

    fn insert(&self, name: &str, secret: Secret, origin: Origin) {
        let (mut inner, value) = (self.0.write(), secret.expose());
        let is_known = match origin {
            Origin::Learnt => inner.secrets.learnt.contains(value),
            _ => inner
                .named()
                .rfind(|known| known.name == name)
                .is_some_and(|last| last.origin == origin && last.secret == secret),
        };
        if is_known || value.trim().is_empty() {
            return;
        }
        let secrets = Arc::make_mut(&mut inner.secrets);
        let owner = secrets.known.len();
        let parts = match origin {
            Origin::Learnt if secrets.learnt.len() >= MAX_LEARNT_WITH_PARTS => Parts::None,
            Origin::Test => Parts::Any,
            _ => Parts::Random,
        };
        secrets.index.add(owner, value, parts);
        for line in value.lines().map(str::trim).filter(|line| *line != value && line.len() >= MIN_INSIDE_A_WORD) {
            if origin >= Origin::Own || guess::looks_random(line.as_bytes()) {
                secrets.index.add_line(owner, line);
            }
        }
        if origin == Origin::Learnt {
            secrets.learnt.insert(value.to_owned());
        } else {
            secrets.named.push(owner);
        }
        secrets.known.push(Known { name: name.to_owned(), secret, origin });
    }

    /// Every secret that has a name, with that name.
    pub fn secrets(&self) -> Vec<(String, Secret)> {
        self.0.read().named().map(|known| (known.name.clone(), known.secret.clone())).collect()
    }

    /// Every place that `mask` would change, in order and apart.
    pub fn search(&self, text: &str) -> Vec<Found> {
        self.0.read().search(text.as_bytes(), false)
    }

    /// For each row of a screen, the places to mask and what stands for each. A row comes with
    /// whether the terminal wrapped it.
    pub(crate) fn search_rows<'a>(
        &self,
        rows: impl Iterator<Item = (&'a str, bool)>,
    ) -> Vec<Vec<(Range<usize>, String)>> {
        let (mut text, mut places) = (String::new(), Vec::new());
        for (row, is_wrapped) in rows {
            places.push(text.len()..text.len() + row.len());
            // The space keeps the lines of one secret apart, so that each row says what it holds.
            text.extend([row, if is_wrapped { "" } else { " \n" }]);
        }
        let mut edits = vec![Vec::new(); places.len()];
        for found in self.search(&text) {
            let (mut placeholder, first) =
                (found.placeholder(), places.partition_point(|row| row.end <= found.place.start));
            for (row, edits) in
                places[first..].iter().zip(&mut edits[first..]).take_while(|(row, _)| row.start < found.place.end)
            {
                let place = found.place.start.max(row.start) - row.start..found.place.end.min(row.end) - row.start;
                edits.extend((!place.is_empty()).then(|| (place, std::mem::take(&mut placeholder))));
            }
        }
        edits
    }

    /// As `search`, for bytes that a program will read.
    pub fn search_traffic(&self, bytes: &[u8]) -> Vec<Found> {
        self.0.read().search(bytes, true)
    }

    /// As `search`, with only the place and the name.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, String)> {
        let named = |found: Found| (found.place, found.name.unwrap_or_else(|| REDACTED.to_owned()));
        self.search(text).into_iter().map(named).collect()
    }

    pub fn mask(&self, text: &str) -> String {
        replace(text, &self.search(text))
    }

    /// As `mask`, for text with our own instructions in it: a password such as `password` is left.
    pub fn mask_but_words(&self, text: &str) -> String {
        let mut found = self.search(text);
        found.retain(|found| !guess::is_word(text[found.place.clone()].as_bytes()));
        replace(text, &found)
    }

    /// Masks every string in `value`.
    pub fn mask_json(&self, value: &mut Value) {
        rewrite_strings(value, &|text| self.mask(text));
    }

    pub(crate) fn expand_json(&self, value: &mut Value) {
        rewrite_strings(value, &|text| self.expand(text));
    }

    /// Puts each of the test's values, secrets and folders in place of its `${NAME}`. Any other `${…}` is ordinary text.
    pub fn expand(&self, text: &str) -> String {
        self.expand_as(text, str::to_owned)
    }

    /// As `expand`, with each value put through `escape`.
    pub(crate) fn expand_as(&self, text: &str, escape: fn(&str) -> String) -> String {
        crate::base::text::fill(text, &|name| self.value(name).map(|value| escape(&value)))
    }

    /// A value that `${name}` stands for, and that is never masked.
    pub fn define(&self, name: &str, value: &str) {
        self.0.write().values.insert(name.to_owned(), value.into());
    }

    /// What `${name}` stands for: a value, a folder, or one of the test's own secrets.
    pub fn value(&self, name: &str) -> Option<String> {
        let inner = self.0.read();
        let folder = inner.folders.iter().rfind(|(own, _)| own == name).map(|(_, path)| path.as_str());
        let secret = inner.named().rfind(|known| known.origin == Origin::Test && known.name == name);
        let value = inner.values.get(name).map(|value| &**value);
        value.or(folder).or(secret.map(|known| known.secret.expose())).map(str::to_owned)
    }
}

fn replace(text: &str, found: &[Found]) -> String {
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for found in found {
        masked.extend([&text[done..found.place.start], &found.placeholder()]);
        done = found.place.end;
    }
    masked + &text[done..]
}

fn rewrite_strings(value: &mut Value, rewrite: &impl Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = rewrite(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite_strings(item, rewrite)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rewrite_strings(field, rewrite)),
        _ => {}
    }
}
