//! Each exact check, where it must hold and where it must not.

use serde_json::{Value, json};

use crate::Batch;

impl Batch {
    /// `checks` has one YAML step to a line: true after `+`, false after `-`.
    fn exact(&mut self, spawn: &str, before: Value, checks: &str) {
        for (sign, check) in checks.lines().filter_map(|line| line.trim().split_once(' ')) {
            let mut steps = before.as_array().unwrap().clone();
            steps.push(serde_json::from_str(check).unwrap());
            let failing = (sign == "-").then_some(steps.len());
            self.0.push((json!({"spawn": spawn, "steps": steps}), failing));
        }
    }
}

#[test]
fn text_and_lines() {
    let mut batch = Batch::default();
    batch.exact(
        r"printf 'gone\n\033[H\033[2J\033[3Jweb   ready\nretry\nretry\n\033[1;31mfailed\033[0m \033[4;44munsaved\033[0m \033[7mx1\033[0m\n[3] 13 files in 12ms\n'",
        json!([]),
        r#"+ {"see_line": "web ready"}
           - {"see_line": "web"}
           + {"see_line": "w[..]y"}
           + {"see_line": ["retry", "retry", "...", "[[]3] [count] files in [time]"]}
           - {"see_line": ["web ready", "failed[..]"]}
           - {"see_line": "[[]3] [time] files in [time]"}
           + {"see_line": "web ready", "last_with": ["web"]}
           - {"see_line": "web ready", "last_with": ["retry"]}
           + {"last_line": "[..] files in [time]"}
           - {"last_line": "retry"}
           + {"see_lines": ["web ready", "..."]}
           - {"see_lines": ["web ready"]}
           - {"see_lines": []}
           + {"see": "saved"}
           - {"see": "saved", "whole_words": true}
           + {"see": "WEB ready", "any_case": true}
           + {"see": "retry", "times": 2}
           - {"see": "retry", "times": 1}
           + {"see": "failed", "after": "retry"}
           - {"see": "web", "after": "retry"}
           - {"see": "web", "after": "nowhere"}
           - {"see_not": "web", "after": "nowhere"}
           + {"see": "failed", "color": "red", "bold": true}
           - {"see": "failed", "color": "green"}
           - {"see": "failed unsaved", "color": "red"}
           - {"see": "retry", "bold": true}
           + {"see": "unsaved", "background": "blue", "underline": true}
           - {"see": "failed", "underline": true}
           + {"see": "x1", "inverse": true}
           - {"see": "unsaved", "inverse": true}
           + {"printed": "gone"}
           - {"see": "gone"}
           - {"printed": "gon", "whole_words": true}
           - {"never_printed": "gone"}
           + {"never_printed": "gon", "whole_words": true}"#,
    );
    batch.exact(
        "printf 'Name: '; read a; printf 'Age: '; read b",
        json!([{"answer": "Ann"}]),
        r#"- {"printed": "Ann"}
           + {"never_printed": "Ann"}
           + {"asked": "Age"}
           - {"asked": "Name"}
           + {"program": "waiting"}"#,
    );
    batch.run();
}

#[test]
fn lists() {
    let mut batch = Batch::default();
    batch.exact(
        "wizard deploy",
        json!([{"press": "Enter"}]),
        r#"+ {"items": ["Backups", "Logs and metrics", "Firewall"]}
           - {"items": ["Backups", "Firewall", "Logs and metrics"]}
           - {"items": ["Backups", "Logs and metrics"]}
           + {"highlighted": "Backups"}
           - {"highlighted": "Firewall"}
           + {"ticked": ["Logs and metrics"]}
           - {"ticked": ["Logs"]}
           - {"ticked": []}
           + {"item": "Backups", "is": "unticked"}
           - {"item": "Backups", "is": "disabled"}
           + {"item": "Snapshots", "is": "absent"}
           - {"item": "Logs", "is": "absent"}"#,
    );
    batch.run();
}

#[test]
fn only_a_failure_of_the_programs_own_is_nonzero() {
    let mut batch = Batch::default();
    for (spawn, sign) in [
        ("exit 3", '+'),
        ("true", '-'),
        ("true && sh -c 'kill -SEGV $$' && true", '-'),
        ("kill -SEGV $$", '-'),
        ("true; no-such-program-here", '-'),
    ] {
        batch.exact(spawn, json!([]), &format!(r#"{sign} {{"exit": "nonzero"}}"#));
    }
    batch.run();
}
