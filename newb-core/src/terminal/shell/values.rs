//! Puts a test's values into a shell line. Each travels in a variable, so the shell never reads it
//! as syntax, and a secret stays off the shell's command line.

use super::syntax::{self, Quoting};

/// `line` with a variable for each `${NAME}` that has a value, and those variables.
pub fn with_values(line: &str, value_of: &dyn Fn(&str) -> Option<String>) -> (String, Vec<(String, String)>) {
    let quoted = syntax::scan(line).quoted;
    let (mut text, mut variables, mut done) = (String::new(), Vec::new(), 0);
    for (at, _) in line.match_indices("${") {
        let Some((name, value)) = line[at + 2..].split_once('}').and_then(|(name, _)| Some((name, value_of(name)?)))
        else {
            continue;
        };
        let variable = format!("NEWB_VALUE_{}", variables.len() + 1);
        let is_escaped = line[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1;
        let reference = match quoted.iter().find(|(span, _)| span.contains(&at)).map(|(_, quoting)| *quoting) {
            Some(Quoting::Single) => format!("'\"${{{variable}}}\"'"),
            Some(Quoting::Verbatim) => value.clone(),
            _ if is_escaped => continue,
            Some(Quoting::Double) => format!("${{{variable}}}"),
            None => format!("\"${{{variable}}}\""),
        };
        text.extend([&line[done..at], &reference]);
        done = at + name.len() + "${}".len();
        variables.push((variable, value));
    }
    (text + &line[done..], variables)
}

/// A script for `sh` that carries its own values.
pub fn standalone(script: &str, value_of: &dyn Fn(&str) -> Option<String>) -> String {
    let (script, variables) = with_values(script, value_of);
    let assign = |(name, value): &(String, String)| format!("{name}='{}'\n", value.replace('\'', r"'\''"));
    format!("#!/bin/sh\n{}{script}\n", variables.iter().map(assign).collect::<String>())
}
