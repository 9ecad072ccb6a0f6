//! What newb adds to a runtime's start-up: a whole `newb test` of the smallest attempt, against the
//! bare runtime running a shell that does nothing. Takes the path of the `newb` program and the
//! runtimes' names. Containers use `NEWB_DOCKER_IMAGE`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 21;

fn bare(runtime: &str) -> Command {
    let image = || std::env::var("NEWB_DOCKER_IMAGE").expect("NEWB_DOCKER_IMAGE names the image");
    let (program, options, image) = match runtime {
        "sandbox" => ("bwrap", "--unshare-all --die-with-parent --ro-bind / / --proc /proc --dev /dev", None),
        "apptainer" => (runtime, "--silent exec --containall --net --network none", Some(image())),
        _ => (runtime, "run --rm --network none", Some(image())),
    };
    let mut command = Command::new(program);
    command.args(options.split(' ')).args(image).args(["/bin/sh", "-c", ":"]);
    command
}

fn milliseconds(command: &mut Command) -> f64 {
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("the command starts");
    assert!(status.success(), "{command:?} failed");
    started.elapsed().as_secs_f64() * 1e3
}

fn main() -> std::io::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let newb = Path::new(&arguments.next().expect("usage: runtimes NEWB RUNTIME...")).canonicalize()?;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("README.md"), "## Quick start\n\n```sh\n: >made\n```\n")?;
    let test = "- {attempt: Follow the quick start, verify: test -f made, model: offline}";
    std::fs::write(folder.path().join("tests_newb.yaml"), test)?;
    for runtime in arguments {
        let mut attempt = Command::new(&newb);
        attempt.args(["test", "--runtime", &runtime]).arg(folder.path());
        // They take turns, so that other load falls on both alike.
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| [&mut bare(&runtime), &mut attempt].map(milliseconds)).collect();
        let [alone, with_newb] = [0, 1].map(|which| {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[which]).collect();
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        let (ratio, added) = (with_newb / alone, with_newb - alone);
        println!("{runtime}: {ratio:.2} times, {added:+.1} ms ({with_newb:.1} ms / {alone:.1} ms)");
    }
    Ok(())
}
