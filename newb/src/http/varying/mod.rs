//! What differs between two runs of a program that is right: its folders, git's version, and what
//! `http_ignore` names. Each is given one spelling before a request is matched or stored.

pub(super) mod echo;
mod git;
mod json;
mod replacements;

use std::path::PathBuf;
use std::sync::OnceLock;

use replacements::Replacements;

use super::mask::IGNORED;
use super::message::{self, Query, Reply};

/// One flow's rules.
pub(super) struct Varying {
    /// Names of parameters, fields and headers.
    pub names: Vec<String>,
    /// Starts of paths, with `*` for what varies.
    paths: Vec<String>,
    folders: Vec<(&'static str, PathBuf)>,
    /// Made at the first request, as most flows have none.
    placeholders: OnceLock<Placeholders>,
}

#[derive(Default)]
struct Placeholders {
    put_in: Replacements,
    take_out: Replacements,
}

impl Varying {
    /// Each of `folders` comes with the name that stands for it. Of two with one name, the last is
    /// the one that a reply gets.
    pub(super) fn new(ignore: &[String], folders: &[(&'static str, PathBuf)]) -> Self {
        let (paths, names) = ignore.iter().cloned().partition(|entry| entry.starts_with('/') && entry.contains('*'));
        Self { names, paths, folders: folders.to_vec(), placeholders: OnceLock::new() }
    }

    fn placeholders(&self) -> &Placeholders {
        self.placeholders.get_or_init(|| {
            let mut placeholders = Placeholders::default();
            // `/app` or `/root` is as likely to be a server's path.
            let deep = self.folders.iter().filter(|(_, folder)| folder.has_root() && folder.iter().count() > 2);
            for (name, folder) in deep.filter_map(|(name, folder)| Some((name, folder.to_str()?))) {
                let (folder, placeholder) = (folder.trim_end_matches('/'), format!("${{{name}}}"));
                placeholders.put_in.add(folder, &placeholder);
                placeholders.take_out.add(&placeholder, folder);
            }
            placeholders
        })
    }

    pub(super) fn ignores_header(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Doing it twice changes no more. Named fields are left for the mask, which reads them all.
    pub(super) fn normalise(&self, query: &Query) -> Query {
        let mut query = query.clone();
        self.placeholders().put_in.apply_to_query(&mut query);
        let (origin, path, _) = message::split_url(&query.url);
        query.url.replace_range(origin.len()..origin.len() + path.len(), &self.split_path(path).0);
        if let Some(body) = git::without_version(query.headers.content_type(), &query.body) {
            query.body = body.into();
        }
        query
    }

    /// The path with what is ignored taken out, and those parts.
    fn split_path(&self, path: &str) -> (String, Vec<String>) {
        let (mut segments, mut parts) = (path.split('/').map(str::to_owned).collect::<Vec<_>>(), Vec::new());
        for pattern in &self.paths {
            let wanted: Vec<&str> = pattern.trim_end_matches('/').split('/').collect();
            let found = wanted.iter().zip(&segments).map(|(wanted, segment)| wildcard_part(wanted, segment));
            let Some(found) = found.collect::<Option<Vec<_>>>().filter(|found| found.len() == wanted.len()) else {
                continue;
            };
            parts.extend(found.into_iter().filter(|part| !part.is_empty()).map(str::to_owned));
            segments.splice(..wanted.len(), wanted.iter().map(|wanted| wanted.replace('*', IGNORED)));
        }
        (segments.join("/"), parts)
    }

    pub(super) fn names_a_folder(&self, query: &Query) -> bool {
        let texts = [query.url.as_bytes(), &query.body];
        texts.iter().any(|text| self.placeholders().put_in.find(text).next().is_some())
    }

    pub(super) fn hide_folders(&self, reply: &mut Reply) {
        self.placeholders().put_in.apply_to_reply(reply);
    }

    pub(super) fn restore_folders(&self, reply: &mut Reply) {
        self.placeholders().take_out.apply_to_reply(reply);
    }
}

/// What `segment` has from the pattern's first `*` to its last, if it fits. A `*` needs some text.
fn wildcard_part<'a>(pattern: &str, segment: &'a str) -> Option<&'a str> {
    let pieces: Vec<&str> = pattern.split('*').collect();
    let [first, middle @ .., last] = &pieces[..] else { return (pattern == segment).then_some("") };
    let part = segment.strip_prefix(first)?.strip_suffix(last)?;
    let rest = middle.iter().try_fold(part, |rest, piece| Some(rest.split_once(piece)?.1))?;
    (!rest.is_empty()).then_some(part)
}
