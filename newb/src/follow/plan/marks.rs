//! The comments by which a page's author overrules a guess, such as `<!-- newb: skip -->`.

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use crate::docs::CodeBlock;

const NAMES: [&str; 6] = ["skip", "run", "output", "file", "fails", "server"];

#[derive(Clone, PartialEq, Eq)]
pub(super) enum MarkedRole {
    Skip,
    Run,
    Output,
    File(String),
}

#[derive(Default)]
pub(super) struct Marks {
    pub role: Option<MarkedRole>,
    pub fails: bool,
    pub server: bool,
}

/// What follows `skip` is a remark for the reader.
pub(super) fn read(code: &CodeBlock) -> Result<Marks> {
    let mut marks = Marks::default();
    for mark in &code.marks {
        let refuse = |fault: String| Err(Error::undecided(format!("{}: {fault}", mark.at)));
        let (name, rest) =
            mark.text.split_at(mark.text.find(|c: char| !c.is_alphanumeric()).unwrap_or(mark.text.len()));
        let path =
            rest.trim_start().strip_prefix('=').map(|path| path.trim().trim_matches(['"', '\''])).unwrap_or_default();
        let role = match name.to_lowercase().as_str() {
            "skip" => MarkedRole::Skip,
            "file" if path.is_empty() => {
                return refuse("the mark `file` needs a path, as in `file=app.toml`.".to_owned());
            }
            "file" => MarkedRole::File(path.to_owned()),
            known if NAMES.contains(&known) && !rest.trim().is_empty() => {
                return refuse(format!("nothing may follow the mark `{name}`. Give each mark a comment of its own."));
            }
            "output" => MarkedRole::Output,
            known @ ("run" | "fails" | "server") => {
                marks.fails |= known == "fails";
                marks.server |= known == "server";
                MarkedRole::Run
            }
            _ => {
                let hint =
                    text::nearest(name, NAMES).map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default();
                return refuse(format!("there is no mark `{name}`.{hint} Use one of: {}.", NAMES.join(", ")));
            }
        };
        if marks.role.replace(role.clone()).is_some_and(|earlier| earlier != role) {
            return refuse(format!("the mark `{name}` is at odds with the one before it. Keep one of them."));
        }
    }
    Ok(marks)
}
