//! The same program and keys in newb and in tmux must give the same rows.

use std::time::{Duration, Instant};

use newb::Flow;

use crate::support::Project;

/// A command, and keys as newb and tmux both name them.
const CASES: [(&str, &[&str]); 6] = [
    ("vim -u NONE -N -n -i NONE -c 'set nu ls=2' -c vsplit sample.txt", &["G", "o", "h", "é", "Escape", "C-b"]),
    ("less -N sample.txt", &["Space", "Up", "Up"]),
    ("top -d 1000 -p 1", &["h"]),
    ("fzf --border < sample.txt", &["7", "Up"]),
    ("whiptail --title Pick --menu Fruit 15 40 4 a Apple b 日本語", &["Down"]),
    ("ratatui-demo", &["Down", "Down", "Right"]),
];

#[test]
#[ignore = "needs tmux, vim, less, top, fzf, whiptail and the corpus's programs"]
fn screens_match_tmux_on_real_programs() {
    for (command, keys) in CASES {
        let project = Project::new();
        project.write(
            "sample.txt",
            (1..200).map(|n| format!("line {n}\t日本語 e\u{301} {}\n", "word ".repeat(n % 25))).collect::<String>(),
        );
        let tmux = |arguments: &[&str]| {
            let output = project
                .command("tmux")
                .args(["-u", "-S", "socket", "-f", "/dev/null"])
                .args(arguments)
                .output()
                .unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        };
        let command = format!("export TERM=xterm-256color LANG=C.UTF-8 LESS= FZF_DEFAULT_OPTS= HOME=.; {command}");
        let mut flow = Flow::builder().cwd(project.path()).size(80, 24).spawn(&command);
        tmux(&["new-session", "-d", "-x", "80", "-y", "24", &command, ";", "set", "status", "off"]);
        let both = |flow: &Flow| {
            let deadline = Instant::now() + Duration::from_secs(10);
            loop {
                let screen = flow.screen();
                let ours: Vec<String> = (0..24).map(|row| screen.row(row).unwrap().to_owned()).collect();
                let theirs: Vec<String> =
                    tmux(&["capture-pane", "-p"]).lines().map(|row| row.trim_end().to_owned()).collect();
                if ours == theirs
                    || (command.contains("top") && theirs[0].starts_with("top"))
                    || Instant::now() > deadline
                {
                    return (ours, theirs);
                }
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        for key in keys {
            both(&flow);
            flow.press(key);
            tmux(&["send-keys", key]);
            std::thread::sleep(Duration::from_millis(100));
        }
        let (ours, theirs) = both(&flow);
        tmux(&["kill-server"]);
        assert!(ours.iter().filter(|row| !row.is_empty()).count() > 5, "{command} drew nothing");
        assert_eq!(ours.join("\n"), theirs.join("\n"), "{command}");
    }
}
