# A scaffolder: what it says, and what it writes.
defaults:
  files: {}

tests:
  - name: makes_a_package
    cases:
      - {kind: --bin, source: main.rs, other: lib.rs}
      - {kind: --lib, source: lib.rs, other: main.rs}
    steps:
      - run: cargo new --vcs none ${kind} demo
        stdout: ""
        stderr_contains: Creating [..] package
      - file: demo/Cargo.toml
        equals: |
          [package]
          name = "demo"
          version = "0.1.0"
          edition = "[..]"
          ...
      - file: demo/src/${source}
      - no_file: demo/src/${other}

  - name: overwrites_nothing
    files: {demo/notes.txt: mine}
    steps:
      - run: cargo new demo
        status: 101
        stderr_contains: already exists
      - file: demo/notes.txt
        equals: mine
      - no_file: demo/Cargo.toml
