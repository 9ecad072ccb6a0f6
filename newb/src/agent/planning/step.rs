//! One round of a step: what to do on the present screen, and the guard that says it is that screen.

use serde::Deserialize;
use serde_json::json;

use super::{Case, describe, message, named, object};
use crate::base::error::Result;
use crate::english::quotations;
use crate::plan::{Action, Check, Item, Kind, Trait, noise, text, words};
use crate::terminal::Key;

const MAX_ACTIONS: usize = 50;
/// With one of these, an item that the sentence names need not be the one to pick.
const RELATIVE_WORDS: &str =
    "not t except but after before above below under next other than instead besides without avoid skip";

#[derive(Deserialize)]
struct Reply {
    guard: String,
    actions: Vec<Proposed>,
    done: bool,
}

#[derive(Deserialize)]
struct Proposed {
    r#do: String,
    #[serde(default)]
    text: String,
}

pub(crate) struct Proposal {
    pub guard: Option<Check>,
    pub actions: Vec<Action>,
    pub is_done: bool,
}

/// `earlier` is what the step has done so far, and `seen` the screens that it did it on.
pub(crate) fn propose(case: &Case<'_>, earlier: &[Action], seen: &str) -> Result<Proposal> {
    let mut fields = vec![("screen", json!(describe(case.scene, case.prompt)))];
    if !case.prompt.items.is_empty() {
        fields.push(("items", case.prompt.items.iter().map(|item| item.label.as_str()).collect()));
    }
    if !earlier.is_empty() {
        fields.push(("already_done", earlier.iter().map(Action::to_string).collect()));
    }
    fields.push(("instruction", json!(case.sentence)));
    let verbs = json!({ "type": "string", "enum": ["answer", "type", "press", "choose", "tick", "untick", "clear"] });
    let action = object(&[("do", verbs), ("text", json!({ "type": "string" }))]);
    let schema = object(&[
        ("guard", json!({ "type": "string" })),
        ("actions", json!({ "type": "array", "items": action })),
        ("done", json!({ "type": "boolean" })),
    ]);
    let accept = |reply: Reply| {
        let proposal = check(case, reply, !earlier.is_empty())?;
        if proposal.is_done {
            accounts_for_names(case, &[earlier, &proposal.actions].concat(), seen)?;
        }
        Ok(proposal)
    };
    case.ask(include_str!("step.txt"), message(&fields), schema, accept)?
        .map_err(|reason| case.refusal("plan", &reason))
}

fn check(case: &Case<'_>, reply: Reply, has_begun: bool) -> Result<Proposal, String> {
    match reply.actions.len() {
        0 if has_begun && reply.done => return Ok(Proposal { guard: None, actions: Vec::new(), is_done: true }),
        0 => return Err("the plan is empty, or the instruction does not fit this screen".to_owned()),
        1..=MAX_ACTIONS => {}
        _ => return Err(format!("the plan has more than {MAX_ACTIONS} actions")),
    }
    let mut translator = Translator { case, at: case.prompt.highlighted(), actions: Vec::new() };
    let mut proposed = reply.actions.into_iter().peekable();
    // What follows a submit would answer a question that nobody has seen.
    while !translator.actions.last().is_some_and(Action::submits)
        && let Some(action) = proposed.next()
    {
        translator.add(action)?;
    }
    proposed.next_if(|extra| extra.r#do == "press" && extra.text.parse().ok() == Some(Key::ENTER));
    Ok(Proposal {
        guard: guard(case, &reply.guard)?,
        actions: translator.actions,
        is_done: reply.done && proposed.peek().is_none(),
    })
}

/// Text may stay on the screen after it is answered, so a question that can be read is required as such.
fn guard(case: &Case<'_>, quoted: &str) -> Result<Option<Check>, String> {
    let (screen, prompt) = (&*case.scene.screen, case.prompt);
    if !screen.contains(char::is_alphanumeric) {
        return Ok(None);
    }
    let is_quotation = text::has_word(&text::flatten(screen).to_lowercase(), &text::flatten(quoted).to_lowercase());
    if !is_quotation || !quoted.contains(char::is_alphanumeric) {
        return Err(format!("the guard \"{quoted}\" is not on the screen"));
    }
    if prompt.is_certain {
        return Ok(Some(Check::Question(noise::mask(&prompt.question, ""))));
    }
    let guard = Check::Resembles(noise::mask(quoted.trim_matches(|c: char| !c.is_alphanumeric()), ""));
    match case.scene.evaluate(&guard) {
        crate::plan::Finding::Holds => Ok(Some(guard)),
        _ => Err(format!("the guard \"{quoted}\" is not copied exactly")),
    }
}

/// Turns keystrokes on a list into the intent behind them, which survives a change of order.
struct Translator<'a> {
    case: &'a Case<'a>,
    /// Where the highlight will be by now.
    at: Option<&'a Item>,
    actions: Vec<Action>,
}

impl<'a> Translator<'a> {
    fn add(&mut self, Proposed { r#do: verb, text }: Proposed) -> Result<(), String> {
        let prompt = self.case.prompt;
        let item = || {
            let offered = || format!("the screen has no item \"{text}\"; its items are [{}]", prompt.labels());
            prompt.item(&text).filter(|item| !item.disabled).ok_or_else(offered)
        };
        let action = match verb.as_str() {
            "choose" | "answer" if prompt.kind == Kind::Confirm && words::yes_or_no(&text).is_some() => {
                Action::Confirm(words::yes_or_no(&text) == Some(true))
            }
            "answer" if matches!(prompt.kind, Kind::Numbered | Kind::Menu) && item().is_ok() => {
                Action::Choose(item()?.label.clone())
            }
            "choose" => Action::Choose(item()?.label.clone()),
            "tick" | "untick" if item()?.ticked.is_none() && prompt.kind != Kind::Search => {
                return Err("this list has no boxes; use choose".to_owned());
            }
            "tick" => Action::Tick(item()?.label.clone()),
            "untick" => Action::Untick(item()?.label.clone()),
            "answer" if text.is_empty() => return self.press(Key::ENTER),
            "answer" if matches!(prompt.kind, Kind::Menu | Kind::Checklist) => {
                return item().map(drop).and(Err("use tick".to_owned()));
            }
            "answer" => Action::Answer(self.text(text)?),
            "type" => Action::Type(self.text(text)?),
            "press" => {
                return self.press(
                    text.parse().map_err(|_| format!("\"{text}\" is not one key; for text, use answer or type"))?,
                );
            }
            "clear" => Action::Clear,
            _ => return Err(format!("\"{verb}\" is not an action")),
        };
        self.at = None;
        self.actions.push(action);
        Ok(())
    }

    fn text(&self, text: String) -> Result<String, String> {
        let sentence = self.case.sentence;
        // It may make up a value only where the author gave none, and never a secret.
        let must_be_given =
            !quotations(sentence).is_empty() || self.case.prompt.kind == Kind::Password || text.contains("${");
        match text {
            _ if text.is_empty() || text.contains(char::is_control) => {
                Err("text to type must be one line, and not empty".to_owned())
            }
            _ if must_be_given && !text::has_word(sentence, &text) => {
                Err(format!("\"{text}\" is not in the instruction"))
            }
            _ => Ok(text),
        }
    }

    fn press(&mut self, key: Key) -> Result<(), String> {
        let prompt = self.case.prompt;
        let Some(at) = self.at else {
            self.actions.push(Action::Press(key));
            return Ok(());
        };
        let (label, is_checklist) = (at.label.clone(), prompt.kind == Kind::Checklist);
        let arrows = if prompt.is_sideways { [Key::LEFT, Key::RIGHT] } else { [Key::UP, Key::DOWN] };
        let has_moved = self.actions.pop_if(|last| matches!(last, Action::Highlight(_))).is_some();
        match key {
            _ if arrows.contains(&key) => {
                let usable: Vec<&Item> =
                    prompt.items.iter().filter(|item| !item.disabled || item.highlighted).collect();
                let index = usable.iter().position(|item| std::ptr::eq(*item, at));
                let next = index
                    .and_then(|index| usable.get(index.checked_add_signed(if key == arrows[0] { -1 } else { 1 })?));
                self.at = Some(next.ok_or("that moves off the end of the list; use choose")?);
                self.actions.extend(self.at.map(|item| Action::Highlight(item.label.clone())));
            }
            Key::SPACE if is_checklist => {
                self.actions.push(if at.ticked == Some(true) { Action::Untick(label) } else { Action::Tick(label) })
            }
            Key::ENTER if is_checklist => self.actions.push(Action::Press(key)),
            // Taking the default is not choosing that item: if the default changes, the test must say so.
            Key::ENTER if !has_moved && named::says_any(self.case.sentence, "default defaults enter") => {
                self.actions
                    .extend([Action::Require(Check::Item { label, is: Trait::Highlighted }), Action::Press(key)]);
            }
            Key::ENTER => self.actions.push(Action::Choose(label)),
            _ => {
                self.actions
                    .extend(has_moved.then_some(Action::Highlight(label)).into_iter().chain([Action::Press(key)]));
                self.at = None;
            }
        }
        Ok(())
    }
}

/// What the sentence names must be used by the plan, or at least have been on the screen.
fn accounts_for_names(case: &Case<'_>, actions: &[Action], seen: &str) -> Result<(), String> {
    let plan = actions.iter().map(Action::to_string).collect::<Vec<_>>().join("\n").to_lowercase();
    let is_relative = named::says_any(case.sentence, RELATIVE_WORDS);
    let mentioned = case
        .prompt
        .items
        .iter()
        .map(|item| item.label.clone())
        .filter(|label| label.len() > 3 && text::shows(case.sentence, label));
    for name in named::names(case.sentence).into_iter().chain(mentioned) {
        let key = name.parse::<Key>().ok().map(|key| key.to_string().to_lowercase());
        let is_used = text::has_word(&plan, &name.to_lowercase())
            || key.is_some_and(|key| text::has_word(&plan, &key) || key == "enter");
        let must_be_used = case.prompt.item(&name).is_some_and(|item| item.key.as_ref() != Some(&name)) && !is_relative;
        let is_count = name.parse::<usize>().is_ok_and(|count| count == actions.len() || case.prompt.is_list());
        if !is_used
            && !is_count
            && (must_be_used || !text::might_show(&format!("{seen}\n{}", case.scene.screen), &name))
        {
            return Err(format!("the instruction names \"{name}\", and the plan does nothing with it"));
        }
    }
    Ok(())
}
