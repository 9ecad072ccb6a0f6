use newb::{Color, Flow};

use crate::{brief, fails};

fn printing(output: &str) -> Flow {
    Flow::builder().size(20, 5).spawn(["printf", output])
}

#[test]
fn shows_text_as_a_terminal_displays_it() {
    for (output, shown) in [
        ("日本語 🚀 done", "日本語 🚀 done"),
        ("e\u{301}a", "e\u{301}a"),
        (r"\033(0lqk\033(B", "┌─┐"),
        (r"a\tb", "a       b"),
        (r"Saved\r\033[2KFailed", "Failed"),
        (r"a\377\376b", "a\u{fffd}\u{fffd}b"),
        (r"a\033[8mhidden\033[0mb", "a      b"),
        ("The configuration was written", "The configuration was written"),
        ("1234567890123456789日本", "1234567890123456789日本"),
        (r"main\033[?1049hother\033[?1049l!", "main!"),
        (r"main\0337\033[?47hother\033[?47l\0338!", "main!"),
        (r"main\033[?1048h\033[?1047h\nother\033[?1047l\033[?1048l!", "main!"),
        (r"ab\033[3bc", "abbbbc"),
        (r"top\033[2;3r\033[2Ha\nb\nc\033[r\033[5Hend", "top\nb\nc\n\nend"),
        (r"old\033[?2026h\rnew\033[?2026l", "new"),
        (r"old\033[?2026h\rnew", "new"),
    ] {
        assert_eq!(&*printing(output).screen(), shown, "{output}");
    }
}

#[test]
fn cells_have_their_colours_and_attributes() {
    let screen =
        printing(r"\033[1;31ma\033[0;4;48;5;200mb\033[0;7;3;38;2;1;2;3m日\033[0;2;9mc\033]0;My title\007").screen();
    let style = |column| screen.cell(0, column).unwrap().style;
    assert!(style(0).bold && style(0).foreground == Color::Indexed(1) && !style(0).underline);
    assert!(style(1).underline && style(1).background == Color::Indexed(200) && !style(1).bold);
    assert!(style(2).inverse && style(2).italic && style(2).foreground == Color::Rgb(1, 2, 3));
    assert!(style(4).dim && style(4).strikethrough);
    assert_eq!([2, 3, 19].map(|column| screen.cell(0, column).unwrap().text), ["日", "", " "]);
    assert_eq!((screen.cell(0, 20), screen.row(5)), (None, None));
    assert_eq!(
        (screen.cursor(), screen.locate("c"), screen.title(), screen.size()),
        ((0, 5), Some((0, 4)), "My title", (20, 5))
    );
}

#[test]
fn repeats_and_saved_titles_are_bounded() {
    assert_eq!(Flow::spawn(["printf", r"x\033[65535b"]).screen().len(), 1001);
    let title = |output: &str| printing(output).screen().title().to_owned();
    assert_eq!(title(&format!(r"\033]0;{}\007", "t".repeat(100_000))).len(), 4096);
    let pushes: String = (0..20).map(|number| format!(r"\033]0;{number}\007\033[22t")).collect();
    assert_eq!(title(&(pushes + &r"\033[23t".repeat(20))), "10");
}

#[test]
fn a_half_drawn_synchronized_frame_is_never_seen() {
    let mut flow = brief().spawn(r"printf '\033[?2026hhalf'; printf '\rwhole\033[?2026l'; read x");
    fails(flow.see("whole").try_see("half"), "not on the screen");
}

#[test]
fn keeps_all_the_output_of_a_program_that_exits_at_once() {
    for _ in 0..20 {
        let mut flow = Flow::spawn("seq 1 1500");
        assert!(flow.exit(0).screen().ends_with("1499\n1500"));
        assert!(flow.scrollback().starts_with("1\n2\n") && flow.scrollback().ends_with("\n1461"));
    }
}

#[test]
fn output_is_what_came_since_the_last_input() {
    let mut flow = Flow::spawn(r"echo before; read x; printf '\033[1mafter'");
    assert_eq!(flow.press("Enter").exit(0).output(), b"\r\n\x1b[1mafter");
}

#[test]
fn answers_queries_that_arrive_a_byte_at_a_time() {
    for (query, end, reply) in [
        (r"\e[5;9H\e[6n", "R", r"[5;9"),
        (r"\e[>5u\e[?u", "u", r"[?5"),
        (r"\e[c", "c", r"[?6"),
        (r"\e]11;?\e\", "\x1b\\", "]11;rgb:0000/0000/0000"),
        (r"\e[18t", "t", "[8;40;120"),
    ] {
        Flow::spawn(["quirks", "asks", query, end]).see(format!("reply \"\\u{{1b}}{reply}\""));
    }
}

#[test]
fn a_resize_reaches_the_program_and_the_screen() {
    let mut flow = Flow::spawn("trap 'stty size' WINCH; stty size; while :; do read x; done");
    assert_eq!(flow.see("40 120").resize(80, 24).see("24 80").screen().size(), (80, 24));
    fails(flow.try_resize(1, 24), "2 to 1000 columns");
}

#[test]
fn each_check_can_fail() {
    let mut flow = brief().spawn("echo ready 13 # deployed\nread x");
    flow.see("ready").see_regex(r"^ready \d+$").see_not("deployed").see("13 ");
    fails(flow.try_see("deployed"), "\"deployed\" is not on the screen");
    fails(flow.try_see("Ready"), "not on the screen");
    fails(flow.try_see_not("ready"), "\"ready\" is on the screen");
    fails(flow.try_see_regex(r"ready \d$"), "Nothing on the screen matches");
    fails(flow.try_see_regex("("), "unclosed group");
    fails(flow.try_see_regex(".*"), "matches every screen");
    fails(flow.try_see(" "), "would check nothing");
    fails(flow.try_exit(0), "has not exited");
    fails(flow.press("Enter").try_exit(1), "exited with status 0");
}

#[test]
fn text_that_the_last_input_erases_does_not_count() {
    let mut flow = brief()
        .grace(std::time::Duration::from_secs(5))
        .spawn("echo Saved; read x; sleep 0.2; printf '\\033[2J'; read x");
    fails(flow.see("Saved").press("Enter").try_see("Saved"), "not on the screen");
}

#[test]
fn on_linux_a_failure_gives_the_step_its_line_the_screen_and_what_came_before() {
    let mut flow = brief().spawn("wizard");
    flow.see("Welcome").type_text("demo").press("Enter");
    let (error, line) = (flow.try_choose("Libraries").unwrap_err(), line!());
    let expected = format!(
        "step 4 failed at tests/terminal/screen.rs:{line}
  choose \"Libraries\"

  The menu has no such item. It offers: Web Application, CLI Tool, CLI Tool (async), Library

  ┌ screen, 120x40, waiting for input ─┐
  │ Welcome to Project Setup Wizard    │
  │ Enter project name: demo           │
  │ Select project type:               │
  │ > Web Application                  │
  │   CLI Tool                         │
  │   CLI Tool (async)                 │
  │   Library                          │
  └────────────────────────────────────┘
  before this: see \"Welcome\" ok, type \"demo\" ok, press Enter ok"
    );
    assert_eq!(error.to_string(), expected);
}
