//! Every verb that a step may have, with its form. The comments are the JSON Schema's help.

use newb_core::plan::{ProgramState, Status};
use newb_core::scenario::{FileCheck, Run};
use newb_core::terminal::{Command, Signal, Size};

use super::forms::{Any, Form, Reading, Text};
use super::table::YamlKey;
use super::tree::MapEntry;
use super::values::{KeyName, Name, Pattern, True, YesOrNo};
use crate::flow::snapshot;
use crate::http::RequestCheck;

macro_rules! verbs {
    ($($(#[doc = $help:literal])+ $name:literal => $variant:ident($form:ty),)+) => {
        /// What one step does.
        #[derive(Clone, Debug)]
        pub(crate) enum Verb {
            $($(#[doc = $help])+ $variant($form),)+
        }

        pub(super) const VERBS: &[YamlKey] =
            &[$(YamlKey { name: $name, help: concat!($($help),+), with: &[], schema: <$form>::schema },)+];

        impl Verb {
            /// Reads `entry` as the verb `name`, if there is such a verb.
            pub(super) fn read(name: &str, entry: &MapEntry) -> Option<Reading<Self>> {
                match name {
                    $($name => Some(Form::read(&entry.key, &entry.value).map(Self::$variant)),)+
                    _ => None,
                }
            }
        }
    };
}

verbs! {
    /// Do this, said in plain English.
    "step" => Step(Text),
    /// Wait until this holds, said in plain English.
    "expect" => Expect(Text),
    /// Ask about the screen and the docs. Needs a grader, such as `expect_contains`, beside it.
    "ask" => Ask(Text),
    /// Run this command with no terminal, and wait for it to exit. A string is a shell line; a list is its arguments.
    "run" => Run(Run),
    /// Wait until this file exists.
    "file" => File(FileCheck),
    /// Once the test's programs are at rest, nothing is at this path.
    "no_file" => NoFile(Text),
    /// Start this program in a terminal. Later steps go to it, and earlier programs stay up.
    "spawn" => Spawn(Command),
    /// Send later steps to the program that `as` gave this name.
    "switch" => Switch(Name),
    /// Send the program this signal, such as `TERM`.
    "signal" => Signal(Signal),
    /// Type this text, with no Enter.
    "type" => Type(String),
    /// Type this text and submit it once.
    "answer" => Answer(String),
    /// Empty the field.
    "clear" => Clear(True),
    /// Answer a yes-or-no question.
    "confirm" => Confirm(YesOrNo),
    /// Send this text as one paste.
    "paste" => Paste(String),
    /// Press a key, or each key in a list.
    "press" => Press(Vec<KeyName>),
    /// Move to the menu item with this label, and confirm it.
    "choose" => Choose(Text),
    /// Move to the item with this label, and do not confirm it.
    "highlight" => Highlight(Text),
    /// Move to the field of a form that has this label.
    "focus" => Focus(Text),
    /// Tick the checklist items with these labels.
    "tick" => Tick(Vec<Text>),
    /// Untick the checklist items with these labels.
    "untick" => Untick(Vec<Text>),
    /// Click this text with the mouse.
    "click" => Click(Text),
    /// Turn the mouse wheel by this many notches. Negative is up.
    "scroll" => Scroll(i16),
    /// Wait for this text on the screen.
    "see" => See(Text),
    /// Wait for a match of this regular expression on the screen.
    "see_regex" => SeeRegex(Pattern),
    /// Once the program is at rest, this text is absent.
    "see_not" => SeeNot(Text),
    /// Wait for a whole line that is this text, or for several that follow one another. `[..]` stands for any text.
    "see_line" => SeeLine(Vec<Text>),
    /// Wait until these are all the lines that there are. A line of `...` stands for any lines.
    "see_lines" => SeeLines(Any<Text>),
    /// Wait until the output ends on this line.
    "last_line" => LastLine(Text),
    /// Wait until the program has written this text, however long ago.
    "printed" => Printed(Text),
    /// Once the program is at rest, it has not written this text since it started.
    "never_printed" => NeverPrinted(Text),
    /// Wait until the question that is waiting has these words.
    "asked" => Asked(Text),
    /// Wait until the list has exactly these items, in this order.
    "items" => Items(Any<Text>),
    /// Wait until the list has the item with this label.
    "item" => Item(Text),
    /// Wait until the item with this label is highlighted.
    "highlighted" => Highlighted(Text),
    /// Wait until exactly these items are ticked.
    "ticked" => Ticked(Any<Text>),
    /// Wait until the window's title has these words.
    "title" => Title(Text),
    /// Wait until the program is `running`, is `waiting` for input, or has `reacted` to the last input.
    "program" => Program(ProgramState),
    /// Wait until the screen is the saved one of this name.
    "snapshot" => Snapshot(snapshot::Wanted),
    /// Wait until the program has made this HTTP request: a URL or path, with its method first if that matters.
    "requested" => Requested(RequestCheck),
    /// Give the terminal these columns and rows.
    "resize" => Resize(Size),
    /// Wait for the program to exit with this status, with a failure of its own (`nonzero`), or with `any`.
    "exit" => Exit(Status),
}
