# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_timesheet_defaults
  spawn: timesheet-demo
  steps:
  - expect: The heading mentions week 37
  - step: Take the defaults for the client and the hours
  - step: Decline to log another entry
  - expect: The total comes to $720
  - step: Answer yes to "Submit to payroll?"
  - expect: The reference TS-3701 is shown and the tool exits with 0

- name: bad_timesheet_defaults
  spawn: timesheet-demo
  timeout: 2
  steps:
  - expect: The heading mentions week 37
  - step: Take the defaults for the client and the hours
  - step: Decline to log another entry
  - expect: The total comes to $72
  - step: Answer yes to "Submit to payroll?"
  - expect: The reference TS-3701 is shown and the tool exits with 0

- name: ok_timesheet_two_rows
  spawn: timesheet-demo
  steps:
  - step: Enter globex for Client and 2.5 for Hours worked
  - step: Reply yes
  - step: Answer initech, then 4, then no
  - expect: The globex row shows 2.5 hours
  - expect: Total is $600
  - expect: It now wants to know whether to submit to payroll

- name: bad_timesheet_two_rows
  spawn: timesheet-demo
  timeout: 2
  steps:
  - step: Enter globex for Client and 2.5 for Hours worked
  - step: Reply yes
  - step: Answer initech, then 4, then no
  - expect: The initech row shows 2.5 hours
  - expect: Total is $600
  - expect: It now wants to know whether to submit to payroll

- name: ok_timesheet_unknown_client
  spawn: timesheet-demo
  steps:
  - step: Give "hooli" as the client and submit it
  - expect: hooli is rejected with an error
  - expect: I am asked for the client again

- name: bad_timesheet_unknown_client
  spawn: timesheet-demo
  timeout: 2
  steps:
  - step: Give "hooli" as the client and submit it
  - expect: hooli is rejected with an error
  - expect: I am asked for the hours worked

- name: ok_timesheet_range
  spawn: timesheet-demo
  steps:
  - step: Stick with the default client
  - expect: Hours worked defaults to 8.0
  - step: Try entering 13
  - expect: The message says that 13.0 is not in the range
  - step: Enter 12 instead
  - expect: The current question is "Log another entry?"

- name: bad_timesheet_range
  spawn: timesheet-demo
  timeout: 2
  steps:
  - step: Stick with the default client
  - expect: Hours worked defaults to 8.0
  - step: Try entering 13
  - expect: The message says that 13.0 is not in the range
  - step: Enter 12 instead
  - expect: The current question is "Hours worked"

- name: ok_timesheet_abort
  spawn: timesheet-demo
  steps:
  - step: Answer the Client question with initech
  - step: Hit Enter twice
  - expect: A table with the columns Client, Hours and Amount is drawn
  - step: Refuse to submit
  - expect: The last line reads "Aborted!"
  - expect: It fails with code 1

- name: bad_timesheet_abort
  spawn: timesheet-demo
  timeout: 2
  steps:
  - step: Answer the Client question with initech
  - step: Hit Enter twice
  - expect: A table with the columns Client, Hours and Amount is drawn
  - step: Refuse to submit
  - expect: 'The last line reads "Total: $600"'
  - expect: It fails with code 1
