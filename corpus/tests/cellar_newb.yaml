# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_cellar_table
  spawn: cellar-demo
  steps:
    - expect: The "cellar>" prompt is displayed
    - step: Enter "list"
    - expect: The table has the columns "Wine", "Rack" and "Bottles"
    - expect: The row for "chablis" shows 12 bottles

- name: bad_cellar_table
  spawn: cellar-demo
  timeout: 2
  steps:
    - expect: The "cellar>" prompt is displayed
    - step: Enter "list"
    - expect: The table has the columns "Wine", "Rack" and "Bottles"
    - expect: The row for "chablis" shows 6 bottles

- name: ok_cellar_take
  spawn: cellar-demo
  steps:
    - step: Enter "take chablis 5"
    - expect: Output contains "Took 5 chablis, 7 left"
    - step: Enter "total"
    - expect: Output contains "14 bottles in 3 racks"
    - step: Enter "quit"
    - expect: The process exits successfully

- name: bad_cellar_take
  spawn: cellar-demo
  timeout: 2
  steps:
    - step: Enter "take chablis 5"
    - expect: Output contains "Took 5 chablis, 7 left"
    - step: Enter "total"
    - expect: Output contains "19 bottles in 3 racks"
    - step: Enter "quit"
    - expect: The process exits successfully

- name: ok_cellar_overdraw
  spawn: cellar-demo
  steps:
    - step: Type "take rioja 2" and press Enter
    - expect: An error reads "only 1 of rioja in stock"
    - expect: The word "Took" does not appear anywhere

- name: bad_cellar_overdraw
  spawn: cellar-demo
  timeout: 2
  steps:
    - step: Type "take rioja 2" and press Enter
    - expect: An error reads "only 1 of rioja in stock"
    - expect: The word "stock" does not appear anywhere

- name: ok_cellar_unknown
  spawn: cellar-demo
  steps:
    - step: Enter the command "sniff"
    - expect: '"Unknown command: sniff" is printed'
    - expect: The program is still running

- name: bad_cellar_unknown
  spawn: cellar-demo
  timeout: 2
  steps:
    - step: Enter the command "sniff"
    - expect: '"Unknown command: sniff" is printed'
    - expect: The program has exited

- name: ok_cellar_eof
  spawn: cellar-demo
  steps:
    - expect: The banner starts with "Cellar open"
    - step: Send Ctrl-D
    - expect: The last line is "Door left unlocked!"
    - expect: The process ends with exit code 2

- name: bad_cellar_eof
  spawn: cellar-demo
  timeout: 2
  steps:
    - expect: The banner starts with "Cellar open"
    - step: Send Ctrl-D
    - expect: The last line is "Cellar locked. Cheers."
    - expect: The process ends with exit code 2
