//! What must not be written in a recorded test, and the variables that stand for it there.

use newb_core::base::error::{Error, Result};
use newb_core::base::secret::Secret;
use newb_core::cassette::Masker;
use newb_core::cassette::mask::guess;
use newb_core::settings::Settings;

/// A shorter value may be some variable's by chance.
const MIN_MATCHED_LENGTH: usize = 8;

pub(super) struct Secrets {
    masker: Masker,
    /// Those that the test must list.
    names: Vec<String>,
}

impl Secrets {
    pub(super) fn new(named: &[String], settings: &Settings) -> Result<Self> {
        let masker = Masker::inherited();
        settings.credentials.iter().for_each(|(name, key)| masker.add(name, key.clone()));
        for name in named {
            let value = std::env::var(name).ok().filter(|value| is_identifier(name) && !value.is_empty());
            let value =
                value.ok_or_else(|| Error::fatal("--secret takes the name of an environment variable that is set."))?;
            masker.add(name, Secret::new(value));
        }
        Ok(Self { masker, names: named.to_vec() })
    }

    /// Takes what was typed in answer to `question` for a secret.
    pub(super) fn learn(&mut self, value: &str, question: &str) {
        if self.masker.is_secret(value) {
            return;
        }
        let known = self.masker.secrets();
        let mut variables = std::env::vars_os().filter(|(_, held)| value.len() >= MIN_MATCHED_LENGTH && held == value);
        let holder = variables.find_map(|(name, _)| name.into_string().ok().filter(|name| is_identifier(name)));
        let usual = guess::credential_in(question).unwrap_or("PASSWORD");
        let mut names = std::iter::once(usual.to_owned()).chain((2..).map(|number| format!("{usual}_{number}")));
        let is_free = |name: &String| {
            std::env::var_os(name).is_none_or(|held| held == value) && known.iter().all(|(taken, _)| taken != name)
        };
        self.masker.add(&holder.or_else(|| names.find(is_free)).unwrap_or_default(), Secret::new(value));
    }

    /// `text` with each secret as `${NAME}`, which the test must then list.
    pub(super) fn hide(&mut self, text: &str) -> String {
        // The test must get back what was here, also if that is a key with no name, or an encoding of a secret.
        for (place, _) in self.masker.find(text) {
            self.learn(&text[place], "secret");
        }
        self.names.extend(self.masker.find(text).into_iter().map(|(_, name)| name));
        self.masker.mask(text)
    }

    pub(super) fn masker(&self) -> &Masker {
        &self.masker
    }

    pub(super) fn names(&self) -> Vec<String> {
        let mut names = self.names.clone();
        names.sort();
        names.dedup();
        names
    }

    /// A command as one line, in which the shell puts each secret back from its variable.
    pub(super) fn shell_line(&mut self, words: &[String]) -> String {
        if let [line] = words {
            return self.hide(line);
        }
        let mut quoted = Vec::new();
        for word in words {
            let masked = self.hide(word);
            let names = self.masker.find(word).into_iter().map(|(_, name)| format!("${{{name}}}"));
            let names = names.collect::<std::collections::BTreeSet<_>>();
            quoted.push(names.iter().fold(quote(&masked), |word, name| word.replace(name, &format!("'\"{name}\"'"))));
        }
        quoted.join(" ")
    }
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// One word for a shell.
pub(super) fn quote(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./:=,+@%".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
