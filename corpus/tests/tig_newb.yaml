# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_tig_row
  spawn: tig-demo
  steps: [choose: "[..] Fix the lexer", see: "body of: Fix the lexer"]

- name: bad_tig_row  # several rows
  spawn: tig-demo
  timeout: 3
  steps: [choose: "[..] the [..]"]
