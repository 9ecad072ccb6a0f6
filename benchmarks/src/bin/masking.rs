//! What masking costs: a test that shows no secret, and a screen that shows many.
//! Takes the path of the `newb` program.

use std::path::Path;
use std::process::{Command, Stdio};

fn main() -> std::io::Result<()> {
    let newb = Path::new(&std::env::args().nth(1).expect("usage: masking NEWB")).canonicalize()?;
    let folder = tempfile::tempdir()?;
    let token = |number: u64| {
        format!("{:032x}", u128::from(number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835))
    };
    let run = |tests: &str, tokens: u64| {
        std::fs::write(folder.path().join("tests_newb.yaml"), tests).expect("the tests can be written");
        let mut command = Command::new(&newb);
        command.arg("test").current_dir(&folder).env("RECORD_MODE", "all").stdout(Stdio::null()).stderr(Stdio::null());
        command.envs((0..tokens).map(|number| (format!("APP_{number}_TOKEN"), token(number))));
        assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
    };

    let quiet = "- {spawn: echo hi, steps: [see: hi, exit: 0]}\n".repeat(50);
    let [without, with] = newb_benchmarks::medians(9, [&|| run(&quiet, 0), &|| run(&quiet, 10)]);
    println!("tests with 10 tokens in the environment / with none: {:.2}", with / without);

    let loud = |rows: usize| format!("- {{spawn: 'yes $APP_0_TOKEN | head -n {rows}', steps: [exit: 0, snapshot: s]}}");
    let [few, many] = newb_benchmarks::medians(9, [&|| run(&loud(450), 10), &|| run(&loud(1800), 10)]);
    println!("a snapshot of 1,800 rows of secrets / of 450: {:.2}", many / few);
    Ok(())
}
