//! `newb.toml`. Every mistake in it is reported at once, with its line.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use toml::{Spanned, Value};

use crate::base::error::{Error, Result};
use crate::base::text;

pub(super) const NAME: &str = "newb.toml";
const MAX_BYTES: u64 = 1 << 20;
const KEYS: [&str; 12] = [
    "cassette_dir",
    "docker_image",
    "exclude",
    "grace",
    "max_requests",
    "model",
    "model_timeout",
    "record_mode",
    "runtime",
    "timeout",
    "trace",
    "trace_dir",
];

#[derive(Default)]
pub(super) struct File {
    pub cassette_dir: Option<String>,
    pub docker_image: Option<String>,
    pub exclude: Vec<String>,
    pub grace: Option<Duration>,
    pub max_requests: Option<usize>,
    pub model: Option<String>,
    pub model_timeout: Option<Duration>,
    pub record_mode: Option<String>,
    pub runtime: Option<String>,
    pub timeout: Option<Duration>,
    pub trace: Option<String>,
    pub trace_dir: Option<String>,
}

impl File {
    pub(super) fn read(root: &Path) -> Result<Self> {
        let path = root.join(NAME);
        let source = match text::read(&path, MAX_BYTES) {
            Ok(source) => source,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Err(cause) => return Err(Error::fatal(format!("Cannot read {}: {cause}.", path.display()))),
        };
        let at = |offset: usize, fault: &str| format!("{}:{}: {fault}", path.display(), text::line_at(&source, offset));
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&source)
            .map_err(|cause| Error::fatal(at(cause.span().map_or(0, |span| span.start), cause.message())))?;
        let mut entries: Vec<_> = table.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);

        let mut file = Self::default();
        let faults: Vec<String> = (entries.iter())
            .filter_map(|(key, value)| Some(at(key.span().start, &file.set(key.get_ref(), value).err()?)))
            .collect();
        if faults.is_empty() { Ok(file) } else { Err(Error::fatal(faults.join("\n"))) }
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let wrong = |fault: &str| format!("`{key}` {fault}.");
        let string = |value: &Value| value.as_str().map(str::to_owned).ok_or_else(|| wrong("must be text in quotes"));
        let seconds = || {
            let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
            super::seconds(number.unwrap_or(f64::NAN)).map_err(|fault| wrong(&fault))
        };
        match key {
            "cassette_dir" => self.cassette_dir = Some(string(value)?),
            "docker_image" => self.docker_image = Some(string(value)?),
            "model" => self.model = Some(string(value)?),
            "record_mode" => self.record_mode = Some(string(value)?),
            "runtime" => self.runtime = Some(string(value)?),
            "trace" => self.trace = Some(string(value)?),
            "trace_dir" => self.trace_dir = Some(string(value)?),
            "grace" => self.grace = Some(seconds()?),
            "model_timeout" => self.model_timeout = Some(seconds()?),
            "timeout" => self.timeout = Some(seconds()?),
            "exclude" => {
                let paths = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                self.exclude = paths.iter().map(string).collect::<Result<_, _>>()?;
            }
            "max_requests" => {
                let count = value.as_integer().filter(|count| (1..=1024).contains(count));
                self.max_requests = Some(count.ok_or_else(|| wrong("must be a whole number from 1 to 1024"))? as usize);
            }
            _ => {
                return Err(match text::nearest(key, KEYS) {
                    Some(meant) => format!("unknown key `{key}`. Did you mean `{meant}`?"),
                    None => format!("unknown key `{key}`. The keys are: {}.", KEYS.join(", ")),
                });
            }
        }
        Ok(())
    }
}
