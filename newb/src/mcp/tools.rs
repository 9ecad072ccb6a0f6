//! The tools: their definitions, their arguments, and the one session that they share.

use newb_core::base::error::{Error, Result};
use newb_core::base::text::floor_boundary;
use newb_core::cassette::Masker;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::call::Call;
use super::draft::Draft;
use super::session::LiveTest;
use super::{question, subcommand};
use crate::suite::yaml;

/// More would crowd out the rest of what an agent has to read.
const MAX_REPLY_BYTES: usize = 40_000;

/// The verbs of `step` come from the parser's own tables.
pub(super) fn definitions() -> Vec<Value> {
    let mut tools: Vec<Value> = serde_json::from_str(include_str!("tools.json")).expect("tools.json is a list");
    let verb = |(name, help, keys): (&str, &str, Vec<&str>)| format!("\n{name}:{help} ({})", keys.join(", "));
    let verbs: String = yaml::verbs().map(verb).collect();
    for tool in tools.iter_mut().filter(|tool| tool["name"] == "step") {
        // A client may cut a tool's own description short.
        tool["inputSchema"]["properties"]["steps"]["description"] =
            format!("The verbs, each with the keys that may stand beside it:{verbs}").into();
    }
    tools
}

#[derive(Default)]
pub(super) struct Tools {
    session: Option<LiveTest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Tool {
    Start(Map<String, Value>),
    Step {
        steps: Value,
    },
    Screen {
        #[serde(default)]
        scrolled: bool,
    },
    SaveTest {
        name: String,
    },
    Stop {},
    RunTests {
        #[serde(default)]
        paths: Vec<String>,
        filter: Option<String>,
        #[serde(default)]
        last_failed: bool,
    },
    AskDocs {
        question: String,
        docs: Option<String>,
    },
    FollowDocs {
        page: String,
        #[serde(default)]
        list: bool,
    },
}

impl Tools {
    pub(super) fn call(&mut self, name: &str, mut arguments: Map<String, Value>, call: &Call) -> Result<String> {
        // Some clients send null for each argument that is left out.
        arguments.retain(|_, value| !value.is_null());
        let earlier = self.masker();
        let result = read(name, Map::from_iter([(name.to_owned(), arguments.into())]).into());
        let result = result.and_then(|tool| self.perform(tool, call));
        let finish = |text: &str| clipped(self.masker().mask(&earlier.mask(text)));
        result.map(|text| finish(&text)).map_err(|error| error.reword(finish))
    }

    fn masker(&self) -> Masker {
        self.session.as_ref().map_or_else(Masker::inherited, LiveTest::masker)
    }

    fn perform(&mut self, tool: Tool, call: &Call) -> Result<String> {
        match tool {
            Tool::Start(mut keys) => {
                let file: Option<String> = read("start", keys.remove("file").unwrap_or_default())?;
                let steps = keys.remove("steps").map(listed).unwrap_or_default();
                let draft = Draft::new(file.as_deref(), keys)?;
                // A mistake in the call leaves the earlier test under way.
                draft.followed_by(&steps).jobs()?;
                self.session = None;
                self.session.insert(LiveTest::start(draft, &steps)?).take(steps, call)
            }
            Tool::Step { steps } => self.session()?.take(listed(steps), call),
            Tool::Screen { scrolled } => self.session()?.screen(scrolled),
            Tool::SaveTest { name } => {
                // A test that cannot be saved under this name stays under way.
                let test = self.session()?.draft().named(&name)?;
                self.session = None;
                test.verify_and_save()
            }
            Tool::Stop {} => Ok(match self.session.take() {
                Some(_) => "The test's programs have ended. Nothing was saved.".to_owned(),
                None => "No test is under way.".to_owned(),
            }),
            Tool::RunTests { paths, filter, last_failed } => {
                let filter = filter.map(|filter| format!("--filter={filter}"));
                subcommand::run("test", filter.into_iter().chain(flag(last_failed, "--last-failed")), paths, call)
            }
            Tool::AskDocs { question, docs } => question::ask(&question, docs.as_deref().unwrap_or(".")),
            Tool::FollowDocs { page, list } => subcommand::run("follow", flag(list, "--list"), vec![page], call),
        }
    }

    fn session(&mut self) -> Result<&mut LiveTest> {
        self.session.as_mut().ok_or_else(|| Error::undecided("No test is under way. Call `start` first."))
    }
}

fn read<T: DeserializeOwned>(tool: &str, arguments: Value) -> Result<T> {
    serde_json::from_value(arguments).map_err(|cause| Error::fatal(format!("Wrong arguments for `{tool}`: {cause}.")))
}

fn listed(steps: Value) -> Vec<Value> {
    if let Value::Array(steps) = steps { steps } else { vec![steps] }
}

fn flag(is_set: bool, name: &str) -> Option<String> {
    is_set.then(|| name.to_owned())
}

/// Without its middle, as a run's conclusion and a program's newest rows come last.
fn clipped(text: String) -> String {
    if text.len() <= MAX_REPLY_BYTES {
        return text;
    }
    let [end, start] = [MAX_REPLY_BYTES / 4, text.len() - MAX_REPLY_BYTES * 3 / 4].map(|at| floor_boundary(&text, at));
    format!("{}\n[{} bytes are left out here]\n{}", &text[..end], start - end, &text[start..])
}
