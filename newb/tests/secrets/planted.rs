//! Secrets planted at random places, widths, encodings and splits, and looked for in every output.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use serde_json::json;

use crate::support::Project;
use crate::support::scripted_model::{Say, ScriptedModel};
use crate::{assert_hidden, made_up, run_and_collect};

const CASES: u64 = 24;

fn spell(secret: &str, random: &mut fastrand::Rng) -> String {
    let login = format!("{}:{secret}", "u".repeat(random.usize(..3)));
    match random.usize(..7) {
        0 => url::form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
        1 => json!(secret).to_string().replace('/', "\\/"),
        2 => BASE64_STANDARD.encode(login),
        3 => BASE64_URL_SAFE_NO_PAD.encode(login),
        4 => secret.bytes().map(|byte| format!("{byte:02x}")).collect(),
        _ => secret.to_owned(),
    }
}

/// What a program writes to show `spelled`.
fn lay_out(spelled: &str, columns: usize, random: &mut fastrand::Rng) -> String {
    let characters: Vec<char> = spelled.chars().collect();
    let pieces = |width: usize| characters.chunks(width).map(String::from_iter).collect::<Vec<_>>();
    match random.usize(..6) {
        0 => format!("│ {} │", pieces(random.usize(9..columns - 4)).join(" │\n│ ")),
        1 => pieces(random.usize(9..columns - 4)).join("\n  "),
        2 => format!("{}…", &pieces(random.usize(24..characters.len()))[0]),
        3 => pieces(random.usize(1..9)).join("\x1b[1m\x1b[0m"),
        _ => format!("{} {spelled} end", "-".repeat(random.usize(..columns))),
    }
}

#[test]
fn a_planted_secret_is_in_no_output() {
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(14));
    let model = ScriptedModel::always(Say::text("It is ready [screen:1]."));
    let (mut tests, mut variables, mut planted) = (Vec::new(), Vec::new(), Vec::new());
    for case in 0..CASES {
        let mut secret = made_up(case, random.usize(30..90));
        secret.insert_str(random.usize(1..20), ["", "/+", "\"&", "é "][random.usize(..4)]);
        let is_declared = random.bool();
        let name = if is_declared { format!("VALUE_{case}") } else { format!("APP_{case}_TOKEN") };
        let (spelled, columns) = (spell(&secret, &mut random), random.usize(24..100));
        // Some of it may scroll off the top.
        let shown = lay_out(&spelled, columns, &mut random) + &"\nmore".repeat(random.usize(..11));
        project.write(&format!("{case}.shown"), format!("{shown}\nready"));
        let last = [json!({"snapshot": "s"}), json!({"see": "absent"}), json!({"ask": "What is shown?"})];
        let mut last = last[case as usize % 3].clone();
        if last.get("ask").is_some() {
            last["expect_contains"] = "ready".into();
        }
        tests.push(json!({
            "name": format!("case_{case}"),
            "spawn": format!("cat {case}.shown"),
            "size": format!("{columns}x12"),
            "secrets": Vec::from_iter(is_declared.then_some(&name)),
            "steps": [{"exit": 0}, last],
        }));
        planted.extend([spelled, secret.clone()]);
        variables.push((name, secret));
    }
    project.write("README.md", "# Tool\n").write("tests_newb.yaml", json!(tests).to_string());
    let env: Vec<_> = variables.iter().map(|(name, value)| (name.as_str(), value.clone())).chain(model.env()).collect();
    let (ran, mut all) = run_and_collect(&project, &env);

    let snapshots = project.cassettes().into_iter().filter(|file| file.ends_with("s.txt")).count();
    assert_eq!((snapshots, model.requests().len()), (CASES as usize / 3, CASES as usize / 3), "{}", ran.stderr);
    assert!(all.contains("<testsuite") && all.contains("::error") && all.contains("<!doctype html"), "{}", ran.stderr);
    all.extend(model.requests().iter().map(|asked| asked.text()));
    planted.iter().for_each(|text| assert_hidden(text, &all));
}
