//! One round of a step: what to do on the present screen, and the guard that says it is that screen.

use newb_core::base::error::Result;
use newb_core::plan::pattern::escape;
use newb_core::plan::{Action, Check, Item, LineCheck, PromptKind, text, yes_or_no};
use newb_core::terminal::{Key, Size};
use serde::Deserialize;
use serde_json::json;

use super::{ModelInput, Opinion, Reply, named, object, standing, string, verdict};
use crate::english::quotations;

const MAX_ACTIONS: usize = 50;
const VERBS: [&str; 15] = [
    "answer",
    "type",
    "paste",
    "press",
    "clear",
    "confirm",
    "choose",
    "highlight",
    "tick",
    "untick",
    "focus",
    "click",
    "scroll",
    "resize",
    "see",
];

#[derive(Deserialize)]
struct Answer {
    #[serde(default)]
    reason: String,
    #[serde(default)]
    fits: Opinion,
    guard: String,
    actions: Vec<Proposed>,
    done: bool,
}

#[derive(Clone, Deserialize)]
struct Proposed {
    r#do: String,
    #[serde(default)]
    text: String,
}

#[derive(Default)]
pub(crate) struct Proposal {
    /// The guard, if there is one, and then the actions.
    pub steps: Vec<Action>,
    pub is_done: bool,
}

/// `earlier` is what the step has done so far, and `seen` the screens that it did it on.
pub(crate) fn propose(input: &ModelInput<'_>, earlier: &[Action], seen: &str) -> Result<Reply<Proposal>> {
    let done = (!earlier.is_empty()).then(|| ("already_done", earlier.iter().map(Action::to_string).collect()));
    let own: Vec<_> = done.into_iter().chain([("instruction", json!(input.sentence))]).collect();
    let action = object(&[("do", json!({ "type": "string", "enum": VERBS })), ("text", string())]);
    let actions = json!({ "type": "array", "items": action });
    let schema = object(&[
        ("reason", string()),
        ("fits", standing()),
        ("guard", string()),
        ("actions", actions),
        ("done", json!({ "type": "boolean" })),
    ]);
    let (answer, proposal) = input.ask(("plan", include_str!("step.txt")), &own, schema, |answer: Answer| {
        let proposal =
            if answer.fits == Opinion::Yes { check(input, &answer, !earlier.is_empty())? } else { Proposal::default() };
        if proposal.is_done {
            accounts_for_names(input, &[earlier, &proposal.steps].concat(), seen)?;
        }
        Ok((answer, proposal))
    })?;
    if answer.fits != Opinion::Yes {
        return input.declined(answer.fits, &answer.reason, "that the step does not fit this screen");
    }
    if input.objection.is_some() {
        verdict::both_ways(
            input,
            &format!("The screen has the very field or item that this instruction names: {}", input.sentence),
        )?;
    }
    Ok(Reply::Ready(proposal))
}

fn check(input: &ModelInput<'_>, answer: &Answer, has_begun: bool) -> Result<Proposal, String> {
    match answer.actions.len() {
        0 if has_begun && answer.done => return Ok(Proposal { steps: Vec::new(), is_done: true }),
        0 => return Err("the plan is empty".to_owned()),
        1..=MAX_ACTIONS => {}
        _ => return Err(format!("the plan has more than {MAX_ACTIONS} actions")),
    }
    let prompt = &input.briefing.prompt;
    let mut translator = Translator { input, at: prompt.highlighted(), moves: 0, actions: Vec::new() };
    let mut proposed = answer.actions.iter().cloned().peekable();
    // What follows a submit would answer a question that nobody has seen. In an editor, Enter submits nothing.
    let is_editor = input.briefing.screen.is_alternate() && !prompt.is_certain && !prompt.is_list();
    while (is_editor || !translator.actions.last().is_some_and(Action::submits))
        && let Some(action) = proposed.next()
    {
        translator.add(action)?;
    }
    translator.name_the_item();
    proposed.next_if(|extra| extra.r#do == "press" && extra.text.parse().ok() == Some(Key::ENTER));
    let guard = guard(input, &answer.guard)?.map(Action::Require);
    Ok(Proposal {
        steps: guard.into_iter().chain(translator.actions).collect(),
        is_done: answer.done && proposed.peek().is_none(),
    })
}

/// Text may stay on the screen after it is answered, so a question that can be read is required as such.
fn guard(input: &ModelInput<'_>, quoted: &str) -> Result<Option<Check>, String> {
    let (screen, prompt) = (&input.briefing.screen, &input.briefing.prompt);
    let is_optional = screen.is_alternate() || !screen.contains(char::is_alphanumeric);
    let line = screen.lines().rfind(|line| quoted.contains(char::is_alphanumeric) && named::has(line, quoted));
    let is_quoted = quoted.contains(char::is_alphanumeric) && named::has(screen, quoted);
    match line {
        _ if !is_quoted && (!is_optional || quoted.contains(char::is_alphanumeric)) => {
            Err(format!("the guard \"{quoted}\" is not on the screen"))
        }
        _ if prompt.is_certain && is_quoted => Ok(Some(Check::Asked { text: escape(&prompt.question), whole: true })),
        // The rest of a full screen's row may be a clock, or another panel.
        Some(line) if screen.is_alternate() && text::shows(line, quoted) => {
            Ok(Some(Check::SeeLine(LineCheck::new([format!("[..]{}[..]", escape(quoted.trim()))]))))
        }
        Some(line) => Ok(Some(Check::SeeLine(LineCheck::new([escape(line)]).on_screen()))),
        None if is_quoted => Err("the guard must be one line".to_owned()),
        None => Ok(None),
    }
}

/// Turns keystrokes on a list into the intent behind them, where the sentence shows that intent.
struct Translator<'a> {
    input: &'a ModelInput<'a>,
    /// Where the highlight will be by now.
    at: Option<&'a Item>,
    /// How many of the last actions are arrows that led there.
    moves: usize,
    actions: Vec<Action>,
}

impl<'a> Translator<'a> {
    fn add(&mut self, Proposed { r#do: verb, text }: Proposed) -> Result<(), String> {
        let prompt = &self.input.briefing.prompt;
        let item = || {
            let offered = || format!("the screen has no item \"{text}\"; its items are [{}]", prompt.labels());
            let button = || prompt.buttons.iter().find(|button| button.label.eq_ignore_ascii_case(&text));
            prompt.item(&text).or_else(button).filter(|item| !item.disabled).ok_or_else(offered)
        };
        let label = || item().map(|item| escape(&item.label));
        let yes = yes_or_no(&text).filter(|_| prompt.kind == PromptKind::Confirm || verb == "confirm");
        let action = match verb.as_str() {
            "choose" | "answer" | "confirm" if yes.is_some() => Action::Confirm(yes == Some(true)),
            "answer" if matches!(prompt.kind, PromptKind::Numbered | PromptKind::Menu) && item().is_ok() => {
                Action::Choose(label()?)
            }
            "choose" => Action::Choose(label()?),
            "highlight" => Action::Highlight(label()?),
            "tick" | "untick" if item()?.ticked.is_none() && prompt.kind != PromptKind::Search => {
                return Err("this list has no boxes; use choose".to_owned());
            }
            "tick" => Action::Tick(label()?),
            "untick" => Action::Untick(label()?),
            "answer" if text.is_empty() => return self.press(Key::ENTER),
            "answer"
                if matches!(prompt.kind, PromptKind::Menu | PromptKind::Checklist)
                    && !self.input.briefing.screen.is_alternate() =>
            {
                return item().map(drop).and(Err("use tick".to_owned()));
            }
            "answer" => Action::Answer(self.text(text)?),
            "type" => Action::Type(self.text(text)?),
            "paste" => Action::Paste(self.text(text)?),
            "press" => {
                return self.press(
                    text.parse().map_err(|_| format!("\"{text}\" is not one key; for text, use answer or type"))?,
                );
            }
            "clear" => Action::Clear,
            "focus" if prompt.fields.contains(&text) => Action::Focus(text),
            "focus" => return Err(format!("the form's fields are [{}]", prompt.fields.join(", "))),
            "click" if self.input.briefing.screen.contains(&text) && !text.trim().is_empty() => Action::Click(text),
            "click" => return Err(format!("\"{text}\" is not on the screen")),
            "scroll" => Action::Scroll(
                text.trim().parse::<i8>().map_err(|_| format!("\"{text}\" is not a number of notches"))?.into(),
            ),
            "resize" => text
                .parse()
                .map(|size: Size| Action::Resize(size.columns, size.rows))
                .map_err(|_| format!("\"{text}\" is not a size such as 80x24"))?,
            "see" if text.contains(char::is_alphanumeric) => Action::Require(Check::words(text)),
            _ => return Err(format!("\"{verb}\" is not an action")),
        };
        self.name_the_item();
        self.at = None;
        self.actions.push(action);
        Ok(())
    }

    fn text(&self, text: String) -> Result<String, String> {
        let (sentence, briefing) = (self.input.sentence, self.input.briefing);
        // It may make up a value only where the author gave none, and never a secret. An editor's commands are no values.
        let is_command = briefing.screen.is_alternate() && !briefing.prompt.is_certain;
        let must_be_given = !quotations(sentence).is_empty() && !is_command
            || briefing.prompt.kind == PromptKind::Password
            || text.contains("${");
        match text {
            _ if text.is_empty() || text.contains(char::is_control) => {
                Err("text to type must be one line, and not empty".to_owned())
            }
            _ if must_be_given && !text::has_word(sentence, &text) && !briefing.has_typed(&text) => {
                Err(format!("\"{text}\" is not in the instruction"))
            }
            _ => Ok(text),
        }
    }

    /// Arrows that reach an item which the sentence names come to that item. Says whether they did.
    fn name_the_item(&mut self) -> bool {
        let (moves, named) =
            (std::mem::take(&mut self.moves), self.at.filter(|item| named::has(self.input.sentence, &item.label)));
        if let Some(item) = named.filter(|_| moves > 0) {
            self.actions.truncate(self.actions.len() - moves);
            self.actions.push(Action::Highlight(escape(&item.label)));
        }
        named.is_some() && moves > 0
    }

    fn press(&mut self, key: Key) -> Result<(), String> {
        let prompt = &self.input.briefing.prompt;
        let arrows = if prompt.is_sideways { [Key::LEFT, Key::RIGHT] } else { [Key::UP, Key::DOWN] };
        let Some(at) = self.at else {
            self.actions.push(Action::Press(key));
            return Ok(());
        };
        if arrows.contains(&key) {
            let usable: Vec<&'a Item> = prompt.items.iter().filter(|item| !item.disabled || item.highlighted).collect();
            let index = usable.iter().position(|item| std::ptr::eq(*item, at));
            self.at = index
                .and_then(|index| usable.get(index.checked_add_signed(if key == arrows[0] { -1 } else { 1 })?))
                .copied();
            self.moves += 1;
            self.actions.push(Action::Press(key));
            return Ok(());
        }
        let (label, is_checklist) = (escape(&at.label), prompt.kind == PromptKind::Checklist);
        let is_named = self.name_the_item();
        let action = match key {
            Key::SPACE if is_named && is_checklist && at.ticked == Some(true) => Action::Untick(label.clone()),
            Key::SPACE if is_named && is_checklist => Action::Tick(label.clone()),
            Key::ENTER if is_named && !is_checklist => Action::Choose(label.clone()),
            _ => Action::Press(key),
        };
        // A label that is no place and no figure is what was meant, so a reordered list must not pass for it.
        let acts_on_it = key == if is_checklist { Key::SPACE } else { Key::ENTER };
        let is_meant = acts_on_it
            && !at.label.contains(char::is_numeric)
            && !named::says_any(self.input.sentence, "ordinal direction times of_place");
        if action != Action::Press(key) {
            self.actions.pop();
        } else if is_meant && !is_named {
            self.actions.push(Action::Require(Check::Highlighted(label)));
        }
        self.at = self.at.filter(|_| key == Key::SPACE && is_checklist);
        self.actions.push(action);
        Ok(())
    }
}

/// What the sentence names must be used by the plan, or at least have been on the screen.
fn accounts_for_names(input: &ModelInput<'_>, steps: &[Action], seen: &str) -> Result<(), String> {
    let prompt = &input.briefing.prompt;
    let actions: Vec<&Action> = steps
        .iter()
        .filter(|step| !matches!(step, Action::Require(check) if !matches!(check, Check::Highlighted(_))))
        .collect();
    let text_of = |action: &&Action| match action {
        Action::Type(text) | Action::Answer(text) | Action::Paste(text) => text.clone(),
        action => action.to_string(),
    };
    let plan = actions.iter().map(text_of).collect::<Vec<_>>().join("\n");
    let is_relative = named::says_any(input.sentence, "relative denial");
    let mentioned = prompt
        .items
        .iter()
        .map(|item| item.label.clone())
        .filter(|label| label.len() > 3 && named::has(input.sentence, label));
    // An abbreviation in capitals, such as JSON, is a kind of thing.
    let names = named::names(input.sentence)
        .into_iter()
        .filter(|name| name.is_literal || name.text.contains(char::is_lowercase));
    for name in names.map(|name| name.text).chain(mentioned) {
        let key = name.parse::<Key>().ok();
        let is_used = named::has(&plan, &name)
            || key.is_some_and(|key| actions.contains(&&Action::Press(key)) || key == Key::ENTER);
        let must_be_used = prompt.item(&name).is_some_and(|item| item.key.as_ref() != Some(&name))
            && !is_relative
            && !input.briefing.screen.is_alternate();
        let is_count = name.parse::<usize>().is_ok_and(|count| count <= actions.len() || prompt.is_list());
        if !is_used
            && !is_count
            && (must_be_used || !text::might_show(&format!("{seen}\n{}", input.briefing.screen), &name))
        {
            return Err(format!("the instruction names \"{name}\", and the plan does nothing with it"));
        }
    }
    Ok(())
}
