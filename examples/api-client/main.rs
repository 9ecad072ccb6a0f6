//! A small API client: it prints a city's forecast, and can subscribe to alerts for it.
//! It knows nothing of proxies, so its test points `FORECAST_URL` at a recording endpoint.

use std::error::Error;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    run().map(|()| ExitCode::SUCCESS).unwrap_or_else(|cause| {
        eprintln!("forecast: {cause}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<()> {
    let city = prompt("City: ")?.replace(' ', "+");
    print!("{}", call("GET", &format!("/forecast?city={city}&days=2"), "")?);
    if prompt("Subscribe to alerts? [y/N] ")?.eq_ignore_ascii_case("y") {
        print!("{}", call("POST", "/alerts", &format!("city={city}"))?);
    }
    Ok(())
}

fn prompt(question: &str) -> Result<String> {
    print!("{question}");
    std::io::stdout().flush()?;
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().to_owned())
}

/// Plain HTTP/1.0 keeps the example free of dependencies.
fn call(method: &str, path: &str, form: &str) -> Result<String> {
    let url = std::env::var("FORECAST_URL").map_err(|_| "set FORECAST_URL")?;
    let token = std::env::var("FORECAST_TOKEN").map_err(|_| "set FORECAST_TOKEN")?;
    let address = url.strip_prefix("http://").ok_or("FORECAST_URL must look like http://HOST:PORT")?;

    let mut server = TcpStream::connect(address)?;
    let head = format!("{method} {path} HTTP/1.0\r\nHost: {address}\r\nAuthorization: Bearer {token}\r\n");
    let content = format!("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {}\r\n", form.len());
    server.write_all(format!("{head}{content}\r\n{form}").as_bytes())?;

    let mut reply = String::new();
    server.read_to_string(&mut reply)?;
    let (head, body) = reply.split_once("\r\n\r\n").ok_or("the reply was cut short")?;
    match head.split(' ').nth(1) {
        Some(status) if status.starts_with('2') => Ok(body.to_owned()),
        status => Err(format!("the server answered {}: {}", status.unwrap_or("nothing"), body.trim()).into()),
    }
}
