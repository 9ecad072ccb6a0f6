# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_jobretry_table
  spawn: jobretry-demo
  steps:
  - expect: A table titled Pipeline 7731 comes up
  - expect: In the table, lint has passed and docs was skipped
  - expect: It's waiting for me to say which job to rerun

- name: bad_jobretry_table
  spawn: jobretry-demo
  timeout: 2
  steps:
  - expect: A table titled Pipeline 7731 comes up
  - expect: In the table, docs has passed and lint was skipped
  - expect: It's waiting for me to say which job to rerun

- name: ok_jobretry_flaky_unit
  spawn: jobretry-demo
  steps:
  - step: Just hit enter to take the default job
  - step: Same for the number of attempts
  - step: Don't clear the cache
  - expect: The first attempt fails but the second one passes
  - expect: The tool exits cleanly

- name: bad_jobretry_flaky_unit
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Just hit enter to take the default job
  - step: Same for the number of attempts
  - step: Don't clear the cache
  - expect: The first attempt passes but the second one fails
  - expect: The tool exits cleanly

- name: ok_jobretry_gives_up
  spawn: jobretry-demo
  steps:
  - step: Tell it to rerun e2e
  - step: Allow a maximum of 2 attempts
  - step: Say yes to clearing the cache
  - expect: According to the output, 218 MB were freed
  - expect: It gives up on e2e and exits with status 1

- name: bad_jobretry_gives_up
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Tell it to rerun e2e
  - step: Allow a maximum of 2 attempts
  - step: Say yes to clearing the cache
  - expect: According to the output, 218 GB were freed
  - expect: It gives up on e2e and exits with status 1

- name: ok_jobretry_attempts_range
  spawn: jobretry-demo
  steps:
  - step: Answer unit
  - step: For maximum attempts, enter 9, which is too many
  - expect: I get told that attempts must be between 1 and 5
  - expect: It asks for the maximum attempts again

- name: bad_jobretry_attempts_range
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Answer unit
  - step: For maximum attempts, enter 9, which is too many
  - expect: I get told that attempts must be between 1 and 5
  - expect: It moves on to asking about the cache

- name: ok_jobretry_passed_job_refused
  spawn: jobretry-demo
  steps:
  - step: Enter lint even though that job didn't fail
  - expect: An error tells me to select one of the available options
  - step: OK, enter e2e instead
  - expect: The attempts prompt offers 3 as its default

- name: bad_jobretry_passed_job_refused
  spawn: jobretry-demo
  timeout: 2
  steps:
  - step: Enter lint even though that job didn't fail
  - expect: An error tells me to select one of the available options
  - step: OK, enter e2e instead
  - expect: The attempts prompt offers 5 as its default
