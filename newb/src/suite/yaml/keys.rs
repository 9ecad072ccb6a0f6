//! Every key that a tests file may have: its form, where it belongs and what it means.
//! The parser and the JSON Schema both come from these tables; the comments are the schema's help.

use std::time::Duration;

use newb_core::plan::ItemState;
use newb_core::terminal::{Command, Size};

use super::cases::Cases;
use super::forms::{Any, Form, Reading, Text};
use super::http::{BaseUrls, Headers, Host, Repeated};
use super::scenario::{Fragment, RunStatus, Stubs, ValueName};
use super::table::YamlKey;
use super::tree::MapEntry;
use super::values::{AnswerPattern, ColorName, Ignore, Model, Name, Pattern, Runtime, Variable, Variables};
use crate::flow::Reader;
use crate::http::Http;
use crate::suite::Files;
use crate::suite::test::Steps;

/// The keys that decide a test's kind.
pub(super) const KINDS: &[&str] = &["prompt", "spawn", "attempt", "follow"];
const NEWCOMER: &[&str] = &["attempt", "follow"];
const PROMPT: &[&str] = &["prompt"];
const GRADED: &[&str] = &["prompt", "ask"];
const TEXTS: &[&str] = &["see", "see_not", "printed", "never_printed"];
const STYLED: &[&str] = &["see", "see_not", "see_regex"];
/// A test with `steps`, whether or not it has `spawn`.
const SPAWN: &[&str] = &["spawn"];
const RUN: &[&str] = &["run"];
const FILE: &[&str] = &["file"];
const ANY_STEP: &[&str] = &[];

pub(super) const GRADERS: [&str; 4] = ["expect_contains", "expect_excludes", "expect_regex", "judge"];

/// Another name for `prompt`.
pub(super) const QUESTION: &str = "question";

/// A field's name as a key: `r#as` is `as`.
const fn spelt(field: &'static str) -> &'static str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

/// Writes a table of keys, and a struct with a field for each that holds it once it is read.
macro_rules! keys {
    ($fields:ident, $table:ident; $($(#[doc = $help:literal])+ $name:ident: $form:ty => $with:expr,)+) => {
        #[derive(Default)]
        pub(super) struct $fields {
            $(pub $name: Option<$form>,)+
        }

        pub(super) const $table: &[YamlKey] =
            &[$(YamlKey { name: spelt(stringify!($name)), help: concat!($($help),+), with: $with, schema: <$form>::schema },)+];

        impl $fields {
            /// Reads `entry` as the key `name`, if there is such a key.
            pub(super) fn set(&mut self, name: &str, entry: &MapEntry) -> Option<Reading<()>> {
                match name {
                    $(_ if name == const { spelt(stringify!($name)) } => {
                        Some(Form::read(&entry.key, &entry.value).map(|value| self.$name = Some(value)))
                    })+
                    _ => None,
                }
            }
        }
    };
}

keys! {
    Fields, TEST_KEYS;
    /// The test's name, unique in the file. The default is `test_` and its index from 0.
    name: Name => KINDS,
    /// `true`, or a reason, to leave the test out unless ignored tests are asked for.
    ignore: Ignore => KINDS,
    /// Words by which `newb test --tag` selects the test.
    tags: Any<Text> => KINDS,
    /// A shell line. If it fails, the test is reported as not run.
    needs: Text => KINDS,
    /// The model for this test, as in NEWB_MODEL.
    model: Model => KINDS,
    /// Seconds for one wait. The default is 10.
    timeout: Duration => KINDS,
    /// A folder, file or git URL with the docs, or a list of folders and files. The default is this file's folder.
    docs: Any<Text> => KINDS,
    /// A question to the docs.
    prompt: Text => PROMPT,
    /// Texts that the answer must all contain, in any letter case.
    expect_contains: Any<Text> => GRADED,
    /// Texts that the answer must not contain, in any letter case.
    expect_excludes: Any<Text> => GRADED,
    /// Regular expressions that the answer must all match.
    expect_regex: Any<AnswerPattern> => GRADED,
    /// What a model must find true of the answer.
    judge: Any<Text> => GRADED,
    /// The program to run in a terminal. A string goes to `sh -c`; a list is its arguments.
    spawn: Command => SPAWN,
    /// What to do and check, in order.
    steps: Steps => SPAWN,
    /// A list of maps. The test runs once for each, with its values as `${NAME}`.
    cases: Cases => SPAWN,
    /// Commands that run at the end, whatever has happened.
    teardown: Any<Text> => SPAWN,
    /// Environment variables to remove.
    unset: Any<Variable> => SPAWN,
    /// For each program's name, a script that stands in for it, first on PATH.
    stubs: Stubs => SPAWN,
    /// A temporary work folder: a copy of this folder, a map of paths to contents, or a list of both. `{}` is empty.
    files: Files => &["spawn", "attempt", "follow"],
    /// The folder that the program starts in. The default is this file's folder.
    cwd: Text => SPAWN,
    /// Environment variables for the program, added to those that it inherits.
    env: Variables<String> => &["spawn", "attempt", "follow"],
    /// `false` gives the program your own home, locale and variables, in place of an empty home and fixed ones.
    isolate: bool => SPAWN,
    /// The terminal's columns and rows. The default is 120x40.
    size: Size => SPAWN,
    /// Environment variables to mask. `${NAME}` in a step stands for one of these.
    secrets: Any<Variable> => SPAWN,
    /// Which of the program's HTTP traffic is recorded. The default, `remote`, is all but loopback.
    http: Http => SPAWN,
    /// For each variable, a URL. The program gets a recording endpoint for the URL in that variable.
    base_urls: BaseUrls => SPAWN,
    /// Hosts whose traffic is let through unrecorded.
    http_pass_through: Any<Host> => SPAWN,
    /// Parameters, fields, headers and parts of a path, as in `/uploads/*`, that do not count when a request is matched.
    http_ignore: Any<Text> => SPAWN,
    /// Requests that may be made more or less often than when they were recorded, such as `GET /jobs/*`; `true` for all.
    http_repeat: Any<Repeated> => SPAWN,
    /// A goal for a newcomer to reach from the docs, in a sandbox.
    attempt: Text => &["attempt"],
    /// Pages to follow with no model, each as `PAGE` or `PAGE#SECTION`. The output that they show is compared.
    follow: Vec<Text> => &["follow"],
    /// Commands of the docs that have any of these texts are left out.
    skip: Any<Text> => NEWCOMER,
    /// Commands that prepare the work folder.
    setup: Any<Text> => &["spawn", "attempt", "follow"],
    /// Commands that must all succeed afterwards. The newcomer never sees them.
    verify: Vec<Text> => NEWCOMER,
    /// Whether the newcomer may use the network. That traffic is not recorded.
    network: bool => NEWCOMER,
    /// Where commands run, as in --runtime.
    runtime: Runtime => &["prompt", "attempt", "follow"],
}

keys! {
    Details, DETAIL_KEYS;
    /// Texts that the request's body must all contain.
    body_contains: Any<Text> => &["requested"],
    /// Headers that the request must have.
    headers: Headers => &["requested"],
    /// Exactly how often the text or the request must be there. 0 means never.
    times: usize => &["see", "see_regex", "printed", "requested"],
    /// Who reads the sentence: `model` sends it to a model at once.
    by: Reader => &["step", "expect"],
    /// Whether the text counts only as whole words, however they are spaced or wrapped.
    whole_words: bool => TEXTS,
    /// Whether the text counts in any letter case, however it is spaced or wrapped.
    any_case: bool => TEXTS,
    /// The text counts only after the first place that has this other text.
    after: Text => &["see", "see_not", "see_regex", "printed", "never_printed"],
    /// Whether to read the screen as it is displayed: the echo of input counts, and what has scrolled off does not.
    on_screen: bool => &["see", "see_not", "see_regex", "see_line", "see_lines"],
    /// The text's colour: a name such as `red` or `bright_red`, `default`, a palette number, or `#rrggbb`.
    color: ColorName => STYLED,
    /// The colour behind the text.
    background: ColorName => STYLED,
    /// Whether the text is bold.
    bold: bool => STYLED,
    /// Whether the text is underlined.
    underline: bool => STYLED,
    /// Whether the text is in inverse video.
    inverse: bool => STYLED,
    /// No later line has any of these words.
    last_with: Any<Text> => &["see_line"],
    /// Whether the text is the whole question, without its hints.
    whole: bool => &["asked"],
    /// What the item must be. The default is `listed`.
    is: ItemState => &["item"],
    /// Regular expressions for the parts of the screen that vary.
    mask: Any<Pattern> => &["snapshot"],
    /// Whether colours and attributes are compared too.
    styles: bool => &["snapshot"],
    /// A file, or a folder with its contents, to take in place of the screen.
    of: Text => &["snapshot"],
    /// Seconds for this step, in place of the test's `timeout`.
    timeout: Duration => ANY_STEP,
    /// A name for the program, for `switch`.
    r#as: Name => &["spawn"],
    /// A name for `${…}`. It takes the pattern's first group, or all of stdout, trimmed.
    capture: ValueName => &["see_regex", "run"],
    /// All of the command's input. By default there is none.
    stdin: String => RUN,
    /// Environment variables for this command alone.
    env: Variables<String> => RUN,
    /// The folder to run it in, from the test's own.
    cwd: Text => RUN,
    /// The status that it must exit with, or `nonzero`. The default is 0.
    status: RunStatus => RUN,
    /// The whole of stdout. `[..]` stands for any text in a line, and a line of `...` for any lines.
    stdout: String => RUN,
    /// Texts that stdout must all contain.
    stdout_contains: Vec<Fragment> => RUN,
    /// Texts that stdout must not contain.
    stdout_excludes: Vec<Fragment> => RUN,
    /// Regular expressions that must all match in stdout.
    stdout_regex: Vec<Pattern> => RUN,
    /// The whole of stderr. `[..]` stands for any text in a line, and a line of `...` for any lines.
    stderr: String => RUN,
    /// Texts that stderr must all contain.
    stderr_contains: Vec<Fragment> => RUN,
    /// Texts that stderr must not contain.
    stderr_excludes: Vec<Fragment> => RUN,
    /// Regular expressions that must all match in stderr.
    stderr_regex: Vec<Pattern> => RUN,
    /// Whether the lines of a whole text may come in any order.
    unordered: bool => &["run", "file"],
    /// The file's whole text. `[..]` stands for any text in a line, and a line of `...` for any lines.
    equals: String => FILE,
    /// Texts that the file must all contain.
    contains: Vec<Fragment> => FILE,
    /// Texts that the file must not contain.
    excludes: Vec<Fragment> => FILE,
}

/// The keys that may stand beside a verb.
pub(super) fn companions() -> impl Iterator<Item = &'static YamlKey> + Clone {
    TEST_KEYS.iter().filter(|key| key.with.contains(&"ask")).chain(DETAIL_KEYS)
}
