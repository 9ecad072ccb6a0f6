//! Books an imaginary train ticket.

use inquire::{Confirm, CustomType, InquireError, MultiSelect, Select, Text, required};

const CITIES: [&str; 14] = [
    "Antwerp", "Basel", "Berlin", "Bern", "Cologne", "Geneva", "Hamburg", "Lyon", "Milan", "Munich", "Paris", "Prague",
    "Vienna", "Zurich",
];

fn main() -> Result<(), InquireError> {
    println!("Railhop ticket desk");
    let name = Text::new("Passenger name:").with_validator(required!("A name is required")).prompt()?;
    let city = Select::new("Where are you going?", CITIES.to_vec()).prompt()?;
    let seats = CustomType::<u8>::new("How many seats?")
        .with_default(1)
        .with_error_message("Please type a whole number")
        .prompt()?;
    let options = vec!["Window seat", "Quiet coach", "Bicycle space", "Hot meal"];
    let options = MultiSelect::new("Travel options:", options).prompt()?;
    let round_trip = Confirm::new("Add a return journey?")
        .with_default(false)
        .with_help_message("Returns are 20% cheaper")
        .prompt()?;

    println!("Booked: passenger={name} to={city} seats={seats} options=[{}] return={round_trip}", options.join(","),);
    Ok(())
}
