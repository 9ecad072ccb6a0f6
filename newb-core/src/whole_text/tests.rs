use super::*;

#[test]
fn every_character_counts_but_one_final_line_end() {
    for (expected, right, wrong) in [
        ("milk", "milk\n", "milk\n\n"),
        ("milk\n", "milk", "milk \n"),
        ("", "\n", " "),
        ("a\0b", "a\0b", "ab"),
        ("in [..]s", "in 0.3s", "in 1\n2s"),
        ("a[..]a", "aa", "a"),
        ("a\n...\na", "a\na", "a"),
        ("...\nb\nc\n...\nd", "b\nb\nc\nd", "b\nx\nc\nd"),
        ("[[]..]", "[..]", "x"),
        ("[...]", "...", "x"),
    ] {
        let text = WholeText::new(expected);
        assert!(text.matches(right) && !text.matches(wrong), "{expected:?}");
    }
}

#[test]
fn unordered_lines_each_need_a_line_of_their_own() {
    for (expected, right, wrong) in [
        ("a\nb", "b\na", "b\na\na"),
        ("a\na", "a\na", "a"),
        ("a[..]\n[..]b", "ab\nac", "ab\nc"),
        ("b\n...\na", "a\nx\nb", "a\nx"),
    ] {
        let text = WholeText::new(expected).unordered(true);
        assert!(text.matches(right) && !text.matches(wrong), "{expected:?}");
    }
}

#[test]
fn a_rule_accepts_more_lines() {
    let any_case = |own: &str, real: &str| own.eq_ignore_ascii_case(real);
    let text = WholeText::new("One\nTwo").or_lines_where(&any_case);
    assert!(text.matches("ONE\ntwo") && !text.matches("ONE\nthree"));
    assert_eq!(text.rewrite("ONE\nthree"), "One\nthree");
}

#[test]
fn a_rewrite_keeps_the_wildcards_that_still_match() {
    for (expected, actual, rewritten) in [
        ("Took [..]s\nok\n", "new\nTook 3s\nfine\n", "new\nTook [..]s\nfine\n"),
        ("Created demo in [..]s", "Made demo in 0.3s", "Made demo in [..]s"),
        ("Done in [..]", "Error: no such file", "Error: no such file"),
        ("a\n...\n3 files", "a\nx\ny\n4 files", "a\n...\n4 files"),
        ("a\n...", "", ""),
        ("a", "[..]\n...\n", "[[]..]\n[...]"),
    ] {
        assert_eq!(WholeText::new(expected).rewrite(actual), rewritten);
    }
    assert_eq!(WholeText::new("b [..]\na 1").unordered(true).rewrite("a 2\nc\nb 7"), "b [..]\na 2\nc");
}

#[test]
fn a_diff_shows_only_what_differs_and_spells_out_the_invisible() {
    let diff = WholeText::new("in [..]s\n...\nname: x\nend").diff("in 3s\n1\n2\nname:\u{a0}x \nend\r\n");
    assert_eq!(diff, "  in [..]s\n  ...\n- name: x\n- end\n+ name:\\u{a0}x·\n+ end\\r");
    let long: String = (0..5000).map(|number| format!("{number}\n")).collect();
    let diff = WholeText::new(&long).diff(&format!("first\n{long}last"));
    assert_eq!(diff, "+ first\n  0\n  1\n  2\n  …\n  4997\n  4998\n  4999\n+ last");
}

#[test]
fn any_rewrite_matches_and_any_mismatch_has_a_diff() {
    let pieces = ["a", "b", "é", "1", " ", "\n", "\n", "\n", "...", "[..]", "[", "]", "[[]", "[...]", "."];
    let mut random = fastrand::Rng::with_seed(17);
    for round in 0..20_000 {
        let mut text = || (0..random.usize(..9)).map(|_| *random.choice(&pieces).unwrap()).collect::<String>();
        let (expected, actual, unordered) = (text(), text(), round % 2 == 0);
        let whole = WholeText::new(&expected).unordered(unordered);
        let rewritten = whole.rewrite(&actual);
        assert!(WholeText::new(&rewritten).unordered(unordered).matches(&actual), "{expected:?} {actual:?}");
        assert_eq!(whole.diff(&actual).is_empty(), whole.matches(&actual), "{expected:?} {actual:?}");
        assert_eq!(WholeText::new(&escape(&expected)).matches(&actual), lines(&expected) == lines(&actual));
    }
}
