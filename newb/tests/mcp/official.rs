use crate::support::{Project, Ran};

#[test]
#[ignore = "needs the official Python client, from .ci/setup/mcp"]
fn the_official_client_leaves_a_test_in_each_revision() {
    let project = Project::new();
    let mut python = project.write("client.py", include_str!("official.py")).command("python-with-mcp");
    let ran = Ran::from(python.arg("client.py").output().expect("python-with-mcp is on PATH"));
    assert_eq!(ran.passed().stdout, "auto 2026-07-28\n2026-07-28 2026-07-28\nlegacy 2025-11-25\n");
    assert_eq!(project.test(&[]).passed().json()["tests_summary"]["passed"], 3);
}
