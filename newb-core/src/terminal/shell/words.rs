//! Splits a shell line that is only a program and its arguments, for a system that may have no shell.
//! Whatever else a shell would make of a line, it is left to one.

/// `variable` gives the values that `with_values` put in variables. A backslash before an ordinary
/// character is kept, as part of a Windows path.
pub fn plain_words(line: &str, variable: &dyn Fn(&str) -> Option<String>) -> Option<Vec<String>> {
    let is_ordinary = |c: char| c.is_alphanumeric() || "_-./:=,+@%".contains(c);
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut rest = line.trim().chars();
    while let Some(c) = rest.next() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (Some('\''), _) => word.get_or_insert_default().push(c),
            (Some(_), '$') => {
                let (name, after) = rest.as_str().strip_prefix('{')?.split_once('}')?;
                word.get_or_insert_default().push_str(&variable(name).filter(|_| name.starts_with("NEWB_VALUE_"))?);
                rest = after.chars();
            }
            (_, '\\') if !rest.as_str().starts_with(is_ordinary) => return None,
            (_, '`') => return None,
            (None, '\'' | '"') => (quote, _) = (Some(c), word.get_or_insert_default()),
            (None, ' ' | '\t') => words.extend(word.take()),
            (None, '=') if words.is_empty() => return None,
            (None, '~') if word.is_none() => return None,
            (None, _) if !is_ordinary(c) && !"\\~".contains(c) => return None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    (quote.is_none() && !words.is_empty()).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Option<Vec<String>> {
        plain_words(line, &|_| Some("a 'b' $c".to_owned()))
    }

    #[test]
    fn only_a_program_and_its_arguments_are_split() {
        assert_eq!(words(r"C:\RUNNER~1\a.exe  --b=.\c '' ").unwrap(), [r"C:\RUNNER~1\a.exe", r"--b=.\c", ""]);
        assert_eq!(words(r#"a x"${NEWB_VALUE_1}"/y"#).unwrap(), ["a", "xa 'b' $c/y"]);
        for line in
            ["a | b", "a; b", "a\nb", "a > b", "a $B", r#"a "${B}""#, "a *", "a ~", "A=1 a", r"a b\ c", "a 'b", ""]
        {
            assert_eq!(words(line), None, "{line}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_line_that_is_split_has_the_words_that_sh_finds() {
        let pieces =
            ["a", "é", " ", " ", "'", "'", "\"", "\"", "\"${NEWB_VALUE_1}\"", "=", "~", "#", "$", "*", "-", "\n"];
        let (mut random, mut compared) = (fastrand::Rng::with_seed(20), 0);
        while compared < 100 {
            let tail: String = (0..random.usize(1..9)).map(|_| *random.choice(&pieces).unwrap()).collect();
            let line = format!("tool {}", tail.trim_end());
            let Some(found) = words(&line) else { continue };
            let mut sh = std::process::Command::new("/bin/sh");
            let said =
                sh.args(["-c", &format!("printf '<%s>' {line}")]).env("NEWB_VALUE_1", "a 'b' $c").output().unwrap();
            assert_eq!(String::from_utf8(said.stdout).unwrap(), format!("<{}>", found.join("><")), "{line}");
            compared += 1;
        }
    }
}
