# Questions that a new user of newb asks, put to these pages. The offline reader answers, so CI needs no key.
- name: recorded_answers_go_stale
  prompt: When does a recorded answer go stale?
  model: offline
  expect_contains: RECORD_MODE=new

- name: names_the_graders
  prompt: Which graders can check an answer?
  model: offline
  expect_contains: [expect_contains, expect_excludes, expect_regex, judge]

- name: the_reader_cannot_see_the_tests
  prompt: Can the reader see hidden files or source code?
  model: offline
  expect_contains: [never sees, tests files]

- name: local_models
  prompt: Can I use a local model with Ollama?
  model: offline
  expect_contains: OPENAI_BASE_URL

- name: junit_reports
  prompt: How do I get JUnit XML?
  model: offline
  expect_contains: --junit

- name: unused_cassettes
  prompt: How do I delete unused cassettes?
  model: offline
  expect_regex: '\bprune\b'
