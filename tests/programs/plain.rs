//! Small behaviours that need no shell and no Unix, for the tests that every system runs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const LINE_END: &str = if cfg!(windows) { "\r\n" } else { "\n" };

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let start = |arguments: &[&str]| {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    };
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["arguments", ref rest @ ..] => println!("{rest:?}"),
        ["variable", name] => println!("{}", std::env::var(name).unwrap_or_else(|_| "unset".to_owned())),
        ["cat"] => drop(io::copy(&mut io::stdin(), &mut io::stdout())?),
        ["count", last] => (1..=last.parse().unwrap()).for_each(|number: u32| println!("line {number}")),
        ["exit", status] => {
            eprintln!("giving up");
            std::process::exit(status.parse().unwrap())
        }
        ["abort"] => std::process::abort(),
        // Paths and line ends are the system's own.
        ["new", name] => {
            let file = Path::new(name).join("src").join("main.txt");
            fs::create_dir_all(file.parent().unwrap())?;
            fs::write(&file, format!("one{LINE_END}two{LINE_END}"))?;
            print!("Wrote {}{LINE_END}It is in {}{LINE_END}", file.display(), std::path::absolute(name)?.display());
        }
        ["hold", file] => {
            let held = File::create(file)?;
            held.lock()?;
            File::create(format!("{file}.held"))?;
            std::thread::sleep(Duration::from_secs(600));
        }
        ["leave", file] => drop(start(&["hold", file])?),
        // The file's holder is a grandchild whose parent has gone.
        ["tree", file] => {
            start(&["leave", file])?.wait()?;
            while !Path::new(&format!("{file}.held")).exists() {
                std::thread::sleep(Duration::from_millis(10));
            }
            print!("Holding> ");
            io::stdout().flush()?;
            io::stdin().read_line(&mut String::new())?;
        }
        ["asks-late"] => {
            println!("Starting");
            std::thread::sleep(Duration::from_millis(1500));
            print!("Name: ");
            io::stdout().flush()?;
            io::stdin().read_line(&mut String::new())?;
            println!("Done");
        }
        ["serve"] => {
            println!("Serving");
            std::thread::sleep(Duration::from_secs(600));
        }
        _ => panic!("unknown arguments"),
    }
    Ok(())
}
