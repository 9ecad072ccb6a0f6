//! The copy that `files` makes: its links, and its times.

use std::fs::File;
use std::os::unix::fs::symlink;
use std::time::{Duration, UNIX_EPOCH};

use crate::support::Project;

fn running(script: &str) -> Project {
    let project = Project::with_tests("- {files: data/fixture, spawn: sh -ex check.sh, steps: [exit: 0]}");
    project.write("data/fixture/check.sh", script);
    project
}

#[test]
fn a_link_reads_as_it_did_and_writes_to_no_original() {
    let project = running(
        r#"for link in near sub/up absolute around chain outside twin far folder/file; do
            grep -q original $link; echo "original, changed" >$link
        done
        grep -q changed inside; test "$(readlink sub/up)" = ../inside
        echo again >outside; grep -q again twin
        grep -q changed folder/back/inside
        echo gone >null; test ! -s null
        for link in broken loop; do test -L $link; test ! -e $link; done
        ! (echo new >broken)"#,
    );
    let originals = ["data/fixture/inside", "data/shared", "data/other", "data/more/file"];
    originals.iter().for_each(|file| _ = project.write(file, "original"));
    project.write("data/fixture/sub/keep", "");
    let data = project.path().join("data");
    for (link, target) in [
        ("fixture/near", "inside".into()),
        ("fixture/sub/up", "../inside".into()),
        ("fixture/absolute", data.join("fixture/inside")),
        ("fixture/around", "../fixture/inside".into()),
        ("fixture/chain", "outside".into()),
        ("fixture/outside", "../shared".into()),
        ("fixture/twin", data.join("shared")),
        ("fixture/far", data.join("other")),
        ("fixture/folder", "../more".into()),
        ("more/back", "../fixture".into()),
        ("fixture/null", "/dev/null".into()),
        ("fixture/broken", data.join("new")),
        ("fixture/loop", data.join("fixture/loop")),
    ] {
        symlink::<std::path::PathBuf, _>(target, data.join(link)).unwrap();
    }
    project.test(&[]).passed();
    assert_eq!(originals.map(|file| project.read(file)), ["original"; 4]);
    assert!(!data.join("new").exists());
}

#[test]
fn a_link_to_a_folder_above_is_copied_once_and_a_huge_one_is_refused() {
    let project = running("grep -q beside up/beside; echo new >up/fixture/made; test -f made");
    symlink("..", project.write("data/beside", "beside").path().join("data/fixture/up")).unwrap();
    project.test(&[]).passed();
    File::create(project.path().join("data/huge")).unwrap().set_len(2 << 30).unwrap();
    project.test(&[]).failed("more than the limit of 100000 files or 1 GiB");
}

#[test]
fn the_copy_keeps_modification_times() {
    let project = running("test a -nt b; test c -nt a; test b -nt sub");
    project.write("data/fixture/a", "").write("data/fixture/b", "").write("data/fixture/c", "");
    for (file, seconds) in [("sub", 1000), ("b", 2000), ("a", 3000), ("c", 4000)] {
        let file = File::open(project.write("data/fixture/sub/d", "").path().join("data/fixture").join(file));
        file.unwrap().set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    }
    project.test(&[]).passed();
}
