//! `newb.toml`. Every mistake in it is reported at once, with its line.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use toml::de::{DeTable, DeValue};

use super::values::{RECORD_MODES, RecordMode, TRACES, Traces, one_of, seconds};
use crate::base::error::{Error, Result};
use crate::base::text;

pub(super) const NAME: &str = "newb.toml";
const MAX_BYTES: u64 = 1 << 20;
/// A file with more has unknown ones, so the rest would only lengthen the error.
const MAX_KEYS_READ: usize = 100;
const KEYS: [&str; 13] = [
    "cassette_dir",
    "docker_image",
    "exclude",
    "grace",
    "isolate",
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
    pub isolate: Option<bool>,
    pub max_requests: Option<usize>,
    pub model: Option<String>,
    pub model_timeout: Option<Duration>,
    pub record_mode: Option<RecordMode>,
    pub runtime: Option<String>,
    pub timeout: Option<Duration>,
    pub trace: Option<Traces>,
    pub trace_dir: Option<String>,
    /// The file and line of each key.
    pub places: BTreeMap<String, String>,
}

impl File {
    pub(super) fn read(root: &Path) -> Result<Self> {
        let path = root.join(NAME);
        let shown = text::shown(&path);
        let source = match text::read(&path, MAX_BYTES) {
            Ok(source) => source,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Err(cause) => return Err(Error::fatal(format!("Cannot read {shown}: {cause}."))),
        };
        let place = |offset: usize| format!("{shown}:{}", text::line_at(&source, offset));
        let table = DeTable::parse(&source).map_err(|cause| {
            let offset = cause.span().map_or(0, |span| span.start);
            let written = source.lines().nth(text::line_at(&source, offset) - 1).unwrap_or_default();
            Error::fatal(format!(
                "{}: this is not valid TOML: {}.\n    {}\n  Write each setting as `key = 10` or `key = \"text\"`, with plain spaces and quotes.",
                place(offset),
                cause.message(),
                text::shorten(written.trim(), 100)
            ))
        })?;
        let (mut file, mut faults) = (Self::default(), BTreeMap::new());
        for (key, value) in table.get_ref().iter().take(MAX_KEYS_READ) {
            let (offset, key) = (key.span().start, key.get_ref());
            file.places.insert(key.to_string(), place(offset));
            if let Err(fault) = file.set(key, value.get_ref()) {
                faults.insert(offset, format!("{}: {fault}", place(offset)));
            }
        }
        if faults.is_empty() { Ok(file) } else { Err(Error::fatal(Vec::from_iter(faults.into_values()).join("\n"))) }
    }

    fn set(&mut self, key: &str, value: &DeValue<'_>) -> Result<(), String> {
        let wrong = |fault: &str| format!("`{key}` {fault}.");
        let string =
            |value: &DeValue<'_>| value.as_str().map(str::to_owned).ok_or_else(|| wrong("must be text in quotes"));
        let whole = value.as_integer().and_then(|whole| u32::from_str_radix(whole.as_str(), whole.radix()).ok());
        let seconds = || {
            let number = value.as_float().and_then(|number| number.as_str().parse().ok()).or(whole.map(f64::from));
            seconds(number.unwrap_or(f64::NAN)).map_err(|fault| wrong(&fault))
        };
        match key {
            "cassette_dir" => self.cassette_dir = Some(string(value)?),
            "docker_image" => self.docker_image = Some(string(value)?),
            "model" => self.model = Some(string(value)?),
            "record_mode" => self.record_mode = Some(one_of(key, &string(value)?, &RECORD_MODES)?),
            "runtime" => self.runtime = Some(string(value)?),
            "trace" => self.trace = Some(one_of(key, &string(value)?, &TRACES)?),
            "trace_dir" => self.trace_dir = Some(string(value)?),
            "grace" => self.grace = Some(seconds()?),
            "model_timeout" => self.model_timeout = Some(seconds()?),
            "timeout" => self.timeout = Some(seconds()?),
            "isolate" => self.isolate = Some(value.as_bool().ok_or_else(|| wrong("must be true or false"))?),
            "exclude" => match value.as_array() {
                Some(paths) => {
                    self.exclude = paths.iter().map(|path| string(path.get_ref())).collect::<Result<_, _>>()?
                }
                None => self.exclude = vec![string(value)?],
            },
            "max_requests" => {
                let count = whole.filter(|count| (1..=1024).contains(count));
                self.max_requests = Some(count.ok_or_else(|| wrong("must be a whole number from 1 to 1024"))? as usize);
            }
            _ if value.is_table() => {
                return Err(format!("`{key}` starts a table, but every setting goes at the top level."));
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
