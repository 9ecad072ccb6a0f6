//! What a runtime takes from the machine: parts of `/etc`, and how its engine maps users.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::{project, quick_start};

#[test]
#[ignore = "needs bubblewrap, Java, Maven and man"]
fn java_maven_and_man_work_in_the_sandbox_without_their_passwords() {
    let commands = [
        "echo 'class A { public static void main(String[] a) { java.util.UUID.randomUUID(); } }' > A.java",
        "java A.java",
        "mvn --batch-mode --version",
        "printf '.TH A 1\\n.SH NAME\\nhello\\n' > a.1",
        "man -l a.1 > page",
        "test ! -e /etc/maven/settings.xml && ! ls /etc/java*/management",
    ];
    let keys = json!({ "runtime": "sandbox", "verify": "grep -q hello page", "timeout": 120 });
    project(&quick_start(&commands.join("\n")), keys).test(&[]).passed();
}

#[test]
fn under_rootless_docker_the_container_runs_as_its_root() {
    for (option, user) in [("rootless", "0:0".to_owned()), ("seccomp", own_ids())] {
        let project = project(&quick_start("true"), json!({ "runtime": "docker" }));
        let script = format!(
            "#!/bin/sh\n[ $1 = info ] && echo '  {option}' && touch \"$0.asked\" || echo \"$@\" >> \"$0.log\"; exit 1\n"
        );
        let docker = project.write("bin/docker", script).path().join("bin/docker");
        std::fs::set_permissions(&docker, std::fs::Permissions::from_mode(0o755)).unwrap();
        project.test(&[("PATH", format!("{}:/usr/bin:/bin", project.path().join("bin").display()))]).failed("docker");
        // As root the two mappings are one, so only the question shows.
        assert!(docker.with_extension("asked").exists());
        assert!(project.read("bin/docker.log").contains(&format!("--user {user} ")));
    }
}

fn own_ids() -> String {
    format!("{}:{}", rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw())
}
