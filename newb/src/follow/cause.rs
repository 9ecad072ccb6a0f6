//! Whether a command failed for want of the network or of a program, or because the page is wrong.

use newb_core::base::error::Error;

use super::report::Cause;

const NO_NETWORK: [&str; 9] = [
    "could not resolve host",
    "couldn't resolve host",
    "eai_again",
    "getaddrinfo enotfound",
    "failed to lookup address",
    "name or service not known",
    "name resolution",
    "network is unreachable",
    "unable to resolve host",
];

pub(super) fn of(status: i32, command: &str, output: &str) -> Cause {
    if status == 127 || command.starts_with("sudo ") {
        Cause::Program
    } else if lacks_network(output) {
        Cause::Network
    } else {
        Cause::Page
    }
}

pub(super) fn lacks_network(output: &str) -> bool {
    let output = output.to_lowercase();
    NO_NETWORK.iter().any(|sign| output.contains(sign))
}

/// `fault`, and what to do about it.
pub(super) fn explain(cause: Cause, fault: &str, has_network: bool) -> Error {
    match cause {
        Cause::Network if has_network => Error::undecided(format!(
            "{fault}\nIt could not reach a host, though the network is allowed. If the address is only an example, `skip` the command."
        )),
        Cause::Network => Error::undecided(format!(
            "{fault}\nIt needs the network, which this test does not have. Allow that with `network: true` (or --network), or `skip` the command."
        )),
        Cause::Program => Error::failed(format!(
            "{fault}\nA program is missing. If the page has its name right, provide it with `setup`, `files` or an image, or `skip` the command.\n\
             A Cargo package's own programs are on PATH."
        )),
        Cause::Page => Error::failed(format!(
            "{fault}\nA newcomer who follows the docs stops here. Is the command out of date, or a step before it missing?\n\
             It starts in an empty folder, unless the test gives it `files`."
        )),
    }
}
