# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_ncdu_row
  spawn: ncdu-demo
  steps: [choose: "[..] /letters", see: first-of-letters]

- name: bad_ncdu_row  # other row
  spawn: ncdu-demo
  timeout: 3
  steps: [choose: "[..] /music", see: first-of-letters]
