//! Whether a command accepts connections, which is what tells a server from a program that hangs.
//! It goes by Linux's `/proc`; where there is none, nothing seems to.

use std::path::Path;

/// In the kernel's tables of sockets.
const LISTENING: &str = "0A";

/// Whether a process that was started with this `NAME=value` listens on a TCP port.
pub(super) fn is_listening(variable: &str) -> bool {
    let has_variable = |process: &Path| {
        let environment = std::fs::read(process.join("environ")).unwrap_or_default();
        environment.split(|byte| *byte == 0).any(|set| set == variable.as_bytes())
    };
    let processes = Path::new("/proc").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    processes.filter(|process| has_variable(process)).any(|process| has_listener(&process))
}

fn has_listener(process: &Path) -> bool {
    let tables = ["net/tcp", "net/tcp6"].map(|table| std::fs::read_to_string(process.join(table)).unwrap_or_default());
    let rows = tables.iter().flat_map(|table| table.lines()).map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listeners: Vec<String> =
        rows.filter(|row| row.len() > 9 && row[3] == LISTENING).map(|row| format!("socket:[{}]", row[9])).collect();
    let open = process.join("fd").read_dir().into_iter().flatten().flatten();
    open.filter_map(|entry| entry.path().read_link().ok())
        .any(|file| listeners.iter().any(|name| file == Path::new(name)))
}
