//! Carrying out an action, and seeing that it did what it says.

use std::time::Instant;

use super::navigate::{Navigator, no_such_item, only_item};
use super::prompt::yes_or_no;
use super::{Action, Item, Prompt, PromptKind, require};
use crate::base::error::{Error, Result};
use crate::cassette::Masker;
use crate::terminal::{Console, Key, Size};

/// More characters than a field that someone clears will hold.
const MAX_FIELD: usize = 4096;

/// `masker` learns whatever is typed at a password prompt.
pub fn act(console: &mut Console, action: &Action, masker: &Masker) -> Result<()> {
    match action {
        Action::Type(text) => line_by_line(console, text, masker, Console::type_text),
        Action::Paste(text) => guarding_passwords(console, text, masker, |console| console.paste(text)),
        Action::Answer(text) => line_by_line(console, text, masker, answer),
        Action::Press(key) => console.press(*key),
        Action::Clear => clear(console),
        Action::Confirm(yes) => retrying(console, |list| confirm(list, *yes)),
        Action::Choose(label) => retrying(console, |list| choose(list, label)),
        Action::Highlight(label) => retrying(console, |list| Ok(reach(list, label)?.map(drop))),
        Action::Focus(label) => retrying(console, |form| focus(form, label)),
        Action::Tick(label) => retrying(console, |list| set_tick(list, label, true)),
        Action::Untick(label) => retrying(console, |list| set_tick(list, label, false)),
        Action::Click(text) => retrying(console, |list| click(list.console, text)),
        Action::Scroll(notches) => console.scroll(*notches),
        Action::Resize(columns, rows) => console.resize(Size::new(*columns, *rows)?),
        Action::Signal(signal) => console.send_signal(*signal),
        Action::Require(check) => require(console, check),
    }
}

/// Done; or not possible on this screen, and why; or failed for good.
type Attempt<T = ()> = Result<Result<T, String>>;

/// A program that listens while it works may not have drawn its question yet.
fn retrying(console: &mut Console, attempt: impl Fn(&mut Navigator<'_>) -> Attempt) -> Result<()> {
    let deadline = Instant::now() + console.timeout();
    loop {
        let Err(why) = attempt(&mut Navigator::new(console)?)? else { return Ok(()) };
        if !console.await_change(deadline) {
            return Err(Error::failed(why));
        }
    }
}

/// Each line may answer another prompt, and any of those may ask for a password.
fn line_by_line(
    console: &mut Console,
    text: &str,
    masker: &Masker,
    send_last: fn(&mut Console, &str) -> Result<()>,
) -> Result<()> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (earlier, last) = text.split_at(text.trim_end_matches('\n').rfind('\n').map_or(0, |at| at + 1));
    for line in earlier.split_inclusive('\n') {
        guarding_passwords(console, line, masker, |console| console.type_text(line))?;
    }
    guarding_passwords(console, last, masker, |console| send_last(console, last))
}

fn guarding_passwords(
    console: &mut Console,
    text: &str,
    masker: &Masker,
    send: impl FnOnce(&mut Console) -> Result<()>,
) -> Result<()> {
    console.await_escape();
    console.listen()?;
    let (first_line, before) = (text.lines().next().unwrap_or_default(), console.screen());
    if Prompt::wants_password(console) {
        masker.add_password(first_line);
    }
    let draws_its_own = !console.reads_lines();
    send(console)?;
    if draws_its_own && first_line.len() > 1 && console.fallback_note().is_some() {
        // The text went in one piece, so none of it has been drawn yet.
        let _ = console.listen();
    }
    // A prompt that does not say so in words still shows it, by drawing dots for letters.
    let dots = |screen: &str| screen.chars().filter(|c| "*•▪●".contains(*c)).count();
    if draws_its_own && dots(&console.screen()) >= dots(&before) + first_line.chars().count().saturating_sub(1).max(2) {
        masker.add_password(first_line);
    }
    Ok(())
}

/// Presses one key, and gives the prompt if it is still the same one, waiting to be submitted.
fn press_and_see(console: &mut Console, letter: char) -> Result<Option<Prompt>> {
    console.rest()?;
    let (screen, before) = (console.screen(), Prompt::of(console));
    console.press(Key::of(letter))?;
    // The key may be the whole answer, and then Enter would answer the next question.
    let deadline = Instant::now() + console.timeout();
    console.settle();
    while console.screen() == screen && console.exit().is_none() && console.await_change(deadline) {
        console.settle();
    }
    let (now, prompt) = (console.screen(), Prompt::of(console));
    let is_same = console.may_be_listening() && prompt.question == before.question;
    let nothing_above_moved = prompt.row == before.row && screen.rows()[..before.row] == now.rows()[..before.row];
    let is_echoed = prompt.value != before.value
        && prompt.value.ends_with(letter)
        && now.cursor().0 <= screen.cursor().0.max(prompt.row);
    Ok((before.kind == PromptKind::Search || (is_same && (nothing_above_moved || is_echoed))).then_some(prompt))
}

fn answer(console: &mut Console, text: &str) -> Result<()> {
    if console.reads_lines() {
        return console.type_text(&format!("{text}\n"));
    }
    if let Some(yes) = yes_or_no(text).filter(|_| text.len() > 1 && Prompt::of(console).kind == PromptKind::Confirm) {
        return retrying(console, |list| confirm(list, yes));
    }
    match text.chars().collect::<Vec<_>>()[..] {
        [letter] if letter.is_alphanumeric() => {
            press_and_see(console, letter)?.map_or(Ok(()), |_| console.press(Key::ENTER))
        }
        _ => console.type_text(&format!("{text}\n")),
    }
}

fn confirm(list: &mut Navigator<'_>, yes: bool) -> Attempt {
    let prompt = list.prompt.clone();
    if let Some(item) = prompt.item_for(yes).filter(|_| prompt.kind != PromptKind::Confirm) {
        return choose(list, &item.text);
    }
    if !prompt.takes_yes_or_no() {
        return Ok(Err(format!("The question is \"{}\", which does not take yes or no.", prompt.question)));
    }
    let (word, console) = (if yes { "yes" } else { "no" }, &mut *list.console);
    let wants_word = prompt.item(word).is_some() || prompt.kind != PromptKind::Confirm;
    let (first, rest) = (&word[..1], if wants_word { &word[1..] } else { "" });
    if console.reads_lines() {
        return console.type_text(&format!("{first}{rest}\n")).map(Ok);
    }
    match press_and_see(console, if yes { 'y' } else { 'n' })? {
        None => Ok(Ok(())),
        Some(now) if now.value.eq_ignore_ascii_case(first) => console.type_text(&format!("{rest}\n")).map(Ok),
        Some(now)
            if yes_or_no(if now.value.is_empty() {
                now.default.as_deref().unwrap_or_default()
            } else {
                &now.value
            }) == Some(yes) =>
        {
            console.press(Key::ENTER).map(Ok)
        }
        Some(_) => Err(Error::failed(format!("The program took no notice of the key {first}."))),
    }
}

fn reach(list: &mut Navigator<'_>, label: &str) -> Attempt<Item> {
    let is_offered = |now: &Prompt| !now.labelled(label).is_empty();
    if list.prompt.other_items.iter().any(|item| item.is_named(label)) && !list.tab_until(is_offered)? {
        return Ok(Err(format!("Tab does not reach \"{label}\".")));
    }
    list.find_highlight(Some(label))?;
    if list.prompt.is_list() {
        return list.reach(label);
    }
    Ok(Err(match &list.prompt {
        prompt if !prompt.labelled(label).is_empty() => "This list has no highlight to move.".to_owned(),
        prompt if !prompt.items.is_empty() => no_such_item(label, &prompt.items),
        prompt if prompt.is_certain => format!("There is no menu. The program asks: {}", prompt.text),
        _ => "There is no menu on the screen, or nothing shows which of its items is highlighted.".to_owned(),
    }))
}

fn choose(list: &mut Navigator<'_>, label: &str) -> Attempt {
    let prompt = list.prompt.clone();
    if let Some(yes) = yes_or_no(label).filter(|_| prompt.kind == PromptKind::Confirm) {
        return confirm(list, yes);
    }
    let is_offered = !prompt.labelled(label).is_empty();
    if is_offered
        && !prompt.is_list()
        && let Some(key) = &only_item(&prompt, label)?.key
    {
        let sent = if key.starts_with("Ctrl+") { list.console.press(key.parse()?) } else { answer(list.console, key) };
        return sent.map(Ok);
    }
    let has_focus = |now: &Prompt| {
        let mut buttons = now.buttons.iter().chain(now.items.iter().filter(|_| now.is_sideways));
        buttons.any(|button| button.highlighted && button.is_named(label))
    };
    let is_its_box = |item: &Item| item.ticked.is_some() && item.is_named(label);
    let reached = if !is_offered && prompt.buttons.iter().any(|button| button.is_named(label)) {
        list.tab_until(has_focus)?.then_some(()).ok_or(format!("Tab does not reach the button \"{label}\"."))
    } else if prompt.has_widgets && prompt.items.iter().chain(&prompt.other_items).any(is_its_box) {
        // Enter would clear the box again.
        return set_tick(list, label, true);
    } else if prompt.kind == PromptKind::Checklist && !prompt.has_widgets {
        set_tick(list, label, true)?
    } else {
        reach(list, label)?.map(drop)
    };
    reached.map_or_else(|why| Ok(Err(why)), |()| list.console.press(Key::ENTER).map(Ok))
}

fn focus(form: &mut Navigator<'_>, label: &str) -> Attempt {
    if form.prompt.has_widgets {
        let is_reached =
            form.prompt.fields.iter().any(|field| field == label) && form.tab_until(|now| now.question == label)?;
        return Ok(is_reached.then_some(()).ok_or(format!("Tab does not reach a field \"{label}\".")));
    }
    for _ in 0..form.prompt.fields.len() {
        let before = form.prompt.question.clone();
        if before == label {
            return Ok(Ok(()));
        }
        form.press_until(Key::DOWN, |now| now.question != before && !now.fields.is_empty())?;
    }
    Ok(Err(format!("The arrow keys do not reach a field \"{label}\".")))
}

fn set_tick(list: &mut Navigator<'_>, label: &str, wanted: bool) -> Attempt {
    let item = match reach(list, label)? {
        Ok(item) if item.ticked.is_some() || list.prompt.kind == PromptKind::Search => item,
        Ok(_) => return Ok(Err("This list has no boxes to tick. To pick one item, use `choose`.".to_owned())),
        Err(why) => return Ok(Err(why)),
    };
    // In a search, a space would be typed into the query; and its Tab moves on.
    let key = if list.prompt.kind == PromptKind::Search { Key::TAB } else { Key::SPACE };
    let is_set = |now: &Prompt| {
        let same = now.items.iter().filter(|other| other.is_like(&item));
        let nearest = same.min_by_key(|other| other.place.0.abs_diff(item.place.0));
        nearest.is_some_and(|now| (now.ticked == Some(true)) == wanted)
    };
    if !is_set(&list.prompt) && !list.press_until(key, is_set)? {
        return Err(Error::failed(format!(
            "Pressing {key} on \"{}\" did not {} it.",
            item.label,
            if wanted { "tick" } else { "untick" }
        )));
    }
    Ok(Ok(()))
}

fn clear(console: &mut Console) -> Result<()> {
    console.rest()?;
    if console.reads_lines() {
        return console.press("Ctrl+U".parse()?);
    }
    for _ in 0..MAX_FIELD {
        let before = console.screen();
        console.press(Key::BACKSPACE)?;
        console.rest()?;
        let (now, prompt) = (console.screen(), Prompt::of(console));
        if now.rows().get(prompt.row..prompt.row + 3) == before.rows().get(prompt.row..prompt.row + 3)
            && now.row(now.cursor().0) == before.row(now.cursor().0)
            && now.cursor() == before.cursor()
        {
            return Ok(());
        }
    }
    Err(Error::failed("Backspace does not empty the field."))
}

fn click(console: &mut Console, text: &str) -> Attempt {
    match console.screen().places_of(text).collect::<Vec<_>>()[..] {
        [] => Ok(Err(format!("\"{text}\" is not on the screen."))),
        [place] => console.click(place).map(Ok),
        ref places => Ok(Err(format!("\"{text}\" is on the screen {} times. Give more of the text.", places.len()))),
    }
}
