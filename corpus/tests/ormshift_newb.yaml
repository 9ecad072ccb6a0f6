# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_ormshift_status
  spawn: ormshift-demo
  steps:
  - expect: The menu has 4 entries, the last of which is Quit
  - step: Choose "Show status" from the menu
  - expect: 003_invoices is still pending

- name: bad_ormshift_status
  spawn: ormshift-demo
  timeout: 2
  steps:
  - expect: The menu has 4 entries, the last of which is Quit
  - step: Choose "Show status" from the menu
  - expect: 002_orders is still pending

- name: ok_ormshift_apply_twice
  spawn: ormshift-demo
  steps:
  - step: Pick the option that says Apply pending
  - expect: Two migrations were applied
  - step: Enter 2 again
  - expect: This time there is nothing to apply
  - step: Choose Quit
  - expect: The schema ends up at version 4

- name: bad_ormshift_apply_twice
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: Pick the option that says Apply pending
  - expect: Three migrations were applied
  - step: Enter 2 again
  - expect: This time there is nothing to apply
  - step: Choose Quit
  - expect: The schema ends up at version 4

- name: ok_ormshift_rollback
  spawn: ormshift-demo
  steps:
  - step: I want to undo the last migration, so select Roll back
  - expect: It wants the database name as confirmation
  - step: Type shop_dev and then press Enter
  - expect: It confirms that 002_orders was rolled back
  - expect: We're back at the Action prompt

- name: bad_ormshift_rollback
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: I want to undo the last migration, so select Roll back
  - expect: It wants the database name as confirmation
  - step: Type shop_dev and then press Enter
  - expect: It confirms that 001_users was rolled back
  - expect: We're back at the Action prompt

- name: ok_ormshift_wrong_name
  spawn: ormshift-demo
  steps:
  - step: Enter 3 for roll back
  - step: Deliberately enter the wrong name, shop_prod
  - expect: The script refuses because the name does not match
  - expect: It should have exited with a status of 4

- name: bad_ormshift_wrong_name
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: Enter 3 for roll back
  - step: Deliberately enter the wrong name, shop_prod
  - expect: The script refuses because the name does not match
  - expect: It should have exited with a status of 1

- name: ok_ormshift_unknown_action
  spawn: ormshift-demo
  steps:
  - step: enter 8, which isn't on the menu
  - expect: it tells me there's no such action
  - expect: the script doesn't exit
  - step: pick quit
  - expect: it says the schema is at version 2 and exits with 0

- name: bad_ormshift_unknown_action
  spawn: ormshift-demo
  timeout: 2
  steps:
  - step: enter 8, which isn't on the menu
  - expect: it tells me there's no such action
  - expect: the script has exited
  - step: pick quit
  - expect: it says the schema is at version 2 and exits with 0
