//! The few things that the words beside a block say of it. Each is a guess that a mark overrules.

const OUTPUT: &str =
    "displays gives output outputs print printed prints produces response result results returns shows yields";
const RUN: &str = "execute run running type command commands";
const WRITE: &str = "add append change copy create edit make modify paste put replace save store update write";
const MADE: &str = "created creates generated generates now produced produces resulting writes written";
const SERVER: &str = "ctrl daemon listening serve server serving watch watching";

const SYSTEMS: [(&str, &[&str]); 3] = [
    ("linux", &["linux", "ubuntu", "debian", "fedora", "wsl"]),
    ("macos", &["macos", "mac", "osx"]),
    ("windows", &["windows", "powershell", "cmd"]),
];
/// Words that leave a heading about nothing but the system that it names.
const FILLER: &str = "and install installation instructions only or setup users";

/// A sentence, a heading or a label.
#[derive(Clone, Copy, Default)]
pub(super) struct ProseText<'a>(pub &'a str);

/// Its sentences, in order.
pub(super) fn sentences(paragraph: &str) -> Vec<ProseText<'_>> {
    let (mut found, mut start, mut in_code) = (Vec::new(), 0, false);
    for (at, c) in paragraph.char_indices() {
        in_code ^= c == '`';
        let rest = &paragraph[at + c.len_utf8()..];
        if !in_code
            && ".!?".contains(c)
            && rest.strip_prefix(' ').is_some_and(|next| !next.starts_with(char::is_lowercase))
        {
            found.push(ProseText(&paragraph[start..at]));
            start = at + 2;
        }
    }
    found.extend([ProseText(&paragraph[start..])]);
    found
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

impl<'a> ProseText<'a> {
    /// Those outside its inline code.
    fn words(self) -> Vec<&'a str> {
        let words = self.0.split('`').step_by(2).flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        words.filter(|word| !word.is_empty()).collect()
    }

    pub(super) fn has(self, list: &str) -> bool {
        self.words().iter().any(|word| is_in(list, word))
    }

    fn ends_in(self, list: &str) -> bool {
        self.words().iter().rev().take(2).any(|word| is_in(list, word))
    }

    fn says_you_will_see(self) -> bool {
        self.words().windows(2).any(|pair| is_in("should will ll you", pair[0]) && is_in("see get", pair[1]))
    }

    pub(super) fn mentions_output(self) -> bool {
        !self.starts_with("to") && (self.has(OUTPUT) || self.says_you_will_see())
    }

    /// Strong enough to overrule a block's language.
    pub(super) fn introduces_output(self) -> bool {
        let is_task = self.has("to if") || self.has(RUN) || self.starts_with("print");
        !is_task && (self.ends_in(OUTPUT) || self.says_you_will_see())
    }

    /// It tells the reader to open an address or to enter its inline code, which newb does not do.
    pub(super) fn has_its_own_action(self) -> bool {
        self.0.contains("://")
            || self.has("browser")
            || (self.has("run type enter") && self.0.split('`').skip(1).step_by(2).any(|code| code.contains(' ')))
    }

    pub(super) fn introduces_commands(self) -> bool {
        self.ends_in(RUN)
    }

    fn starts_with(self, word: &str) -> bool {
        self.words().first().is_some_and(|first| is_in(word, first))
    }

    /// "This will create" asks nothing of the reader.
    pub(super) fn asks_to_write(self) -> bool {
        let words = self.words();
        let is_forecast =
            |at: usize| at > 0 && is_in("will should", words[at - 1]) && !(at > 1 && is_in("you we", words[at - 2]));
        words.iter().enumerate().any(|(at, word)| is_in(WRITE, word) && !is_forecast(at))
    }

    pub(super) fn asks_to_add(self) -> bool {
        self.has("append") || (self.has("add") && !self.has("create"))
    }

    pub(super) fn tells_what_was_made(self) -> bool {
        let is_about_reader = self.has("you we") && self.has("created written") && !self.has("should will");
        !self.asks_to_write() && !is_about_reader && (self.has(MADE) || self.has(WRITE))
    }

    pub(super) fn mentions_a_server(self) -> bool {
        self.has(SERVER)
            || self.words().windows(2).any(|pair| is_in("another second", pair[0]) && is_in("terminal shell", pair[1]))
    }

    /// Whether a heading or a sentence is for other systems alone: "Windows", or "On macOS, run".
    pub(super) fn is_for_another_system(self) -> bool {
        let words = self.words();
        let is_bare = words.iter().all(|word| system_of(word).is_some() || is_in(FILLER, word));
        // "For windows that overlap" is about something else, and so is a system that is named in passing.
        let is_placed = words
            .windows(2)
            .take(6)
            .any(|pair| is_in("on for under", pair[0]) && pair[1] != "windows" && system_of(pair[1]).is_some());
        (is_bare || (is_placed && !self.has("also too not except unlike like as than")))
            && self.names_only_other_systems()
    }

    /// Enough for the label of a tab.
    pub(super) fn names_only_other_systems(self) -> bool {
        let mut named = self.words().into_iter().filter_map(system_of).peekable();
        named.peek().is_some() && named.all(|system| system != std::env::consts::OS) && !self.has("unix posix")
    }
}

fn system_of(word: &str) -> Option<&'static str> {
    SYSTEMS
        .iter()
        .find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
        .map(|(system, _)| *system)
}
