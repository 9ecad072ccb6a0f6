//! Finding text on a screen.

/// Exactly as written. Blank space at the end of a line is not on the screen, so it counts as there.
pub(crate) fn contains_exactly(screen: &str, text: &str) -> bool {
    let lines = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    screen.contains(text)
        || screen.match_indices(&lines).any(|(at, _)| {
            !text.ends_with(char::is_whitespace)
                || matches!(screen[at + lines.len()..].chars().next(), None | Some('\n'))
        })
}
