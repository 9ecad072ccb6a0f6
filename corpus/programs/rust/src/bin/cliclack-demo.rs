//! Sets up an imaginary backup job.

fn main() -> std::io::Result<()> {
    cliclack::intro("Stashbox backup setup")?;
    let folder: String = cliclack::input("Which folder should be backed up?")
        .placeholder("/srv/data")
        .validate(|path: &String| if path.starts_with('/') { Ok(()) } else { Err("Please give an absolute path") })
        .interact()?;
    let schedule = cliclack::select("How often?")
        .item("hourly", "Hourly", "uses the most space")
        .item("daily", "Daily", "recommended")
        .item("weekly", "Weekly", "")
        .initial_value("daily")
        .interact()?;
    let skip = cliclack::multiselect("What should be left out?")
        .item("caches", "Caches", "")
        .item("logs", "Log files", "")
        .item("videos", "Videos", "often large")
        .item("hidden", "Hidden files", "")
        .initial_values(vec!["caches"])
        .required(false)
        .interact()?;
    let passphrase = cliclack::password("Encryption passphrase").interact()?;
    let now = cliclack::confirm("Run the first backup now?").interact()?;

    cliclack::outro(format!(
        "Job saved: folder={folder} schedule={schedule} skip=[{}] passphrase={} chars now={now}",
        skip.join(","),
        passphrase.chars().count(),
    ))
}
