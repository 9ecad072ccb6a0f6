use newb::Flow;

use crate::fails;

#[test]
fn text_that_has_scrolled_off_since_the_last_input_is_seen() {
    for rows in [100, 5000] {
        let mut flow = Flow::spawn(format!("echo Error; seq {rows}; read x; read x"));
        flow.see(rows.to_string()).see("Error").see_regex("^Error\n1$");
        fails(flow.try_see_not("Error"), "\"Error\" is");
        flow.press("Enter").see_not("Error");
    }
}

#[test]
fn what_was_cleared_is_not_seen() {
    for clear in [r"\033[2J", r"\033[H\033[J", r"\033c", r"\033[H\033[M", r"\033[?1049h"] {
        Flow::spawn(["printf", &format!(r"Error\n{clear}done")]).exit(0).see("done").see_not("Error");
    }
    Flow::spawn(r"echo Error; seq 100; printf '\033[H\033[2J\033[3J'").exit(0).see_not("Error");
    Flow::spawn(r"printf '\033[?1049h'; echo Error; seq 100").exit(0).see_not("Error");
}

#[test]
fn past_the_limit_absence_cannot_be_shown() {
    let mut flow = Flow::builder().size(10, 5).spawn("echo first; seq 60000; echo last; seq 10");
    flow.exit(0).see("first").see("last");
    fails(flow.try_see_not("Error"), "than newb keeps");
    fails(flow.try_see("55000"), "than newb keeps");
}

#[test]
fn the_echo_of_a_submitted_line_is_not_output() {
    let long = "Marigold ".repeat(30);
    for (program, typed) in [
        ("printf 'Name: '; read x", "Marigold"),
        ("printf 'Name: '; read x", &long),
        ("printf 'Name: '; read x", "日本\tMarigold"),
        ("seq 100; printf 'Name: '; read x; seq 100", "Marigold"),
        ("read x", "Marigold"),
        ("quirks edits-line in-place", "Marigold"),
        ("quirks edits-line in-place", &long),
        ("quirks edits-line redrawn", "Marigold"),
        ("quirks edits-line own-cursor", "Marigold"),
    ] {
        let mut flow = Flow::spawn(program);
        fails(flow.type_text(typed).press("Enter").exit(0).try_see("Marigold"), "Marigold");
    }
    let mut flow = Flow::spawn("printf 'Name: '; read x; read x");
    flow.type_text("Marigolf").press("Backspace").type_text("d").see("Marigold").press("Enter").see("Name: Marigold");
    fails(flow.try_see("Marigold"), "Marigold");
    fails(flow.resize(10, 20).try_see("Marigold"), "Marigold");
    fails(Flow::spawn("read x; read x").paste("one\ntwo\n").exit(0).try_see("two"), "two");
}

#[test]
fn the_same_text_is_output_when_the_program_prints_it() {
    for program in [
        "head -n 1",
        "printf 'Name: '; read x; echo \"Name: $x\"",
        r"read x; printf '\033[H\033[2J%s' $x",
        "stty -echo; read x; echo $x",
        "quirks edits-line in-place; echo Marigold",
        r"quirks edits-line in-place; printf '\033[H\033[2JHello Marigold'",
    ] {
        Flow::spawn(program).type_text("Marigold\n").exit(0).see("Marigold");
    }
}

#[test]
fn a_number_is_not_seen_inside_a_longer_one() {
    for (shown, text) in [("13 files", "3 files"), ("1.3 files", "3 files"), ("is -42", "42"), ("port 8080", "port 80")]
    {
        let mut flow = Flow::spawn(["echo", shown]);
        fails(flow.exit(0).see(shown).see_not(text).try_see(text), text);
    }
    fails(Flow::spawn("printf 'port 80'; sleep 0.2; echo 80").try_see("port 80"), "port 80");
}

#[test]
fn a_tab_a_no_break_space_and_an_accent_match_however_they_are_written() {
    for (shown, sought, other) in [
        ("a\tb", "a\tb", "a\tc"),
        ("a\tb", "a       b", "a b"),
        ("✓ 12\u{a0}kB", "✓ 12 kB", "✓ 2 kB"),
        ("✓ 12 kB", "✓ 12\u{a0}kB", "✗ 12\u{a0}kB"),
        ("cafe\u{301}", "caf\u{e9}", "cafe"),
        ("caf\u{e9}", "cafe\u{301}", "cafe"),
        ("│ 日本 13", "日本 13", "日本 1"),
    ] {
        let mut flow = Flow::spawn(["printf", "%s", shown]);
        flow.exit(0).see(sought).see_not(other);
    }
}
