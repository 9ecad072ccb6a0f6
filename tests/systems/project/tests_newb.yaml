# The recordings in .cassettes were made on Linux. Every system replays them.

- name: wizard_in_english
  spawn: wizard
  steps:
    - expect: Welcome to Project Setup Wizard
    - step: Enter project name 'shop' and press enter
    - snapshot: aux
    - step: Select Library
    - step: Enter 'Zoë' as the author
    - expect: The linting options include 'pyright'
    - step: Pick the last option
    - step: Answer yes
    - see: name=shop kind=Library; author=Zoë linter=none
    - expect: The program exits successfully

- name: wizard_in_exact_steps
  spawn: wizard deploy
  steps:
    - answer: eighty
    - see: the port must be a number
    - answer: "80"
    - tick: Firewall
    - press: Enter
    - choose: Lima
    - answer: hunter2-hunter2
    - see_not: hunter2
    - see: port=80 extras=Logs and metrics+Firewall region=2 token=15
    - exit: 0

# Windows keeps this name for a device.
- name: con
  files: {}
  spawn: plain new demo
  steps:
    - expect: Wrote demo/src/main.txt
    - snapshot: screen
    - snapshot: tree
      of: demo

- name: scenario
  files:
    name.txt: a 'quoted' name
  steps:
    - run: plain new demo
      stdout: |
        Wrote demo/src/main.txt
        It is in ${newb.work}/demo
    - file: demo/src/main.txt
      equals: "one\ntwo"
    - no_file: demo/other.txt
    - run: plain cat
      stdin: a 'b' & c
      capture: said
    - run: plain arguments "${said}" 'd e'
      stdout: '["a ''b'' & c", "d e"]'
    - run: plain exit 3
      status: 3
      stderr: giving up

- name: recorded_http
  spawn: forecast
  base_urls: {FORECAST_URL: "http://127.0.0.1:8642"}
  env: {FORECAST_TOKEN: dummy}
  steps:
    - answer: Bergen
    - see: rain, 9 °C
    - answer: "n"
    - requested: GET /forecast?city=Bergen

- name: question
  docs: docs
  model: offline
  prompt: How do I install the tool?
  expect_contains: cargo install plain
