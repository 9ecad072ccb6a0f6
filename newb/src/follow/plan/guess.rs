//! What one block is. The rules are tried in the order in which they stand in `guess`.

use std::collections::BTreeSet;

use newb_core::base::error::{Error, Result};

use super::files::{self, NamedFile};
use super::language::Language;
use super::marks::{self, MarkedRole};
use super::prose::ProseText;
use super::step::{CommandLine, FileMode, PageBlock, PageFile, PageStep, RunBy, ServerRule};
use super::surroundings::Surroundings;
use super::{code, commands};
use crate::docs::{CodeBlock, Location};
use crate::follow::report::BlockKind;
use crate::runtime::quoted;

const NOT_TO_RUN: [&str; 4] = ["ignore", "no_run", "no-run", "notest"];
/// A block that opens with one of these holds commands.
const COMMON_PROGRAMS: &str =
    "cargo cat cd cp curl echo export git go ls mkdir node npm npx pip pip3 pipx python python3 source touch uv yarn";

/// Reads blocks in order, and remembers what the earlier ones did.
#[derive(Default)]
pub(super) struct BlockReader<'a> {
    pub blocks: Vec<PageBlock<'a>>,
    written: BTreeSet<String>,
    /// Every word of the commands so far, and their programs.
    words: BTreeSet<String>,
    programs: BTreeSet<String>,
    imports: String,
}

impl<'a> BlockReader<'a> {
    pub(super) fn add(&mut self, block: PageBlock<'a>) {
        for step in &block.steps {
            match step {
                PageStep::File(file) => self.written.extend([file.path.clone()]),
                PageStep::Run(run) => {
                    for command in run.commands.iter().filter(|command| matches!(command.program, RunBy::Shell)) {
                        let words = command.text.split(|c: char| c.is_whitespace() || "'\"=<>".contains(c));
                        self.words.extend(words.map(str::to_owned));
                        self.programs.extend(
                            commands::program(&command.text)
                                .filter(|_| block.needs_one_of.is_empty())
                                .map(str::to_owned),
                        );
                    }
                }
                PageStep::Skip { .. } => {}
            }
        }
        self.blocks.push(block);
    }

    /// `left_out` is why the block's heading or tab is not for here.
    pub(super) fn read(
        &mut self,
        at: &'a Location,
        code: &'a CodeBlock,
        around: &Surroundings<'_>,
        left_out: Option<String>,
    ) -> Result<PageBlock<'a>> {
        let marks = marks::read(code)?;
        let skipped = match marks.role {
            Some(MarkedRole::Skip) => Some("it is marked `skip`".to_owned()),
            Some(_) => None,
            None if around.before.is_for_another_system() => {
                Some("the text before it is for another system".to_owned())
            }
            None => left_out.or_else(|| {
                let flag = code.attributes.iter().find(|word| NOT_TO_RUN.contains(&word.as_str()))?;
                Some(format!("it says `{flag}`"))
            }),
        };
        if let Some(reason) = skipped {
            return Ok(PageBlock::skipped(at, reason));
        }
        if let Some(fault) = &code.unresolved {
            return Err(Error::undecided(format!("{at}: {fault}\nTo go on without this block, mark it `newb: skip`.")));
        }
        let mut block = match marks.role {
            Some(MarkedRole::File(path)) => {
                let file = PageFile { at, path, lines: &code.lines, mode: FileMode::Write };
                PageBlock::new(at, BlockKind::File, "it is marked `file`", vec![PageStep::File(file)])
            }
            _ if code.lines.iter().all(|line| line.text.trim().is_empty()) => PageBlock::skipped(at, "it is empty"),
            Some(MarkedRole::Output) => self
                .output(at, code, around.previous.or(self.blocks.len().checked_sub(1)), "it is marked `output`")
                .ok_or_else(|| {
                    Error::undecided(format!(
                        "{at}: this is marked `output`, but the block before it has no command that lacks its output."
                    ))
                })?,
            Some(_) => self.marked_run(at, code),
            None => self.guess(at, code, around),
        };
        block.must_fail = marks.fails;
        if let Some(run) = block.last_run().filter(|run| marks.server && run.server != ServerRule::Stopped) {
            run.server = ServerRule::Marked;
        }
        if block.steps.is_empty() && matches!(block.kind, BlockKind::Commands | BlockKind::Code) {
            block = PageBlock::skipped(at, "it has only comments");
        }
        Ok(block)
    }

    fn marked_run(&mut self, at: &'a Location, code: &'a CodeBlock) -> PageBlock<'a> {
        let is_session = commands::first_line(&code.lines).is_some_and(commands::has_dollar);
        let block = self.python_session(at, code).or_else(|| self.code(at, code)).filter(|_| !is_session);
        let block =
            block.unwrap_or_else(|| PageBlock::new(at, BlockKind::Commands, "", commands::all_steps(&code.lines)));
        PageBlock { reason: "it is marked to be run".to_owned(), ..block }
    }

    fn guess(&mut self, at: &'a Location, code: &'a CodeBlock, around: &Surroundings<'_>) -> PageBlock<'a> {
        let (language, lines) = (Language::of(&code.language), code.lines.as_slice());
        let first = commands::first_line(lines).unwrap_or_default();
        // Pages mark a bare object as code for the sake of its colours.
        let is_data = matches!(language, Language::Python | Language::JavaScript) && first.starts_with('{');
        let language = if is_data { Language::Other } else { language };
        let is_for_shell = matches!(language, Language::Script | Language::Session | Language::Plain);
        let run = |reason: &str| {
            PageBlock::new(at, BlockKind::Commands, reason, commands::steps(lines, language == Language::Script))
        };
        if commands::has_dollar(first) {
            return run("it has prompts");
        }
        if first.starts_with("PS ") || first.starts_with("PS>") || first.get(1..3) == Some(":\\") {
            return PageBlock::skipped(at, "its prompt is another system's");
        }
        let by_prose = || {
            files::by_prose(code, around).filter(|_| {
                !around.before.mentions_output() || around.before.asks_to_write() || around.before.has("file")
            })
        };
        let is_command = language == Language::Plain && self.is_plainly_a_command(first);
        let named = files::by_label(code, around.tab)
            .or_else(|| by_prose().filter(|_| !is_command || around.before.asks_to_write()));
        if let Some(named) = named.filter(|_| !first.starts_with(">>>")) {
            return self.file(at, code, around, named);
        }
        if let Some(block) = self.python_session(at, code) {
            return block;
        }
        let has_dollar = lines.iter().any(|line| {
            commands::has_dollar(&line.text) && (is_for_shell || !line.text.starts_with(char::is_whitespace))
        });
        if has_dollar || (is_for_shell && commands::opens_with_prompt(lines) && !around.before.introduces_output()) {
            return run("it has prompts");
        }
        let is_runnable = matches!(language, Language::Script | Language::Python | Language::JavaScript);
        let is_labelled = code.language == "output"
            || code.title.as_deref().or(around.tab).is_some_and(|label| ProseText(label).introduces_output());
        let is_announced =
            if is_runnable { around.before.introduces_output() } else { around.before.mentions_output() };
        let is_plainly_input = (is_for_shell && self.is_plainly_a_command(first)) || code::is_python_import(first);
        if is_announced && !is_plainly_input && around.before.has_its_own_action() {
            return PageBlock::skipped(at, "it is the output of something that only the text describes");
        }
        if is_labelled || (is_announced && !is_plainly_input) {
            let reason = if is_labelled { "it is labelled so" } else { "the text before it says so" };
            return self
                .output(at, code, around.previous, reason)
                .unwrap_or_else(|| PageBlock::skipped(at, "it is output, but no command for it comes just before"));
        }
        if language == Language::Script {
            return run(&format!("its language is `{}`", code.language));
        }
        let by_command = self.named_by_command(code, around);
        if language != Language::Plain
            && let Some(named) = by_command
        {
            return self.file(at, code, around, named);
        }
        if !is_data && let Some(block) = self.code(at, code) {
            return block;
        }
        let could_be_shell = is_for_shell && commands::looks_like_shell(first);
        let unprompted = |reason: &str| PageBlock::new(at, BlockKind::Commands, reason, commands::steps(lines, true));
        let filled = || lines.iter().map(|line| line.text.trim()).filter(|line| !line.is_empty());
        let is_all_shell =
            filled().all(commands::looks_like_shell) && filled().any(|line| self.is_plainly_a_command(line));
        if could_be_shell
            && (is_plainly_input
                || is_all_shell
                || around.before.introduces_commands()
                || (language == Language::Session && !around.is_adjacent))
        {
            return unprompted("it looks like commands");
        }
        if around.is_adjacent
            && (is_for_shell || is_data || code.language == "json")
            && let Some(block) = self.output(at, code, around.previous, "it comes straight after a command")
        {
            return block;
        }
        match by_command {
            Some(named) => self.file(at, code, around, named),
            None if could_be_shell => {
                let block = unprompted("it may be commands, if it names an installed program");
                let texts = block.runs().flat_map(|run| &run.commands).map(|command| command.text.as_str());
                let needs_one_of: Vec<String> = texts.filter_map(commands::program).map(str::to_owned).collect();
                if needs_one_of.is_empty() && block.runs().next().is_some() {
                    PageBlock::skipped(at, "it names no program")
                } else {
                    PageBlock { needs_one_of, ..block }
                }
            }
            None if is_data => PageBlock::skipped(at, "it is data, and nothing names it as a file"),
            None if is_for_shell => PageBlock::skipped(at, "nothing says that it is commands, output or a file"),
            None => {
                PageBlock::skipped(at, format!("newb cannot run `{}`, and nothing names it as a file", code.language))
            }
        }
    }

    fn is_plainly_a_command(&self, line: &str) -> bool {
        let has_option = line
            .split_whitespace()
            .nth(1)
            .is_some_and(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic));
        let is_known = |name: &str| {
            name.starts_with("./")
                || COMMON_PROGRAMS.split(' ').any(|common| common == name)
                || self.programs.contains(name)
        };
        // A program's banner opens with its name too.
        let is_banner = line.split_whitespace().nth(1).is_some_and(|word| {
            word == "version"
                || word.trim_start_matches('v').split('.').filter(|part| part.parse::<u32>().is_ok()).count() > 1
        });
        commands::looks_like_shell(line)
            && !is_banner
            && commands::program(line).is_some_and(|name| has_option || is_known(name))
    }

    fn python_session(&self, at: &'a Location, code: &'a CodeBlock) -> Option<PageBlock<'a>> {
        let is_python = matches!(
            Language::of(&code.language),
            Language::Python | Language::Plain | Language::Session | Language::Script
        ) || code.language == "doctest";
        let start = code.lines.iter().position(code::has_python_prompt).filter(|_| is_python)?;
        // Further down, it may be in a docstring or in a command's dialogue.
        commands::first_line(&code.lines[..start])
            .is_none()
            .then(|| PageBlock::new(at, BlockKind::Code, "it is a Python session", code::python_session(&code.lines)))
    }

    fn code(&mut self, at: &'a Location, code: &'a CodeBlock) -> Option<PageBlock<'a>> {
        let (reason, steps) = match Language::of(&code.language) {
            Language::Python => ("it is Python", code::python(&code.lines)),
            Language::Plain if code::is_python_import(commands::first_line(&code.lines)?) => {
                ("it opens as Python does", code::python(&code.lines))
            }
            Language::JavaScript => ("it is JavaScript", code::javascript(&code.lines, &mut self.imports)),
            _ => return None,
        };
        Some(PageBlock::new(at, BlockKind::Code, reason, steps))
    }

    fn named_by_command(&self, code: &CodeBlock, around: &Surroundings<'_>) -> Option<NamedFile> {
        let next = around.next.filter(|next| {
            matches!(Language::of(&next.language), Language::Script | Language::Session | Language::Plain)
        })?;
        let texts = |step| if let PageStep::Run(run) = step { Some(run.text()) } else { None };
        let texts: Vec<String> = commands::steps(&next.lines, true)
            .into_iter()
            .filter_map(texts)
            .filter(|text| commands::looks_like_shell(text))
            .collect();
        files::by_command(code, &texts, |path| self.written.contains(path) || self.words.contains(path))
    }

    fn file(
        &self,
        at: &'a Location,
        code: &'a CodeBlock,
        around: &Surroundings<'_>,
        named: NamedFile,
    ) -> PageBlock<'a> {
        let NamedFile { path, reason, drops_first_line } = named;
        let lines = &code.lines[usize::from(drops_first_line)..];
        let mode = files::mode(around, self.written.contains(&path), self.words.contains(&path));
        let has_gap =
            lines.iter().any(|line| ["...", "…"].contains(&line.text.trim_matches(|c: char| " \t#/,".contains(c))));
        let is_fragment = path.ends_with(".json")
            && (mode == FileMode::Append || lines.first().is_some_and(|line| line.text.trim_start().starts_with('"')));
        if files::is_outside(&path) {
            PageBlock::skipped(at, format!("the file `{path}` is outside the work folder"))
        } else if mode != FileMode::Compare && (is_fragment || (has_gap && !path.ends_with(".py"))) {
            PageBlock::skipped(at, format!("it shows only a part of `{path}`"))
        } else {
            PageBlock::new(at, BlockKind::File, reason, vec![PageStep::File(PageFile { at, path, lines, mode })])
        }
    }

    /// Gives the block to the last command of block `of`, if that can take it.
    fn output(
        &mut self,
        at: &'a Location,
        code: &'a CodeBlock,
        of: Option<usize>,
        reason: &str,
    ) -> Option<PageBlock<'a>> {
        let (index, source) = (self.blocks.len(), &mut self.blocks[of?]);
        if let [PageStep::File(file)] = source.steps.as_slice() {
            // A program that is shown with its output is meant to be run.
            let program = [(".py", "python3"), (".js", "node"), (".mjs", "node")]
                .into_iter()
                .find(|(end, _)| file.path.ends_with(end))?
                .1;
            source.steps.push(PageStep::Run(CommandLine::of(
                file.at,
                format!("{program} {}", quoted(&file.path)),
                RunBy::Shell,
            )));
        }
        if source.kind == BlockKind::Skipped || matches!(source.steps.last(), Some(PageStep::Skip { .. })) {
            return Some(PageBlock::skipped(at, "it is the output of something that is skipped"));
        }
        source.last_run().filter(|run| run.shown.is_none())?.show(&code.lines, &[], Some(index));
        Some(PageBlock::new(at, BlockKind::Output, reason, Vec::new()))
    }
}
