//! Writes or compares a page's files. The shell does it, so a path means what it does to the commands,
//! and no link leads out of the runtime.

use newb_core::base::error::{Error, Result};
use newb_core::base::text;

use super::runner::PageRunner;
use crate::follow::output::Comparison;
use crate::follow::plan::{FileMode, PageFile, ShownOutput, text_of};
use crate::runtime::quoted;

impl<'a> PageRunner<'a, '_, '_> {
    pub(super) fn provide(&mut self, file: &'a PageFile<'a>) -> Result<()> {
        let shell = &mut *self.visit.shell;
        let path = file
            .path
            .strip_prefix("~/")
            .map_or_else(|| quoted(&file.path), |rest| format!("\"$HOME\"/{}", quoted(rest)));
        let exists = shell.ask(&format!("test -e {path}"))? == Some(0);
        let (contents, verb) = match file.mode {
            FileMode::WriteIfMissing if exists => return Ok(()),
            FileMode::Compare => return self.compare(file, &path),
            FileMode::WriteOrCompare if exists => return self.compare(file, &path),
            FileMode::Append if exists => (shell.attach(&text_of(file.lines))?, "added to"),
            _ => (shell.attach(&text_of(file.lines))?, "wrote"),
        };
        let write = if verb == "wrote" {
            format!("cat {contents} >|{path}")
        } else {
            format!("{{ [ -z \"$(tail -c 1 {path})\" ] || echo; cat {contents}; }} >>{path}")
        };
        let is_script = file.lines.first().is_some_and(|line| line.text.starts_with("#!"));
        let permit = if is_script { format!(" && chmod +x {path}") } else { String::new() };
        if shell.ask(&format!("mkdir -p -- \"$(dirname -- {path})\" && {write}{permit}"))? != Some(0) {
            return Err(Error::failed(format!(
                "The file at {} cannot be written as `{}`:\n{}",
                file.at,
                file.path,
                text::indent(&shell.output())
            )));
        }
        self.report(self.block).notes.push(format!("{verb} {}", file.path));
        Ok(())
    }

    fn compare(&mut self, file: &'a PageFile<'a>, path: &str) -> Result<()> {
        if self.visit.shell.ask(&format!("cat -- {path}"))? != Some(0) {
            return Err(Error::failed(format!(
                "The page shows the file `{}` at {}, and no command has made it.\nIf the reader is to write it, mark the block `newb: file={0}`.",
                file.path, file.at
            )));
        }
        let (real, command) = (self.visit.shell.output().replace("${NEWB_ROOT}", ""), format!("cat {}", file.path));
        let agrees = Comparison::for_command(&command).matches(&text_of(file.lines), &real);
        self.report(self.block).notes.push(format!("compared with {}", file.path));
        if !file.lines.is_empty() {
            self.judge(
                ShownOutput { lines: file.lines, comments: &[], block: None },
                agrees,
                (file.at, &command),
                &real,
                true,
            );
        }
        Ok(())
    }
}
