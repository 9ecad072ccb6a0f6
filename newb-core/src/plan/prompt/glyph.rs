//! What symbols and colours commonly mean in a prompt. These only name what the layout has found.

use crate::terminal::{Color, Style};

const WALLS: &str = "│┃║";
const ARROWS: &str = ">❯›»▸▶►➜→➤‣⮞⟩〉👉*";
const SCROLL_HINTS: &str = "^v↑↓▲▼⌃⌄";
const ASKING: &str = "?◆▲";
const ANSWERED: &str = "✔✓√◇✖✘";
const TICKED: &str = "◉●◼■☑☒✔✓√✅⬢◆▣⦿";
const UNTICKED: &str = "◯○◻□☐⬚⬡◇⬜✗•·";
/// These part a question from its answer, and mean nothing else.
pub(super) const SEPARATORS: [char; 6] = ['›', '‣', '»', '…', '·', '❯'];

fn is_one_of(set: &str, mark: &str) -> bool {
    let mut letters = mark.chars().filter(|c| *c != '\u{fe0f}');
    letters.next().is_some_and(|c| set.contains(c)) && letters.next().is_none()
}

pub(super) fn is_wall(mark: &str) -> bool {
    is_one_of(WALLS, mark)
}

/// Any part of a frame or a rule.
pub(super) fn is_frame(mark: &str) -> bool {
    mark.starts_with(|c| ('\u{2500}'..='\u{257f}').contains(&c))
}

pub(super) fn is_corner(mark: &str) -> bool {
    is_one_of("┌└╭╰├╔╚┏┗", mark)
}

pub(super) fn is_arrow(mark: &str) -> bool {
    is_one_of(ARROWS, mark) || ["->", "=>"].contains(&mark)
}

pub(super) fn is_scroll_hint(mark: &str) -> bool {
    is_one_of(SCROLL_HINTS, mark)
}

pub(super) fn is_asking(mark: &str) -> bool {
    is_one_of(ASKING, mark) || mark == "[?]"
}

pub(super) fn is_answered(mark: &str) -> bool {
    is_one_of(ANSWERED, mark)
}

/// Whether it could be what points at the highlighted item.
pub(super) fn may_point(mark: &str) -> bool {
    !is_frame(mark) && !is_scroll_hint(mark) && !is_one_of("-?#+~$=!✔✓√", mark) && !mark.starts_with(['[', '('])
}

/// Whether the box is ticked; `None` if it is no box. A tick that is greyed out is an empty box.
pub(super) fn tick(mark: &str, style: Style) -> Option<bool> {
    if mark.starts_with(['[', '(']) && mark != "[?]" {
        return Some(!mark.contains(' '));
    }
    if is_one_of(TICKED, mark) { Some(!is_faint(style)) } else { is_one_of(UNTICKED, mark).then_some(false) }
}

/// The kind of box of which only one is filled at a time.
pub(super) fn is_radio(mark: &str) -> bool {
    is_one_of("●○", mark)
}

pub(super) fn is_faint(style: Style) -> bool {
    let is_grey = |[r, g, b]: [u8; 3]| r.abs_diff(g) < 16 && g.abs_diff(b) < 16 && (40..170).contains(&r);
    style.dim || style.foreground.rgb().is_some_and(is_grey)
}

pub fn is_red(style: Style) -> bool {
    let red = |color: Color| color.rgb().is_some_and(|[r, g, b]| r >= 90 && g <= r / 5 * 2 && b <= r / 5 * 2);
    red(style.foreground) || red(style.background)
}

/// Red, or the magenta that some libraries complain in.
pub(super) fn is_alarming(style: Style) -> bool {
    is_red(style) || style.foreground.rgb().is_some_and(|[r, g, b]| r >= 90 && b >= 90 && g <= r / 5 * 2)
}
