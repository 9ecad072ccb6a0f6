//! Plain English, through `Flow` and the `newb` program, against real programs.

#[path = "../../newb/tests/support/mod.rs"]
mod support;

mod cassettes;
mod claims;
mod corpus;
mod exact;
mod model_claims;
mod model_steps;
mod phrasebook;
mod pins;
mod prompts;
mod released;
mod steps;
mod wordings;

use serde_json::{Value, json};
use support::Project;

/// `step` lines and, after a `?`, `expect` lines; `=` is `see`.
fn steps(lines: &[&str]) -> Vec<Value> {
    let step = |line: &&str| match (line.strip_prefix("? "), line.strip_prefix("= ")) {
        (Some(claim), _) => json!({"expect": claim}),
        (_, Some(text)) => json!({"see": text}),
        _ => json!({"step": line}),
    };
    lines.iter().map(step).collect()
}

fn project(spawn: impl Into<Value>, lines: &[&str]) -> Project {
    Project::with_tests(&json!([{"name": "t", "spawn": spawn.into(), "timeout": 2, "steps": steps(lines)}]).to_string())
}

/// Tests that run side by side with no model, each of which must pass, or fail at a given step.
#[derive(Default)]
struct Batch(Vec<(Value, Option<usize>)>);

impl Batch {
    fn passes(&mut self, spawn: impl Into<Value>, lines: &[&str]) {
        self.0.push((json!({"spawn": spawn.into(), "steps": steps(lines)}), None));
    }

    /// At the last step, and no sooner.
    fn fails(&mut self, spawn: impl Into<Value>, lines: &[&str]) {
        self.0.push((json!({"spawn": spawn.into(), "timeout": 1.5, "steps": steps(lines)}), Some(lines.len())));
    }

    /// `claims` has one to a line: true after `+`, false after `-`.
    fn claims(&mut self, spawn: impl Into<Value>, before: &[&str], claims: &str) {
        let spawn = spawn.into();
        for (sign, claim) in claims.lines().filter_map(|line| line.trim().split_once(' ')) {
            let lines =
                [before, &[&format!("? {claim}")]].concat().iter().map(|line| line.to_string()).collect::<Vec<_>>();
            let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
            if sign == "+" { self.passes(spawn.clone(), &lines) } else { self.fails(spawn.clone(), &lines) }
        }
    }

    fn run(self) {
        let named = |(index, (test, _)): (usize, &(Value, _))| {
            let mut test = test.clone();
            test["name"] = format!("test_{index}").into();
            test
        };
        let project = Project::with_tests(&Value::from_iter(self.0.iter().enumerate().map(named)).to_string());
        let report = project
            .newb(&["test", "--format", "json", "--test-threads", "32"], &[("NEWB_TRACE", "off".to_owned())])
            .json();
        let mut wrong = Vec::new();
        for (index, (test, failing_step)) in self.0.iter().enumerate() {
            let result = report["tests"]
                .as_array()
                .unwrap()
                .iter()
                .find(|result| result["name"] == format!("test_{index}"))
                .unwrap();
            match (result["error"].as_str(), failing_step) {
                (None, None) => {}
                (Some(error), Some(step)) if error.starts_with(&format!("step {step} failed")) => {}
                (error, _) => wrong.push(format!("{}\n{}", test["steps"], error.unwrap_or("FALSE PASS"))),
            }
        }
        assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n\n"));
    }
}
