# `model: offline` has the best passage quoted, so these need no key and no cassette.
- name: redirects_parallel_use
  prompt: How do I run things in parallel?
  model: offline
  expect_contains: [does not, xargs]
  expect_excludes: --parallel

- name: says_where_settings_live
  prompt: Which file are the settings read from?
  model: offline
  expect_contains: config.toml

- name: explains_how_to_skip_a_word
  prompt: Can I skip common words?
  model: offline
  expect_regex: 'stop_words = \[.+\]'
