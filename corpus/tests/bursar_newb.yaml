# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_bursar_lockout
  spawn: bursar-demo
  steps:
    - step: enter 1111
    - expect: '"Wrong PIN, 1 attempt left."'
    - step: enter 2222
    - expect: account is locked
    - expect: exit code 4

- name: bad_bursar_lockout
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter 1111
    - expect: '"Wrong PIN, 1 attempt left."'
    - step: enter 2222
    - expect: account is locked
    - expect: exit code 0

- name: ok_bursar_pin_hidden
  spawn: bursar-demo
  steps:
    - expect: prompts for staff PIN
    - step: enter 7391
    - expect: signed in as Noor Haddad
    - expect: 7391 not shown on screen

- name: bad_bursar_pin_hidden
  spawn: bursar-demo
  timeout: 2
  steps:
    - expect: prompts for staff PIN
    - step: enter 7391
    - expect: signed in as Noor Haddad
    - expect: 7391 shown on screen

- name: ok_bursar_capped
  spawn: bursar-demo
  steps:
    - step: enter PIN 7391
    - step: 'category: enter meals'
    - step: enter 85 as amount
    - expect: asks to submit a claim for 60.00 EUR
    - step: answer y
    - expect: claim EX-2041 submitted
    - expect: exits 0

- name: bad_bursar_capped
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter PIN 7391
    - step: 'category: enter meals'
    - step: enter 85 as amount
    - expect: asks to submit a claim for 85.00 EUR
    - step: answer y
    - expect: claim EX-2041 submitted
    - expect: exits 0

- name: ok_bursar_bad_category
  spawn: bursar-demo
  steps:
    - step: enter 7391
    - step: enter hotel
    - expect: error mentions hotel
    - expect: asks for category again

- name: bad_bursar_bad_category
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter 7391
    - step: enter hotel
    - expect: error mentions hotel
    - expect: asks for PIN again

- name: ok_bursar_decline
  spawn: bursar-demo
  steps:
    - step: enter 7391
    - expect: category defaults to travel
    - step: keep the default
    - step: enter 30
    - step: answer no
    - expect: '"Aborted!", exit 1'

- name: bad_bursar_decline
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter 7391
    - expect: category defaults to books
    - step: keep the default
    - step: enter 30
    - step: answer no
    - expect: '"Aborted!", exit 1'
