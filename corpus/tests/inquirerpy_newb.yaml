# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_inquirerpy_fuzzy_filter
  spawn: inquirerpy-demo
  steps:
    - step: choose staging
    - step: type "bill"
    - expect: billing is the only match
    - expect: '"orders" is no longer shown'

- name: bad_inquirerpy_fuzzy_filter
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: choose staging
    - step: type "bill"
    - expect: billing is the only match
    - expect: '"orders" is still shown'

- name: ok_inquirerpy_refusing_aborts
  spawn: inquirerpy-demo
  steps:
    - step: Select "production" from the list
    - step: Select "orders"
    - step: Leave the selection as it is and press Enter
    - step: Enter the access token "tk-9981"
    - expect: The prompt reads "Overwrite orders on production?"
    - step: Answer "n"
    - expect: The restore is aborted and the exit status is 2

- name: bad_inquirerpy_refusing_aborts
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select "production" from the list
    - step: Select "orders"
    - step: Leave the selection as it is and press Enter
    - step: Enter the access token "tk-9981"
    - expect: The prompt reads "Overwrite orders on production?"
    - step: Answer "n"
    - expect: The restore is aborted and the exit status is 0

- name: ok_inquirerpy_whole_restore
  spawn: inquirerpy-demo
  steps:
    - step: Pick the second environment
    - step: Search for "invent" and select the first result
    - step: Toggle indexes on and press enter
    - step: Enter abcd1234 when prompted for the access token
    - step: Confirm the overwrite
    - expect: The program should end with exit code 0
    - see: target=staging database=inventory parts=[schema,rows,indexes] token=8 chars

- name: bad_inquirerpy_whole_restore
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Pick the second environment
    - step: Search for "invent" and select the first result
    - step: Toggle indexes on and press enter
    - step: Enter abcd1234 when prompted for the access token
    - step: Confirm the overwrite
    - expect: The program should end with a non-zero exit code
    - see: target=staging database=inventory parts=[schema,rows,indexes] token=8 chars

- name: ok_inquirerpy_environments
  spawn: inquirerpy-demo
  steps:
    - expect: The choices are development, staging and production, in that order
    - expect: There is no "testing" option
    - step: Choose development
    - expect: Six databases are listed

- name: bad_inquirerpy_environments
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - expect: The choices are development, production and staging, in that order
    - expect: There is no "testing" option
    - step: Choose development
    - expect: Six databases are listed

- name: ok_inquirerpy_abort_production
  spawn: inquirerpy-demo
  steps:
    - step: Select production as the target
    - step: Filter by "bill" and hit Enter
    - step: Accept the default parts
    - step: Enter tok-991 as the access token
    - expect: It asks to confirm overwriting billing on production
    - step: Answer no
    - expect: The program exits with code 2

- name: bad_inquirerpy_abort_production
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select production as the target
    - step: Filter by "bill" and hit Enter
    - step: Accept the default parts
    - step: Enter tok-991 as the access token
    - expect: It asks to confirm overwriting billing on staging
    - step: Answer no
    - expect: The program exits with code 2

- name: ok_inquirerpy_staging_indexes
  spawn: inquirerpy-demo
  steps:
    - step: Choose staging
    - step: Choose the orders database
    - expect: schema and rows are already checked
    - step: Check indexes too and continue
    - step: Enter the token "abcd1234"
    - step: Confirm with y
    - see: target=staging database=orders parts=[schema,rows,indexes]

- name: bad_inquirerpy_staging_indexes
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Choose staging
    - step: Choose the orders database
    - expect: schema and rows are unchecked
    - step: Check indexes too and continue
    - step: Enter the token "abcd1234"
    - step: Confirm with y
    - see: target=staging database=orders parts=[schema,rows,indexes]

- name: ok_inquirerpy_token_hidden
  spawn: inquirerpy-demo
  steps:
    - step: Select `development` as the target environment.
    - step: Type "sess" in the search field, and then press Enter.
    - step: Clear the "rows" checkbox and submit.
    - step: Type "s3cr3t-value" as the access token.
    - expect: Verify that the text "s3cr3t-value" does not appear on the screen.
    - step: Press Enter.
    - expect: The tool asks whether to overwrite sessions on development.

- name: bad_inquirerpy_token_hidden
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select `development` as the target environment.
    - step: Type "sess" in the search field, and then press Enter.
    - step: Clear the "rows" checkbox and submit.
    - step: Type "s3cr3t-value" as the access token.
    - expect: Verify that the text "s3cr3t-value" appears on the screen.
    - step: Press Enter.
    - expect: The tool asks whether to overwrite sessions on development.

- name: ok_inquirerpy_default_is_no
  spawn: inquirerpy-demo
  steps:
    - step: Select "staging", and then select "analytics".
    - step: Press Enter to keep the default parts.
    - step: Enter "xyz" for the access token.
    - step: Accept the default answer at the overwrite confirmation.
    - expect: A message states that the restore was aborted and no data was changed.
    - expect: The process exits with status 2.

- name: bad_inquirerpy_default_is_no
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Select "staging", and then select "analytics".
    - step: Press Enter to keep the default parts.
    - step: Enter "xyz" for the access token.
    - step: Accept the default answer at the overwrite confirmation.
    - expect: A message states that the restore was aborted and no data was changed.
    - expect: The process exits with status 1.

- name: ok_inquirerpy_operator_restore
  spawn: inquirerpy-demo
  steps:
    - step: The operator selects the production environment
    - step: The operator selects the inventory database
    - step: The operator adds roles to the ticked parts and confirms
    - step: The operator supplies the token "ops-4471"
    - step: The operator agrees to overwrite
    - expect: The restore goes through
    - see: database=inventory parts=[schema,rows,roles]

- name: bad_inquirerpy_operator_restore
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: The operator selects the production environment
    - step: The operator selects the inventory database
    - step: The operator adds roles to the ticked parts and confirms
    - step: The operator supplies the token "ops-4471"
    - step: The operator agrees to overwrite
    - expect: The restore is aborted
    - see: database=inventory parts=[schema,rows,roles]

- name: ok_inquirerpy_narrow_list
  spawn: inquirerpy-demo
  steps:
    - expect: "three envs: development, staging, production"
    - step: go w/ staging
    - step: type "ord"
    - expect: orders is there, billing is gone

- name: bad_inquirerpy_narrow_list
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - expect: "three envs: development, staging, production"
    - step: go w/ staging
    - step: type "ord"
    - expect: orders is there, and so is billing

- name: ok_inquirerpy_masked_token
  spawn: inquirerpy-demo
  steps:
    - step: Choose development as the target environment
    - step: Pick analytics
    - step: Uncheck rows and press Enter
    - step: Type "zq-secret"
    - expect: The screen should not reveal "zq-secret"
    - step: Press Enter and then answer yes
    - see: target=development database=analytics parts=[schema] token=9 chars

- name: bad_inquirerpy_masked_token
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Choose development as the target environment
    - step: Pick analytics
    - step: Uncheck rows and press Enter
    - step: Type "zq-secret"
    - expect: The screen should show "zq-secret"
    - step: Press Enter and then answer yes
    - see: target=development database=analytics parts=[schema] token=9 chars

- name: ok_inquirerpy_default_is_no_b
  spawn: inquirerpy-demo
  steps:
    - step: Move to production and press Enter
    - step: Type "sess" and press Enter
    - step: Press Enter
    - step: Enter "t0k"
    - expect: It wants confirmation before overwriting sessions on production
    - step: Take the default
    - expect: The program fails with exit code 2

- name: bad_inquirerpy_default_is_no_b
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: Move to production and press Enter
    - step: Type "sess" and press Enter
    - step: Press Enter
    - step: Enter "t0k"
    - expect: It wants confirmation before overwriting sessions on staging
    - step: Take the default
    - expect: The program fails with exit code 2

- name: ok_inquirerpy_abort
  spawn: inquirerpy-demo
  steps:
    - step: "Select production"
    - step: "Choose the billing database"
    - step: "Confirm the parts as they are"
    - step: "Enter tok123 as the access token"
    - step: "Refuse to overwrite"
    - expect: "It says no data was changed"
    - expect: "The program exits with status 2"

- name: bad_inquirerpy_abort
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Select production"
    - step: "Choose the billing database"
    - step: "Confirm the parts as they are"
    - step: "Enter tok123 as the access token"
    - step: "Refuse to overwrite"
    - expect: "It says no data was changed"
    - expect: "The program exits with status 1"

- name: ok_inquirerpy_filter
  spawn: inquirerpy-demo
  steps:
    - step: "choose staging"
    - step: "type \"inv\""
    - expect: "inventory is listed and billing is gone"

- name: bad_inquirerpy_filter
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "choose staging"
    - step: "type \"inv\""
    - expect: "inventory and billing are both listed"

- name: ok_inquirerpy_restore
  spawn: inquirerpy-demo
  steps:
    - step: "Choose development as the target environment"
    - step: "Select orders"
    - step: "Tick indexes, then confirm the list"
    - step: "Enter the token \"abcd\""
    - expect: "It asks whether to overwrite orders on development"
    - step: "Say yes"
    - see: "parts=[schema,rows,indexes] token=4 chars"

- name: bad_inquirerpy_restore
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Choose development as the target environment"
    - step: "Select orders"
    - step: "Tick indexes, then confirm the list"
    - step: "Enter the token \"abcd\""
    - expect: "It asks whether to overwrite orders on production"
    - step: "Say yes"
    - see: "parts=[schema,rows,indexes] token=4 chars"

- name: ok_inquirerpy_parts
  spawn: inquirerpy-demo
  steps:
    - step: "Go for staging"
    - step: "Pick the sessions database"
    - expect: "schema and rows start out ticked"
    - step: "Uncheck rows"
    - expect: "rows is now unchecked"

- name: bad_inquirerpy_parts
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Go for staging"
    - step: "Pick the sessions database"
    - expect: "schema and rows start out ticked"
    - step: "Uncheck rows"
    - expect: "schema is now unchecked"

- name: ok_inquirerpy_staging
  spawn: inquirerpy-demo
  steps:
    - step: "Select staging as the target environment"
    - step: "Search for bill and press enter"
    - step: "Tick indexes and confirm"
    - step: "Enter tok-123 as the access token"
    - expect: "It asks whether to overwrite billing on staging"
    - step: "Confirm with yes"
    - see: "parts=[schema,rows,indexes] token=7 chars"

- name: bad_inquirerpy_staging
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Select staging as the target environment"
    - step: "Search for bill and press enter"
    - step: "Tick indexes and confirm"
    - step: "Enter tok-123 as the access token"
    - expect: "It asks whether to overwrite billing on production"
    - step: "Confirm with yes"
    - see: "parts=[schema,rows,indexes] token=7 chars"

- name: ok_inquirerpy_parts_b
  spawn: inquirerpy-demo
  steps:
    - step: "choose development"
    - step: "choose orders"
    - step: "uncheck rows"
    - expect: "schema checked, rows unchecked"

- name: bad_inquirerpy_parts_b
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "choose development"
    - step: "choose orders"
    - step: "uncheck rows"
    - expect: "schema and rows both checked"

- name: ok_inquirerpy_abort_b
  spawn: inquirerpy-demo
  steps:
    - step: "Choose production"
    - step: "Choose the sessions database"
    - step: "Accept the default parts"
    - step: "Enter \"abc\" as token"
    - step: "Refuse the overwrite"
    - expect: "The restore is aborted and no data was changed"
    - expect: "Exit code is 2"

- name: bad_inquirerpy_abort_b
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - step: "Choose production"
    - step: "Choose the sessions database"
    - step: "Accept the default parts"
    - step: "Enter \"abc\" as token"
    - step: "Refuse the overwrite"
    - expect: "The restore is aborted and no data was changed"
    - expect: "Exit code is 1"

- name: ok_inquirerpy_fuzzy
  spawn: inquirerpy-demo
  steps:
    - expect: "Three environments are listed"
    - step: "Select development"
    - step: "Type invent"
    - expect: "inventory is the only match"
    - step: "Press Enter"
    - expect: "The parts to include are being asked for"

- name: bad_inquirerpy_fuzzy
  spawn: inquirerpy-demo
  timeout: 2
  steps:
    - expect: "Three environments are listed"
    - step: "Select development"
    - step: "Type invent"
    - expect: "analytics is the only match"
    - step: "Press Enter"
    - expect: "The parts to include are being asked for"
