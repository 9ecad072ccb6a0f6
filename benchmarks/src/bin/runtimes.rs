//! What newb adds to a runtime. Against the bare runtime running a shell that does nothing: the time
//! from starting `newb test` to the newcomer's first command, and to the end of that smallest attempt.
//! Takes the path of the `newb` program and the runtimes' names. Containers use `NEWB_DOCKER_IMAGE`.

use std::path::Path;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

const ROUNDS: usize = 21;

fn bare(runtime: &str) -> Command {
    let image = || std::env::var("NEWB_DOCKER_IMAGE").expect("NEWB_DOCKER_IMAGE names the image");
    let (program, options, image) = match runtime {
        "sandbox" => ("bwrap", "--unshare-all --die-with-parent --ro-bind / / --proc /proc --dev /dev", None),
        "apptainer" => {
            (runtime, "--silent exec --containall --no-privs --no-mount bind-paths --net --network none", Some(image()))
        }
        _ => (runtime, "run --rm --network none", Some(image())),
    };
    let mut command = Command::new(program);
    command.args(options.split(' ')).args(image).args(["/bin/sh", "-c", ":"]);
    command
}

/// In milliseconds, by the clock that the newcomer's shell reads too.
fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).expect("the clock is set").as_secs_f64() * 1e3
}

fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().expect("the command starts");
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    output.stdout
}

/// The bare runtime, newb to the first command, and newb to its end. They take turns, so that other
/// load falls on all alike.
fn round(runtime: &str, attempt: &mut Command) -> [f64; 3] {
    let began = now();
    output(&mut bare(runtime));
    let (between, report, ended) = (now(), output(attempt), now());
    let report: serde_json::Value = serde_json::from_slice(&report).expect("a JSON report");
    let printed = report["tests"][0]["commands"][0]["output"].as_str().and_then(|time| time.parse::<f64>().ok());
    [between - began, printed.expect("bash 5 in the runtime") * 1e3 - between, ended - between]
}

fn main() -> std::io::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let newb = Path::new(&arguments.next().expect("usage: runtimes NEWB RUNTIME...")).canonicalize()?;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("README.md"), "## Quick start\n\n```sh\necho $EPOCHREALTIME 2>made\n```\n")?;
    let test = "- {attempt: Follow the quick start, verify: test -f made, model: offline}";
    std::fs::write(folder.path().join("tests_newb.yaml"), test)?;
    for runtime in arguments {
        let mut attempt = Command::new(&newb);
        attempt.args(["test", "--format", "json", "--runtime", &runtime]).arg(folder.path());
        let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(|_| round(&runtime, &mut attempt)).collect();
        let [alone, first, whole] = [0, 1, 2].map(|which| {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[which]).collect();
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        let against_bare = |time: f64| format!("{:.2} times, {:+.1} ms", time / alone, time - alone);
        println!(
            "{runtime}: bare {alone:.1} ms; start-up {}; whole attempt {}",
            against_bare(first),
            against_bare(whole)
        );
    }
    Ok(())
}
