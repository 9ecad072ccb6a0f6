//! Just enough shell grammar to tell where a command ends. It never changes a command's text, and
//! what it cannot make out stays in one piece for the shell to judge.

use std::ops::Range;

/// What a stretch of shell text is made of.
#[derive(Debug, Default)]
pub struct Scan {
    /// A quote, a here-document or a compound command is open, or the last line goes on.
    pub is_unfinished: bool,
    /// The whole commands. Running them in turn until one fails is the same as running the text with `&&` between.
    pub commands: Vec<Range<usize>>,
    /// The same, with those that `&&` joins left together.
    pub statements: Vec<Range<usize>>,
    pub has_pipe: bool,
    /// Each part of a pipeline but its last, however deep it stands.
    pub writers: Vec<Range<usize>>,
    /// A command follows the end of a line.
    pub has_several_lines: bool,
    /// Where each `&` that starts a job ends.
    jobs: Vec<usize>,
    /// Where a `${` does not stand among bare words.
    pub(super) quoted: Vec<(Range<usize>, Quoting)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Quoting {
    Single,
    /// Variables are expanded and not split, as also in arithmetic and most here-documents.
    Double,
    /// A here-document in which nothing is expanded.
    Verbatim,
}

impl Scan {
    pub fn starts_background(&self) -> bool {
        !self.jobs.is_empty()
    }
}

/// After these words a command may start.
const LEADERS: [&str; 10] = ["if", "then", "elif", "else", "while", "until", "do", "{", "!", "time"];

/// In `open`, from the `in` of a `case` or a `;;` up to the bracket that ends a pattern.
const PATTERN: &str = "pattern)";

/// Text that nests deeper counts as unfinished, which keeps a scan linear.
const MAX_DEPTH: usize = 100;

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    scan: Scan,
    /// What closes each open quote, bracket and compound command.
    open: Vec<&'static str>,
    /// Where the last part of a pipeline began, at each depth.
    parts: Vec<usize>,
    /// The words that end the here-documents of this line.
    documents: Vec<(String, Quoting)>,
    /// Where the present command starts, and where each `&&` in it stands.
    start: usize,
    separators: Vec<usize>,
    /// It has `||`, `&` or a here-document, so its parts cannot be run apart.
    is_one_piece: bool,
    mid_command: bool,
    wants_more: bool,
    has_ended_line: bool,
}

pub fn scan(text: &str) -> Scan {
    let mut scanner = Scanner { text, ..Scanner::default() };
    while scanner.at < text.len() && scanner.open.len() <= MAX_DEPTH {
        match scanner.open.last() {
            Some(&("\"" | "`")) => scanner.in_quotes(),
            _ => scanner.token(),
        }
    }
    let is_open = scanner.wants_more || !scanner.open.is_empty() || !scanner.documents.is_empty();
    scanner.scan.is_unfinished |= is_open;
    scanner.end_command(text.len());
    scanner.scan
}

/// The text with a line of `check` after each statement, or as it is if it is not whole.
pub fn with_checks(text: &str, check: &str) -> String {
    let scan = scan(text);
    if scan.is_unfinished {
        return text.to_owned();
    }
    scan.statements.into_iter().map(|span| format!("{}\n{check}\n", &text[span])).collect()
}

/// The text with `command` run after each job is started, or as it is if it is not whole.
pub fn after_each_job(text: &str, command: &str) -> String {
    let scan = scan(text);
    let cuts = [&[0][..], if scan.is_unfinished { &[] } else { scan.jobs.as_slice() }, &[text.len()]].concat();
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect::<Vec<_>>().join(&format!(" {command}; "))
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, start: &str) -> bool {
        let found = self.rest().starts_with(start);
        self.at += if found { start.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_character(&mut self) {
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
    }

    fn close(&mut self, closer: &str) -> bool {
        self.open.pop_if(|open| *open == closer).is_some()
    }

    fn in_quotes(&mut self) {
        let quote = self.open[self.open.len() - 1];
        if self.take(quote) {
            self.open.pop();
            self.mid_command = true;
        } else if self.take("$(") {
            self.open.push(")");
            self.mid_command = false;
        } else {
            self.note_variable(quote == "\"");
            self.take("\\");
            self.skip_character();
        }
    }

    fn note_variable(&mut self, is_quoted: bool) {
        if is_quoted && self.rest().starts_with("${") {
            self.scan.quoted.push((self.at..self.at + 1, Quoting::Double));
        }
    }

    fn token(&mut self) {
        let at = self.at;
        let starts_word = self.text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || ";&|(".contains(c));
        if !self.take_while(|c| c == ' ' || c == '\t').is_empty() || self.take("\\\n") {
        } else if starts_word && self.take("#") {
            self.take_while(|c| c != '\n');
            self.start = if self.text[self.start..at].trim().is_empty() { self.at } else { self.start };
        } else if self.take("\n") {
            self.skip_documents();
            if !self.wants_more {
                self.has_ended_line |= !self.parts.is_empty();
                self.separate(self.at);
            }
        } else if self.open.last() == Some(&"esac") && [";;&", ";;", ";&"].iter().any(|end| self.take(end)) {
            self.open.push(PATTERN);
        } else if self.open.last() == Some(&PATTERN) && (self.take("|") || self.take("(")) {
        } else if self.take(";") {
            if self.documents.is_empty() {
                self.separate(at);
            }
        } else if self.take("&&") {
            self.separators.extend(self.open.is_empty().then_some(at));
            (self.mid_command, self.wants_more) = (false, true);
        } else if self.take("|") {
            let is_or = self.take("|");
            self.is_one_piece |= is_or;
            if !is_or && !self.open.iter().any(|open| ["]]", "))"].contains(open)) {
                self.scan.has_pipe = true;
                self.scan.writers.extend(self.parts.get(self.open.len()).map(|start| *start..at));
            }
            self.take("&");
            (self.mid_command, self.wants_more) = (false, true);
        } else if ["&>", ">&", "<&", ">|", "<<<"].iter().any(|redirection| self.take(redirection)) {
            self.enter_command(at);
        } else if self.take("&") {
            // It is also an operator in arithmetic, ends a branch of `case`, and is text in `${a/&/b}`.
            let in_braces =
                self.text[..at].rfind(['{', '}', '&']).is_some_and(|last| self.text[..=last].ends_with("${"));
            let is_other =
                in_braces || self.text[..at].ends_with(';') || self.open.iter().any(|open| ["))", "]]"].contains(open));
            self.scan.jobs.extend((!is_other).then_some(self.at));
            (self.is_one_piece, self.mid_command) = (true, false);
        } else {
            self.wants_more = false;
            self.word(starts_word);
        }
    }

    /// Says whether a command begins here.
    fn enter_command(&mut self, at: usize) -> bool {
        let begins = !std::mem::replace(&mut self.mid_command, true);
        if begins {
            self.scan.has_several_lines |= self.has_ended_line;
            self.parts.resize(self.open.len(), at);
            self.parts.push(at);
        }
        begins
    }

    fn word(&mut self, starts_word: bool) {
        let is_first = self.enter_command(self.at) && starts_word;
        let start = self.at;
        self.note_variable(self.open.contains(&"))"));
        if self.take("\\") {
            self.wants_more = self.rest().is_empty();
            self.skip_character();
        } else if self.take("$'") {
            while !self.rest().is_empty() && !self.rest().starts_with('\'') {
                self.take("\\");
                self.skip_character();
            }
            self.scan.is_unfinished |= !self.take("'");
        } else if self.take("${") {
            let mut depth = 1;
            while depth > 0 && !self.rest().is_empty() {
                depth += i32::from(self.rest().starts_with("${")) - i32::from(self.rest().starts_with('}'));
                self.take("\\");
                self.skip_character();
            }
        } else if self.take("'") {
            self.take_while(|c| c != '\'');
            self.scan.quoted.push((start..self.at, Quoting::Single));
            self.scan.is_unfinished |= !self.take("'");
        } else if let Some(quote) = ["\"", "`"].into_iter().find(|quote| self.take(quote)) {
            self.open.push(quote);
        } else if self.take("((") {
            self.open.extend([")", "))"]);
        } else if self.take("(") {
            self.open.push(")");
            self.mid_command = false;
        } else if self.take(")") {
            // A pattern of `case` is followed by commands, and `name()` by a body.
            self.mid_command =
                !self.close(PATTERN) && (self.close(")") || self.close("))")) && !self.text[..self.at].ends_with("()");
        } else if !self.open.contains(&"))") && self.take("<<") {
            self.take("-");
            self.take_while(|c| c == ' ');
            let end = self.take_while(|c| !c.is_whitespace() && !";&|<>)".contains(c));
            let bare = end.replace(['\'', '"', '\\'], "");
            let quoting = if bare == end { Quoting::Double } else { Quoting::Verbatim };
            self.documents.push((bare, quoting));
            self.is_one_piece = true;
        } else {
            match self.take_while(|c| !c.is_whitespace() && !";&|<>()'\"`\\$".contains(c)) {
                "" => self.skip_character(),
                "]]" => _ = self.close("]]"),
                "in" if self.close("in") => self.open.push(PATTERN),
                "esac" if self.close(PATTERN) => _ = self.close("esac"),
                _ if self.open.last() == Some(&PATTERN) => {}
                word if is_first => self.keyword(word),
                _ => {}
            }
        }
    }

    fn keyword(&mut self, word: &str) {
        match word {
            "if" => self.open.push("fi"),
            "case" => self.open.extend(["esac", "in"]),
            "for" | "select" | "while" | "until" => self.open.push("done"),
            "{" => self.open.push("}"),
            "[[" => self.open.push("]]"),
            "function" => {
                self.take_while(|c| c == ' ');
                self.take_while(|c| !c.is_whitespace() && c != '(');
            }
            _ => _ = self.close(word),
        }
        self.mid_command = !LEADERS.contains(&word) && word != "function";
    }

    fn skip_documents(&mut self) {
        for (end, quoting) in std::mem::take(&mut self.documents) {
            let (start, mut is_closed) = (self.at, false);
            while !is_closed && !self.rest().is_empty() {
                is_closed = self.take_while(|c| c != '\n').trim_start_matches('\t') == end;
                self.take("\n");
            }
            self.scan.quoted.push((start..self.at, quoting));
            self.scan.is_unfinished |= !is_closed;
        }
    }

    fn separate(&mut self, end: usize) {
        self.mid_command = false;
        if self.open.is_empty() {
            self.end_command(end);
        }
    }

    fn end_command(&mut self, end: usize) {
        let is_one_piece = std::mem::take(&mut self.is_one_piece) || self.wants_more;
        let separators = std::mem::take(&mut self.separators).into_iter().filter(|_| !is_one_piece);
        let mut start = std::mem::replace(&mut self.start, self.at);
        let known = self.scan.commands.len();
        for end in separators.chain([end]) {
            let text = &self.text[start..end];
            // A line that goes on before or after an `&&` has nothing left to go on to.
            let trimmed = text.trim_start().trim_start_matches("\\\n").trim_start();
            let from = end - trimmed.len();
            let trimmed = trimmed.trim_end_matches([' ', '\t']).trim_end_matches("\\\n").trim_end_matches('\n');
            if !trimmed.is_empty() {
                self.scan.commands.push(from..from + trimmed.len());
            }
            start = end + "&&".len();
        }
        if let added @ [first, ..] = &self.scan.commands[known..] {
            self.scan.statements.push(first.start..added[added.len() - 1].end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::scan;

    #[test]
    fn text_is_cut_only_between_whole_commands() {
        let cases: &[(&str, &[&str])] = &[
            ("a; b && c\nd", &["a", "b", "c", "d"]),
            ("a && b || c", &["a && b || c"]),
            ("a \\\n  && b &&\n  c", &["a", "b", "c"]),
            ("# it's a note\na # b; c", &["a # b; c"]),
            ("echo 'a;b' \"c;$(d \";\")\" e\\;f a#b; g", &["echo 'a;b' \"c;$(d \";\")\" e\\;f a#b", "g"]),
            ("for x in a done; do b && c; done; d", &["for x in a done; do b && c; done", "d"]),
            ("case $x in a) b;; *) if c; then d; fi;; esac\ne", &["case $x in a) b;; *) if c; then d; fi;; esac", "e"]),
            ("f() { a; b; }; function g { c; }; f", &["f() { a; b; }", "function g { c; }", "f"]),
            ("cat <<'E' >f && a\nit's; \nE\nb", &["cat <<'E' >f && a\nit's; \nE", "b"]),
            ("[[ a && b ]] && echo $((1<<2)) ${#x} $#; c", &["[[ a && b ]]", "echo $((1<<2)) ${#x} $#", "c"]),
            ("a && b 2>&1 &\nc", &["a && b 2>&1 &", "c"]),
            ("echo $'it\\'s'; (a; b)", &["echo $'it\\'s'", "(a; b)"]),
        ];
        for (text, commands) in cases {
            let scan = scan(text);
            let found: Vec<&str> = scan.commands.into_iter().map(|span| text[span].trim()).collect();
            assert_eq!((found.as_slice(), scan.is_unfinished), (*commands, false), "{text}");
        }
    }

    #[test]
    fn the_writers_of_pipelines_are_found_at_any_depth() {
        let cases: &[(&str, &[&str])] = &[
            ("a && ! X=1 b 2>&1 | c |& d || e", &["X=1 b 2>&1", "c"]),
            ("if a | b; then >&2 c |\n d; fi | e", &["a", ">&2 c", "if a | b; then >&2 c |\n d; fi"]),
            ("x \"$(a | b) |\" $(c | d) | e", &["a", "c", "x \"$(a | b) |\" $(c | d)"]),
            ("case $x in a|b) c | d;; (if|f) g;; esac; { h; } | (i) | j", &["c", "{ h; }", "(i)"]),
            ("[[ a =~ (b|c) ]]; echo $((1|2)) ${x//|/${y}} '|' \\| >| f # |", &[]),
            ("cat <<E | a\nb | c\nE", &["cat <<E"]),
        ];
        for (text, writers) in cases {
            let scan = scan(text);
            let found: Vec<&str> = scan.writers.into_iter().map(|span| text[span].trim()).collect();
            assert_eq!((&found[..], scan.has_pipe, scan.is_unfinished), (*writers, !found.is_empty(), false), "{text}");
        }
    }

    #[test]
    fn an_open_construct_wants_another_line() {
        for text in ["a \\", "a |", "a && # why", "echo 'a", "echo \"a", "if a; then", "cat <<E", "cat <<E\na", "(a"] {
            assert!(scan(text).is_unfinished, "{text}");
        }
    }

    #[test]
    fn any_text_is_cut_in_order_and_loses_no_word() {
        let pieces = "x é ; && || | & ( ) (( $( $' ' \" ` \\ \n \t \u{a0} << { } if fi for done function";
        let (pieces, mut random) = (pieces.split(' ').chain([" "]).collect::<Vec<_>>(), fastrand::Rng::with_seed(7));
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let commands = scan(&text).commands;
            assert!(commands.windows(2).all(|pair| pair[0].end <= pair[1].start), "{text:?}");
            let kept: usize = commands.into_iter().map(|span| text[span].matches('x').count()).sum();
            assert_eq!(kept, text.matches('x').count(), "{text:?}");
        }
    }
}
