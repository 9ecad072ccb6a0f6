//! What a test's programs get of the user's home and variables, and what they cannot harm.

use std::path::PathBuf;

use newb::{Flow, newb_test};

use crate::support::Project;

type Env = Vec<(&'static str, String)>;

fn env(pairs: &[(&'static str, &str)]) -> Env {
    pairs.iter().map(|(name, value)| (*name, (*value).to_owned())).collect()
}

fn real_home(project: &Project) -> PathBuf {
    project.path().with_file_name("home")
}

/// The variables that a program gets in a test with these extra keys.
fn seen(project: &Project, keys: &str, env: &Env) -> Vec<String> {
    project.write("tests_newb.yaml", format!("- {{spawn: env >seen, steps: [exit: 0], {keys}}}")).test(env).passed();
    project.read("seen").lines().map(str::to_owned).collect()
}

fn value<'a>(seen: &'a [String], name: &str) -> Option<&'a str> {
    seen.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix('='))
}

#[test]
fn a_test_cannot_wipe_the_users_files_or_read_another_tests() {
    let project = Project::with_tests(&"- {spawn: sh reset.sh, steps: [exit: 0]}\n".repeat(2));
    let script = r#"set -e
        for folder in "$HOME" "$TMPDIR" "$XDG_RUNTIME_DIR"; do test -d "$folder"; test -z "$(ls -A "$folder")"; done
        for folder in "$HOME" "$XDG_CONFIG_HOME" "${GNUPGHOME:-$HOME/.gnupg}"; do
            mkdir -p "$folder"; echo reset >"$folder/notes"
        done"#;
    let files = ["../home/notes", "../config/notes", "../keys/notes"];
    files.iter().for_each(|file| _ = project.write(file, "mine"));
    let folder = |name: &str| project.path().with_file_name(name).display().to_string();
    let env = [("XDG_CONFIG_HOME", folder("config")), ("GNUPGHOME", folder("keys"))];
    project.write("reset.sh", script).newb(&["test", "-j", "1"], &env).passed();
    assert_eq!(files.map(|file| project.read(file)), ["mine"; 3]);
    assert_eq!(project.temp_dir().read_dir().unwrap().count(), 0);
}

#[test]
fn variables_that_differ_between_machines_are_inherited_only_on_request() {
    let machine = [("CI", "true"), ("NO_COLOR", "1"), ("LC_ALL", "C"), ("KITTY_PID", "1"), ("GIT_PAGER", "more")];
    let (project, given) = (Project::new(), env(&[&machine[..], &[("TZ", "EST5"), ("REGION", "north")]].concat()));
    let isolated = seen(&project, "", &given);
    assert_eq!(machine.map(|(name, _)| value(&isolated, name)), [None; 5]);
    assert_eq!(["LANG", "TZ", "REGION"].map(|name| value(&isolated, name).unwrap()), ["C.UTF-8", "UTC", "north"]);

    let own = seen(&project, "env: {CI: yes, HOME: /nowhere}", &given);
    assert_eq!(["CI", "XDG_CONFIG_HOME"].map(|name| value(&own, name).unwrap()), ["yes", "/nowhere/.config"]);

    for (settings, keys) in [("", "isolate: false"), ("isolate = false", "")] {
        let inherited = seen(project.write("newb.toml", settings), keys, &given);
        assert!(given.iter().all(|(name, given)| value(&inherited, name) == Some(given)));
        assert_eq!(value(&inherited, "HOME"), real_home(&project).to_str());
    }
    assert_eq!(value(&seen(&project, "isolate: true", &given), "CI"), None);
    project.write("newb.toml", "isolate = 'no'").test(&[]).refused("`isolate` must be true or false");
}

#[test]
fn newbs_keys_reach_only_a_program_whose_test_names_them() {
    let names = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"];
    let (project, keys) = (Project::new(), env(&names.map(|name| (name, "made-up-7Kq2Xw9Lm4"))));
    for (test, holders) in [
        ("", vec![]),
        ("isolate: false", vec![]),
        ("secrets: OPENAI_API_KEY", vec!["OPENAI_API_KEY"]),
        ("env: {KEY: '${ANTHROPIC_API_KEY}'}", vec!["KEY"]),
    ] {
        let seen = seen(&project, test, &keys);
        assert_eq!(
            seen.iter().filter_map(|line| line.strip_suffix("=made-up-7Kq2Xw9Lm4")).collect::<Vec<_>>(),
            holders
        );
    }
}

#[test]
fn toolchains_are_told_where_they_are_in_the_real_home() {
    let project = Project::new();
    let toolchains = [("RUSTUP_HOME", ".rustup"), ("PYENV_ROOT", ".pyenv"), ("NVM_DIR", ".nvm")];
    toolchains.iter().for_each(|(_, folder)| _ = project.write(&format!("../home/{folder}/version"), ""));
    let seen = seen(&project, "", &env(&[("CARGO_HOME", "/opt/cargo")]));
    for (name, folder) in toolchains {
        assert_eq!(value(&seen, name), real_home(&project).join(folder).to_str());
    }
    assert_eq!((value(&seen, "CARGO_HOME"), value(&seen, "VOLTA_HOME")), (Some("/opt/cargo"), None));
}

#[test]
#[ignore = "needs python3"]
fn python_imports_the_users_packages_but_installs_elsewhere() {
    let project = Project::with_tests("- {spawn: /usr/bin/python3 tool.py, steps: [exit: 0, see: from the user]}");
    let site = project.command("/usr/bin/python3").args(["-m", "site", "--user-site"]).output().unwrap().stdout;
    let site = String::from_utf8(site).unwrap().trim().to_owned();
    project.write(&format!("{site}/greeting.py"), "print('from the user')");
    project.write("tool.py", format!("import greeting, site\nassert site.USER_SITE != {site:?}")).test(&[]).passed();
}

#[test]
fn a_failure_that_may_come_from_the_empty_home_names_the_way_out() {
    let project = Project::new();
    project.write("../home/.config/greet/name", "Ann").write("greet.sh", "echo Your name?; read -r name");
    project.write("quiet.sh", "cat ~/.name 2>/dev/null || echo Hello stranger");
    for (keys, is_hinted) in [
        ("spawn: 'cat ~/.config/greet/name'", true),
        ("spawn: 'echo Not logged in; cat'", true),
        ("spawn: sh greet.sh", true),
        ("spawn: sh quiet.sh", true),
        ("spawn: 'echo Hello; read -r _'", false),
        ("spawn: echo Hello", false),
        ("spawn: 'false', isolate: false", false),
    ] {
        let ran = project.write("tests_newb.yaml", format!("- {{{keys}, timeout: 0.5, steps: [see: Ann]}}")).test(&[]);
        assert_eq!(ran.failed("Ann").stdout.contains("`isolate: false`"), is_hinted, "{keys}");
    }
}

fn flows_share_one_home() {
    Flow::spawn("test ! -e ~/login && echo ann >~/login").exit(0);
    Flow::spawn("cat ~/login").see("ann");
    let real = std::env::var("HOME").unwrap();
    Flow::builder().isolate(false).env("REAL", &real).spawn(r#"test "$HOME" = "$REAL""#).exit(0);
}

#[newb_test]
fn the_flows_of_a_test_share_one_home() {
    flows_share_one_home();
}

#[test]
fn the_flows_of_a_plain_test_share_one_home() {
    flows_share_one_home();
}
