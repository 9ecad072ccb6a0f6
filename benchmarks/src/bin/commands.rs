//! Tests that run one command and compare its output: `newb test` beside trycmd.
//! Takes the path of the `newb` program.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

const ECHO: &str = "/bin/echo";
/// With this for its argument, the benchmark is the process that runs trycmd.
const AS_TRYCMD: &str = "--trycmd";

fn succeed(program: &Path, arguments: &[&OsStr]) {
    let status = Command::new(program).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{program:?} {arguments:?} failed");
}

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let newb = match arguments.as_slice() {
        [flag, folder] if flag == AS_TRYCMD => {
            trycmd::TestCases::new().register_bin("echo", Path::new(ECHO)).case(format!("{folder}/*.toml"));
            return Ok(());
        }
        [newb] => Path::new(newb).canonicalize()?,
        _ => panic!("usage: commands NEWB"),
    };
    let this = std::env::current_exe()?;
    for count in [100, 1000] {
        let folder = tempfile::tempdir()?;
        let mut tests = String::new();
        for number in 0..count {
            tests += &format!(
                "- {{name: t{number}, steps: {{run: {ECHO} hi {number}, stdout: hi {number}, stderr: ''}}}}\n"
            );
            let case = format!("bin.name = 'echo'\nargs = 'hi {number}'\nstdout = \"hi {number}\\n\"\nstderr = ''\n");
            std::fs::write(folder.path().join(format!("t{number}.toml")), case)?;
        }
        let (usual, bare) = (folder.path().join("usual.yaml"), folder.path().join("bare.yaml"));
        std::fs::write(&usual, &tests)?;
        std::fs::write(&bare, format!("defaults: {{isolate: false, http: 'off'}}\ntests:\n{tests}"))?;
        let [theirs, usual, bare] = newb_benchmarks::medians(
            7,
            [
                &|| succeed(&this, &[AS_TRYCMD.as_ref(), folder.path().as_ref()]),
                &|| succeed(&newb, &["test".as_ref(), usual.as_ref()]),
                &|| succeed(&newb, &["test".as_ref(), bare.as_ref()]),
            ],
        );
        let each = |seconds: f64| format!("{:.2} ms ({:.2}×)", seconds * 1e3 / f64::from(count), seconds / theirs);
        println!(
            "{count} tests, each: trycmd {}, newb {}, with no home or proxy {}",
            each(theirs),
            each(usual),
            each(bare)
        );
    }
    Ok(())
}
