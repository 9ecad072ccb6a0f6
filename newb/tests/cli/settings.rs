//! `newb.toml`: the forms that it may take, and its mistakes, each refused at its line.

use crate::passing;
use crate::support::Project;

#[test]
fn each_kind_of_mistake_is_refused_at_its_line() {
    let cases = [
        ("modle = 'offline'", "unknown key `modle`. Did you mean `model`?"),
        ("[newb]\nmodel = 'offline'", "`newb` starts a table"),
        ("model = offline", "this is not valid TOML"),
        ("model = 5", "`model` must be text in quotes"),
        ("model = 'ofline'", "Did you mean `offline`?"),
        ("record_mode = 'nnoe'", "unknown record mode `nnoe`. Did you mean `none`?"),
        ("trace = 'sometimes'", "Use one of: failed, all, off"),
        ("runtime = 'dokcer'", "`docker`"),
        ("exclude = ['a', '{b']", "`exclude` has a bad pattern"),
        ("exclude = [1]", "`exclude` must be text in quotes"),
        ("timeout = '5'", "`timeout` must be a number of seconds"),
        ("timeout = -1", "`timeout` must be a number of seconds above 0"),
        ("grace = nan", "`grace` must be a number of seconds above 0"),
        ("max_requests = 1.5", "`max_requests` must be a whole number"),
    ];
    let project = Project::with_tests(&passing("a"));
    for (toml, message) in cases {
        project.write("newb.toml", format!("# Mine\n\n{toml}\n")).test(&[]).refused(message).refused("newb.toml:3");
    }
}

#[test]
fn a_number_may_be_written_in_any_way_that_toml_allows() {
    let project = Project::with_tests("- {spawn: sleep 60, steps: [type: a]}");
    for number in ["1", "+1", "0x1", "1.0", "1_0e-1"] {
        project.write("newb.toml", format!("timeout = {number}")).test(&[]).failed("within 1 s");
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    let cases = [
        (format!("exclude = {}", "[".repeat(100_000)), "not valid TOML"),
        (format!("exclude = {}", "{a = ".repeat(100_000)), "not valid TOML"),
        (format!("{}a = 1", "a.".repeat(100_000)), "newb.toml:1"),
        ((0..50_000).map(|n| format!("key{n} = 1\n")).collect(), "unknown key `key0`"),
        ("# padding\n".repeat(1 << 17), "larger than the limit of 1 MiB"),
    ];
    let project = Project::with_tests(&passing("a"));
    for (toml, message) in cases {
        assert!(project.write("newb.toml", toml).test(&[]).refused(message).stderr.len() < 30_000);
    }
}
