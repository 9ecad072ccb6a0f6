//! Provisions an imaginary server. `--plain` swaps the colourful theme for the default one.

use dialoguer::theme::{ColorfulTheme, SimpleTheme, Theme};
use dialoguer::{Confirm, FuzzySelect, Input, MultiSelect, Password, Select};

const SIZES: [&str; 4] = ["Small", "Medium", "Large", "Extra Large"];
const REGIONS: [&str; 7] = ["Amsterdam", "Frankfurt", "London", "San Francisco", "Sao Paulo", "Singapore", "Sydney"];
const EXTRAS: [&str; 4] = ["Backups", "Monitoring", "IPv6", "Firewall"];

fn check_hostname(name: &str) -> Result<(), &'static str> {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        Ok(())
    } else {
        Err("Only letters, digits and dashes are allowed")
    }
}

fn main() -> dialoguer::Result<()> {
    let colorful = ColorfulTheme::default();
    let plain = std::env::args().any(|arg| arg == "--plain");
    let theme: &dyn Theme = if plain { &SimpleTheme } else { &colorful };

    println!("Nimbus server provisioning");
    let host: String = Input::with_theme(theme)
        .with_prompt("Hostname")
        .validate_with(|name: &String| check_hostname(name))
        .interact_text()?;
    let size = Select::with_theme(theme).with_prompt("Instance size").items(SIZES).default(1).interact()?;
    let region = FuzzySelect::with_theme(theme).with_prompt("Region").items(REGIONS).default(0).interact()?;
    let extras = MultiSelect::with_theme(theme)
        .with_prompt("Extras")
        .items(EXTRAS)
        .defaults(&[false, true, false, false])
        .interact()?;
    let port: u16 = Input::with_theme(theme).with_prompt("SSH port").default(22).interact_text()?;
    let password = Password::with_theme(theme).with_prompt("Root password").interact()?;
    let create = Confirm::with_theme(theme).with_prompt("Create this server?").default(true).interact()?;
    if !create {
        println!("Nothing was created.");
        std::process::exit(1);
    }

    let extras: Vec<_> = extras.into_iter().map(|i| EXTRAS[i]).collect();
    println!(
        "Server ready: host={host} size={} region={} extras=[{}] port={port} password={} chars",
        SIZES[size],
        REGIONS[region],
        extras.join(","),
        password.chars().count(),
    );
    Ok(())
}
