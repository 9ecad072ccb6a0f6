use newb::{Flow, Key};

use crate::{brief, fails, is_portable};

fn showing_input(modes: &str) -> Flow {
    Flow::spawn(["quirks", "shows-input", modes])
}

/// Each read that the program made, one to a line.
fn reads(flow: &Flow) -> String {
    flow.screen().lines().skip(1).collect::<Vec<_>>().join(" ").replace("\\u{1b}", "^[").replace('"', "")
}

#[test]
fn keys_are_encoded_as_an_xterm_would() {
    for (modes, keys, bytes) in [
        ("", "Up Home F1 F5 Delete PageDown", "^[[A ^[[H ^[OP ^[[15~ ^[[3~ ^[[6~"),
        (r"\e[?1h", "Up End Ctrl+Up", "^[OA ^[OF ^[[1;5A"),
        ("", "Shift+Tab Alt+x ctrl-a ^D Shift+a Ctrl+Alt+Delete Shift+F1", r"^[[Z ^[x \u{1} \u{4} A ^[[3;7~ ^[[1;2P"),
        ("", "ENTER tab Backspace + é Shift+Enter Ctrl+C", r"\r \t \u{7f} + é ^[[13;2u \u{3}"),
    ] {
        let mut flow = showing_input(modes);
        keys.split(' ').for_each(|key| _ = flow.press(key));
        assert_eq!(reads(&flow), bytes);
    }
    fails(showing_input("").try_press("Entr"), "Did you mean `Enter`?");
}

#[test]
fn a_typed_key_sends_what_its_name_does() {
    let keys = [Key::UP, Key::F5, Key::TAB.shift(), Key::of('x').alt(), Key::of('A').ctrl(), Key::of('+').alt()];
    let mut flow = showing_input("");
    keys.iter().for_each(|key| _ = flow.press(key));
    flow.press(Key::of('a').shift()).press(Key::of('a').shift().ctrl()).press(String::from("Space")).press(Key::END);
    assert_eq!(reads(&flow), r"^[[A ^[[15~ ^[[Z ^[x \u{1} ^[+ A ^[[97;6u   ^[[F");
}

#[test]
fn keys_follow_the_kitty_protocol_once_a_program_asks_for_it() {
    for (modes, keys, bytes) in [
        (r"\e[>1u", "Ctrl+I Esc a Enter Shift+Tab Alt+A Ctrl+C", r"^[[105;5u ^[[27u a \r ^[[9;2u ^[[97;4u ^[[99;5u"),
        (r"\e[?1h\e[>1u", "Up F1 F3 Ctrl+Delete", "^[[A ^[[P ^[[13~ ^[[3;5~"),
        (r"\e[>3u", "a Enter Up", r"a ^[[97;1:3u \r ^[[A ^[[1;1:3A"),
        (r"\e[>28u", "a A Enter", "^[[97;;97u ^[[97:65;2;65u ^[[13u"),
        (r"\e[>1u\e[>8u\e[<u", "a Esc", "a ^[[27u"),
        (r"\e[>1u\e[?1049h", "Ctrl+I", r"\t"),
        (r"\e[=9u\e[=8;3u", "a Esc", "a ^[[27u"),
    ] {
        let mut flow = showing_input(modes);
        keys.split(' ').for_each(|key| _ = flow.press(key));
        assert_eq!(reads(&flow), bytes, "{modes}");
    }
    assert_eq!(reads(showing_input(r"\e[>8u").type_text("hi\n")), "^[[104u ^[[105u ^[[13u");
    assert_eq!(reads(showing_input(&r"\e[>1u".repeat(5000)).press("Esc")), "^[[27u");
}

#[test]
fn a_reply_to_a_query_does_not_run_into_a_lone_escape() {
    Flow::spawn("quirks asks-after-escape").press("Esc").see(r#"Esc, then "\u{1b}[0n""#);
}

#[test]
fn on_linux_ctrl_z_stops_a_program_that_was_started_alone() {
    fails(brief().spawn("cat").press("Ctrl+Z").try_type_text("x"), "stopped by a signal");
}

#[test]
fn each_key_and_enter_is_a_keystroke_of_its_own() {
    // Waiting for quiet after each letter would be too slow.
    let wanted = if is_portable() { r"hi \r x \r" } else { r"h i \r x \r" };
    assert_eq!(reads(showing_input("").type_text("hi\nx").press("Enter")), wanted);
}

#[test]
fn a_paste_is_one_piece_and_bracketed_only_when_asked_for() {
    assert_eq!(reads(showing_input("").paste("a\nb")), r"a\rb");
    assert_eq!(reads(showing_input(r"\e[?2004h").paste("a\x1b[201~b")), "^[[200~a[201~b^[[201~");
}

#[test]
fn the_mouse_is_reported_in_the_mode_that_was_asked_for() {
    assert_eq!(
        reads(showing_input(r"\e[?1000h\e[?1006h").click("here").scroll(-1)),
        "^[[<0;7;1M ^[[<0;7;1m ^[[<64;61;21M"
    );
    assert_eq!(reads(showing_input(r"\e[?1000h").click("here")), "^[[M '! ^[[M#'!");
    assert_eq!(reads(showing_input(r"\e[?1049h").scroll(2)), "^[[B ^[[B");
    fails(showing_input("").try_click("here"), "has not turned the mouse on");
    fails(brief().spawn(["quirks", "shows-input", r"\e[?1000h"]).try_click("e"), "2 times");
}

#[test]
fn escape_is_not_read_as_alt_however_long_the_program_waits() {
    for patience in ["25", "400"] {
        Flow::spawn(["quirks", "escape-then-key", patience]).press("Esc").press("x").see("Esc, then x");
    }
}

#[test]
fn a_large_write_completes_while_the_program_prints() {
    Flow::spawn("quirks prints-while-reading").type_text("x".repeat(200_000)).press("Enter").see("read 200000 bytes");
}

#[test]
#[cfg(target_os = "linux")]
fn a_line_that_the_driver_would_cut_is_refused() {
    Flow::spawn("read line; echo got ${#line}").type_text("x".repeat(4095)).press("Enter").see("got 4095");
    fails(Flow::spawn("read line").type_text("x".repeat(4000)).try_type_text("x".repeat(96)), "would cut this line");
}

#[test]
fn text_is_typed_exactly() {
    let text = "--force; $HOME ${HOME} \"a\" 'b' é日";
    Flow::spawn("read -r line; echo \"[$line]\"").type_text(text).press("Enter").see(format!("[{text}]"));
}

#[test]
fn ctrl_c_reaches_the_program_and_not_a_shell_in_front_of_it() {
    Flow::spawn(r#"WHO=me sh -c 'trap "echo stopped $WHO; exit 7" INT; read line'"#)
        .press("Ctrl+C")
        .see("stopped me")
        .exit(7);
    Flow::spawn("cat").press("Ctrl+C").finish();
    Flow::spawn("cat").press("Ctrl+C").exit(130);
}

#[test]
fn ending_a_flow_answers_no_prompt() {
    let folder = tempfile::tempdir().unwrap();
    Flow::builder().cwd(folder.path()).spawn("printf 'Delete? [Y/n]'; read x; touch answered").see("Delete?");
    assert!(!folder.path().join("answered").exists());
}

#[test]
fn files_gives_the_program_a_copy() {
    let source = tempfile::tempdir().unwrap();
    std::fs::create_dir(source.path().join("inner")).unwrap();
    std::fs::write(source.path().join("inner/note"), "old").unwrap();
    let mut flow = Flow::builder().files(source.path()).cwd("inner").spawn("cat note; echo new > note");
    let copy = flow.see("old").exit(0).folder();
    assert_eq!(std::fs::read_to_string(copy.join("note")).unwrap(), "new\n");
    assert_eq!(std::fs::read_to_string(source.path().join("inner/note")).unwrap(), "old");
    drop(flow);
    assert!(!copy.exists());
}

#[test]
fn secrets_and_passwords_are_typed_but_never_shown() {
    let mut flow = brief()
        .env("TOKEN", "tok-123456")
        .secrets(["TOKEN", "UNSET_ONE"])
        .size(12, 10)
        .spawn("read a; stty -echo; read b; echo got $a $b; read c");
    flow.type_text("${TOKEN}\n").type_text("hunter2").press("Enter").see("got tok-123456 hunter2").see("${TOKEN}");
    let error = fails(flow.try_see("hunter2!"), "${PASSWORD_1}");
    assert!(error.contains("${TOKEN}") && !error.contains("3456") && !error.contains("ter2"), "{error}");
    fails(flow.try_type_text("${UNSET_ONE}"), "UNSET_ONE is not set");
}

#[test]
fn one_letter_under_an_answered_list_is_submitted() {
    let script = r#"printf 'Linter:\n  ruff\n> none\n'; read -e -p 'Create it? [Y/n] ' said; echo "got $said""#;
    Flow::spawn(["bash", "-c", script]).confirm(true).see("got y");
}

#[test]
fn text_that_is_drawn_as_dots_is_masked() {
    let script = r#"stty -echo -icanon; printf 'Word: '; while read -r -n 1 key && [ "$key" ]; do word+=$key; printf '*'; done; echo "got $word"; read"#;
    let mut flow = brief().spawn(["bash", "-c", script]);
    let error =
        fails(flow.see("Word:").type_text("marigold7").press("Enter").see("got").try_see("never"), "${PASSWORD_1}");
    assert!(!error.contains("marigold7"), "{error}");
}
