//! The program that the terminal benchmark drives. Usage: subject wizard|prompts|flood

use std::io::{self, Write};

fn ask(question: &str) -> io::Result<String> {
    print!("{question}: ");
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_owned())
}

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("wizard") => {
            let answers = [ask("Project name")?, ask("Author")?, ask("Licence")?];
            println!("Created {}", answers.join(" "));
        }
        Some("prompts") => {
            for number in 0..200 {
                println!("got {}.", ask(&format!("Question {number}"))?);
            }
        }
        _ => {
            let line = |n: usize| {
                format!(
                    "\x1b[3{}m{n:06}\x1b[0m compiled \x1b[1;34mmodule_{n}\x1b[0m with a few warnings about nothing at all\n",
                    n % 7 + 1
                )
            };
            let block: String = (0..1000).map(line).collect();
            for _ in 0..20_000_000 / block.len() {
                io::stdout().write_all(block.as_bytes())?;
            }
            println!("THE END");
        }
    }
    Ok(())
}
