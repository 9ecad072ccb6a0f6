//! Whether questions to a slow model overlap, and whether reading grows faster than the docs.
//! Takes the path of the `newb` program.

#[path = "../../../newb/tests/support/scripted_model.rs"]
mod scripted_model;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use scripted_model::{Say, ScriptedModel};
use serde_json::json;

const SLOWEST: Duration = Duration::from_secs(2);
const SIZES: [usize; 2] = [500, 5000];
const ROUNDS: usize = 3;

/// A project with eight questions, and `pages` pages of 1.5 KB whose vocabulary grows with their number.
fn project(pages: usize) -> io::Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir_all(folder.path().join(".cassettes"))?;
    for page in 0..pages {
        let section = |part: usize| {
            let words =
                (0..60).map(|place| format!("word{}", (page * 7919 + part * 613 + place * place * 31) % (pages * 4)));
            format!("## Part {part}\n\nThe gadget{page} setting is here. {}.\n\n", words.collect::<Vec<_>>().join(" "))
        };
        let chapter = folder.path().join(format!("chapter{}", page / 50));
        std::fs::create_dir_all(&chapter)?;
        std::fs::write(
            chapter.join(format!("{page}.md")),
            format!("# Page {page}\n\n{}", [1, 2, 3].map(section).concat()),
        )?;
    }
    let test = |number: usize| format!("- {{prompt: Where is the setting gadget{number}, expect_contains: here}}\n");
    std::fs::write(folder.path().join("tests_newb.yaml"), (1..=8).map(test).collect::<String>())?;
    Ok(folder)
}

/// The seconds that `newb test` takes to pass in `folder`.
fn time(newb: &Path, folder: &Path, env: &[(&str, String)]) -> io::Result<f64> {
    let mut command = Command::new(newb);
    command.arg("test").current_dir(folder).env_clear().env("HOME", folder).envs(env.iter().cloned());
    let started = Instant::now();
    assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success(), "{command:?} failed");
    Ok(started.elapsed().as_secs_f64())
}

fn main() -> io::Result<()> {
    let newb = Path::new(&std::env::args().nth(1).expect("usage: questions NEWB")).canonicalize()?;

    let slow = ScriptedModel::new(|asked| {
        std::thread::sleep(SLOWEST.mul_f64((asked.index + 1) as f64 / 8.0));
        Say::text("It is here.")
    });
    let all = time(&newb, project(10)?.path(), &slow.env())?;
    println!("eight slow questions / the slowest: {:.2} ({all:.2} s / {SLOWEST:?})", all / SLOWEST.as_secs_f64());

    let reader = ScriptedModel::new(|asked| match asked.turn() {
        0 => Say::call(
            "search",
            json!({ "query": format!("{} setting", asked.last().rsplit(' ').next().unwrap_or("")) }),
        ),
        1 => Say::call("read", json!({ "path": asked.last().lines().next() })),
        _ => Say::text("It is here."),
    });
    let projects = [project(SIZES[0])?, project(SIZES[1])?];
    let compare = |name: &str, env: &[(&str, String)]| {
        // The sizes take turns, so that other load falls on both alike.
        let mut best = [f64::MAX; 2];
        for size in (0..2).cycle().take(2 * ROUNDS) {
            best[size] = best[size].min(time(&newb, projects[size].path(), env)?);
        }
        let [few, many] = best;
        println!("{name}, {} pages / {}: {:.1} ({many:.2} s / {few:.2} s)", SIZES[1], SIZES[0], many / few);
        io::Result::Ok(())
    };
    compare("eight offline questions", &[])?;
    for project in &projects {
        time(&newb, project.path(), &reader.env())?;
    }
    compare("eight replayed questions", &[("RECORD_MODE", "none".to_owned())])
}
