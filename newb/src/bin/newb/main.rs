//! The `newb` program.

fn main() -> std::process::ExitCode {
    newb::__program()
}
