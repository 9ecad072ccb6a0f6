use newb::Flow;

use crate::fails;

#[test]
fn a_pipeline_fails_if_any_part_does_unless_its_reader_had_enough() {
    for (line, shown, status) in [
        ("sh -c 'echo report; exit 3' | sort", "report", 3),
        ("echo a | sh -c 'cat; exit 4' | cat", "a", 4),
        ("false | cat || echo noticed", "noticed", 0),
        ("x=$(false | cat) && echo missed", "", 1),
        ("seq 1000000 | head -n 1", "1", 0),
        ("while echo y; do :; done | head -n 1 && echo next", "y\nnext", 0),
        ("! seq 1000000 | grep -q 1", "", 1),
        ("if yes | grep -q y; then echo found; fi", "found", 0),
        ("yes | head -n 1\n(echo b) | cat", "y\nb", 0),
        ("cat <<E | sort\nb|\na\nE", "a\nb|", 0),
        ("case b in a|b) echo c | cat;; esac", "c", 0),
    ] {
        assert_eq!(&*Flow::spawn(line).exit(status).screen(), shown, "{line}");
    }
}

#[test]
fn a_pipeline_does_not_change_what_echo_prints() {
    let line = r"echo 'a\tb'";
    assert_eq!(*Flow::spawn(line).screen(), *Flow::spawn(format!("{line} | cat")).screen());
}

#[test]
fn a_command_of_several_lines_stops_at_its_first_failure() {
    for (command, shown, status) in [
        ("echo one\nsh -c 'exit 3'\necho two", "one", 3),
        ("false && true\necho two", "", 1),
        ("! true\necho two", "", 1),
        ("for x in 1 2; do\nfalse\necho $x\ndone", "", 1),
        ("false || true\necho two", "two", 0),
        ("false\necho status $?", "status 1", 0),
        ("false; echo one \\\nline", "one line", 0),
    ] {
        assert_eq!(&*Flow::spawn(command).exit(status).screen(), shown, "{command}");
    }
}

#[test]
fn without_bash_a_pipeline_is_refused() {
    fails(Flow::builder().env("PATH", "/no/such/folder").try_spawn("echo a | echo b"), "Install bash");
    Flow::builder().env("PATH", "/no/such/folder").spawn("echo 'a | b'; echo c").see("a | b");
}
