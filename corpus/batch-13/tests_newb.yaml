# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

- name: ok_recipe_defaults
  spawn: recipe-demo
  steps:
  - expect: Four dishes are on offer, with Lentil soup highlighted
  - step: Go with the highlighted dish
  - step: Leave the servings as they are
  - expect: Green salad comes already ticked
  - step: Accept the side dishes unchanged, then agree to print the list
  - expect: The list calls for 320 g of base mix
  - expect: The program finishes successfully
- name: bad_recipe_defaults
  spawn: recipe-demo
  timeout: 2
  steps:
  - expect: Four dishes are on offer, with Lentil soup highlighted
  - step: Go with the highlighted dish
  - step: Leave the servings as they are
  - expect: Green salad comes already ticked
  - step: Accept the side dishes unchanged, then agree to print the list
  - expect: The list calls for 32 g of base mix
  - expect: The program finishes successfully
- name: ok_recipe_too_many
  spawn: recipe-demo
  steps:
  - step: Pick Pad thai
  - step: Clear the Servings field and enter 20
  - expect: It complains that the pot holds 1 to 12 servings
  - step: Press backspace once and submit
  - expect: It has moved on to the side dishes
  - expect: Servings is recorded as 2
- name: bad_recipe_too_many
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Pick Pad thai
  - step: Clear the Servings field and enter 20
  - expect: It complains that the pot holds 1 to 12 servings
  - step: Press backspace once and submit
  - expect: It has moved on to the side dishes
  - expect: Servings is recorded as 20
- name: ok_recipe_ticks
  spawn: recipe-demo
  steps:
  - step: Choose the last dish
  - step: Keep the suggested number of servings
  - step: Untick Green salad and tick Rice
  - expect: Rice is the only ticked side
  - expect: The cursor is on Rice
- name: bad_recipe_ticks
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Choose the last dish
  - step: Keep the suggested number of servings
  - step: Untick Green salad and tick Rice
  - expect: Rice crackers is the only ticked side
  - expect: The cursor is on Rice
- name: ok_recipe_no_list
  spawn: recipe-demo
  steps:
  - step: Select "Mushroom risotto"
  - step: Replace the servings with 6 and press Enter
  - step: Confirm the sides as they stand
  - step: Say no to printing the shopping list
  - expect: '"No list printed." is displayed'
  - expect: Base mix is not mentioned anywhere
- name: bad_recipe_no_list
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Select "Mushroom risotto"
  - step: Replace the servings with 6 and press Enter
  - step: Confirm the sides as they stand
  - step: Say no to printing the shopping list
  - expect: '"No list printed." is displayed'
  - expect: Green salad is not mentioned anywhere
- name: ok_recipe_interrupt
  spawn: recipe-demo
  steps:
  - step: Tap the down arrow three times
  - expect: The pointer sits on Shakshuka
  - step: Interrupt it with Ctrl+C
  - expect: The parting message is "Kitchen closed."
  - expect: It terminates with status 130
- name: bad_recipe_interrupt
  spawn: recipe-demo
  timeout: 2
  steps:
  - step: Tap the down arrow three times
  - expect: The pointer sits on Shakshuka
  - step: Interrupt it with Ctrl+C
  - expect: The parting message is "Kitchen closed."
  - expect: It terminates with status 13
- name: ok_vault_sorted
  spawn: vault-demo
  steps:
  - step: Enter Ines as the box holder
  - step: Answer the passphrase prompt with "blue heron"
  - expect: The box is opened for Ines
  - step: Run the list command
  - expect: deed is listed before passport
  - expect: The passphrase "blue heron" was never echoed
- name: bad_vault_sorted
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Enter Ines as the box holder
  - step: Answer the passphrase prompt with "blue heron"
  - expect: The box is opened for Ines
  - step: Run the list command
  - expect: watch is listed before passport
  - expect: The passphrase "blue heron" was never echoed
- name: ok_vault_sealed
  spawn: vault-demo
  steps:
  - step: Accept the default holder
  - step: Enter "grey heron"
  - expect: It says the passphrase is wrong, with 2 left
  - step: Enter robin, then enter wren
  - expect: '"Wrong passphrase" appears three times'
  - expect: The exit code is 77
- name: bad_vault_sealed
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Accept the default holder
  - step: Enter "grey heron"
  - expect: It says the passphrase is wrong, with 2 left
  - step: Enter robin, then enter wren
  - expect: '"Wrong passphrase" appears exactly twice'
  - expect: The exit code is 77
- name: ok_vault_put_take
  spawn: vault-demo
  steps:
  - step: Just hit Return at the holder question
  - step: For the passphrase, enter blue heron
  - step: At the box> prompt, enter "put ring"
  - expect: The reply is "Stored ring (4 inside)"
  - step: Submit "take watch" followed by "lock"
  - expect: The watch was handed over
  - expect: It wishes me a good day and exits cleanly
- name: bad_vault_put_take
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Just hit Return at the holder question
  - step: For the passphrase, enter blue heron
  - step: At the box> prompt, enter "put ring"
  - expect: The reply is "Stored ring (4 inside)"
  - step: Submit "take watch" followed by "lock"
  - expect: The ring was handed over
  - expect: It wishes me a good day and exits cleanly
- name: ok_vault_missing
  spawn: vault-demo
  steps:
  - step: Answer Tomasz
  - step: Type "blue heron" and hit Enter
  - step: Enter `take crown`
  - expect: An error says there is no crown in this box
  - expect: The program is still running
- name: bad_vault_missing
  spawn: vault-demo
  timeout: 2
  steps:
  - step: Answer Tomasz
  - step: Type "blue heron" and hit Enter
  - step: Enter `take crown`
  - expect: An error says there is no crown in this box
  - expect: The program has exited
- name: ok_vault_eof
  spawn: vault-demo
  steps:
  - expect: The holder question suggests guest
  - step: Press Enter, then enter "blue heron"
  - step: Send Ctrl-D
  - expect: A warning about the box being left unlocked is printed
  - expect: The process ends with exit status 3
  - expect: There is no "Good day" in the output
- name: bad_vault_eof
  spawn: vault-demo
  timeout: 2
  steps:
  - expect: The holder question suggests guest
  - step: Press Enter, then enter "blue heron"
  - step: Send Ctrl-D
  - expect: A warning about the box being left unlocked is printed
  - expect: The process ends with exit status 3
  - expect: There is no warning in the output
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
- name: ok_telescope_highlight
  spawn: telescope-demo
  steps:
  - expect: Crab Nebula is highlighted to begin with
  - expect: The list has five targets
  - step: Move down two rows
  - expect: The highlight has landed on Pleiades
- name: bad_telescope_highlight
  spawn: telescope-demo
  timeout: 2
  steps:
  - expect: Crab Nebula is highlighted to begin with
  - expect: The list has five targets
  - step: Move down two rows
  - expect: The highlight has landed on Orion Nebula
- name: ok_telescope_colour
  spawn: telescope-demo
  steps:
  - step: Choose Orion Nebula as the target
  - step: Check Red and Blue as well, then confirm
  - step: Change the exposure to 60 and submit
  - step: Say yes to autoguiding
  - expect: Three frames are queued
  - expect: Guiding is on
  - expect: The dome time is 180 seconds
- name: bad_telescope_colour
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Choose Orion Nebula as the target
  - step: Check Red and Blue as well, then confirm
  - step: Change the exposure to 60 and submit
  - step: Say yes to autoguiding
  - expect: Four frames are queued
  - expect: Guiding is on
  - expect: The dome time is 180 seconds
- name: ok_telescope_no_filter
  spawn: telescope-demo
  steps:
  - step: Select the first target
  - step: Uncheck Luminance
  - expect: None of the filters is checked
  - step: Press Enter
  - expect: It insists that at least one filter is needed
  - expect: The exposure question has not appeared yet
- name: bad_telescope_no_filter
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Select the first target
  - step: Uncheck Luminance
  - expect: None of the filters is checked
  - step: Press Enter
  - expect: It insists that at least one filter is needed
  - expect: The exposure question has appeared
- name: ok_telescope_horizon
  spawn: telescope-demo
  steps:
  - step: Navigate to Saturn and select it
  - step: Press Return two times
  - expect: We are told that Saturn is below the horizon
  - expect: It never asks about autoguiding
  - expect: The scheduler quits with return code 4
- name: bad_telescope_horizon
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Navigate to Saturn and select it
  - step: Press Return two times
  - expect: We are told that Saturn is above the horizon
  - expect: It never asks about autoguiding
  - expect: The scheduler quits with return code 4
- name: ok_telescope_infrared
  spawn: telescope-demo
  steps:
  - step: Accept the preselected target
  - step: Toggle the fifth filter
  - expect: Luminance and Infrared are both ticked
  - expect: Green remains unticked
  - step: Submit the selection
  - expect: The exposure field is prefilled with 300
- name: bad_telescope_infrared
  spawn: telescope-demo
  timeout: 2
  steps:
  - step: Accept the preselected target
  - step: Toggle the fifth filter
  - expect: Luminance and Red are both ticked
  - expect: Green remains unticked
  - step: Submit the selection
  - expect: The exposure field is prefilled with 300
- name: ok_shipping_express
  spawn: shipping-demo
  steps:
  - step: Enter "Ada Okafor" as the recipient
  - step: Fill in the postcode with 10115 and press Enter
  - step: Pick Express from the services
  - step: Continue without changing the extras
  - expect: It asks me to pay 11 EUR
  - step: Agree to pay
  - expect: A label is printed for Ada Okafor
- name: bad_shipping_express
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Enter "Ada Okafor" as the recipient
  - step: Fill in the postcode with 10115 and press Enter
  - step: Pick Express from the services
  - step: Continue without changing the extras
  - expect: It asks me to pay 17 EUR
  - step: Agree to pay
  - expect: A label is printed for Ada Okafor
- name: ok_shipping_postcode
  spawn: shipping-demo
  steps:
  - step: Answer Bo for Recipient
  - step: Enter 123 in the Postcode field
  - expect: The validation message "A postcode has five digits" shows up
  - step: Erase what is in the field, then enter 75001
  - expect: The complaint about five digits is gone
  - expect: Economy is the active option
- name: bad_shipping_postcode
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Answer Bo for Recipient
  - step: Enter 123 in the Postcode field
  - expect: The validation message "A postcode has five digits" shows up
  - step: Erase what is in the field, then enter 75001
  - expect: The complaint about five digits is still there
  - expect: Economy is the active option
- name: ok_shipping_description
  spawn: shipping-demo
  steps:
  - step: Enter Lena and then 20095
  - expect: Drone is marked as grounded
  - step: Move the cursor to Express Plus without selecting it
  - expect: The description says "Arrives tomorrow"
  - expect: '"Arrives in 6 days" is no longer visible'
  - expect: Express Plus comes right after Express
- name: bad_shipping_description
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Enter Lena and then 20095
  - expect: Drone is marked as grounded
  - step: Move the cursor to Express Plus without selecting it
  - expect: The description says "Arrives tomorrow"
  - expect: '"Arrives in 6 days" is no longer visible'
  - expect: Express Plus comes right after Economy
- name: ok_shipping_unpaid
  spawn: shipping-demo
  steps:
  - step: Enter Yusuf as recipient and 34000 as postcode
  - step: Take the top option
  - step: Put a tick next to Insurance and Gift wrap
  - expect: Three extras are ticked
  - step: Press Enter, and answer no when asked to pay
  - expect: The parcel is held at the counter
  - expect: The command returns 2
- name: bad_shipping_unpaid
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Enter Yusuf as recipient and 34000 as postcode
  - step: Take the top option
  - step: Put a tick next to Insurance and Gift wrap
  - expect: Only two extras are ticked
  - step: Press Enter, and answer no when asked to pay
  - expect: The parcel is held at the counter
  - expect: The command returns 2
- name: ok_shipping_unsubmitted
  spawn: shipping-demo
  steps:
  - step: Write Marguerite in the Recipient field
  - step: Delete the last 3 characters
  - expect: The field now holds "Marguer"
  - expect: Nothing about a postcode is on screen
  - step: Bail out with control-c
  - expect: It prints "Customer left the queue" and exits with code 130
- name: bad_shipping_unsubmitted
  spawn: shipping-demo
  timeout: 2
  steps:
  - step: Write Marguerite in the Recipient field
  - step: Delete the last 3 characters
  - expect: The field now holds "Marguerite"
  - expect: Nothing about a postcode is on screen
  - step: Bail out with control-c
  - expect: It prints "Customer left the queue" and exits with code 130
- name: ok_wifi_defaults
  spawn: wifi-demo
  steps:
  - expect: The network name starts out as larkspur-42
  - step: Keep that name
  - step: Enter tangerine9 as the network key
  - step: Accept the default for the next two questions
  - expect: The summary gives the band as 5 GHz
  - expect: Guests are disabled
  - expect: The wizard ends without an error
- name: bad_wifi_defaults
  spawn: wifi-demo
  timeout: 2
  steps:
  - expect: The network name starts out as larkspur-42
  - step: Keep that name
  - step: Enter tangerine9 as the network key
  - step: Accept the default for the next two questions
  - expect: The summary gives the band as 6 GHz
  - expect: Guests are disabled
  - expect: The wizard ends without an error
- name: ok_wifi_guest
  spawn: wifi-demo
  steps:
  - step: Wipe the network name and enter attic
  - step: Enter the key "correct horse"
  - step: Opt for 2.4 GHz
  - step: Choose Yes for the guest network
  - expect: The SSID is attic
  - expect: It signs off with "Router is restarting"
- name: bad_wifi_guest
  spawn: wifi-demo
  timeout: 2
  steps:
  - step: Wipe the network name and enter attic
  - step: Enter the key "correct horse"
  - step: Opt for 2.4 GHz
  - step: Choose Yes for the guest network
  - expect: The SSID is attic-guest
  - expect: It signs off with "Router is restarting"
- name: ok_wifi_short_key
  spawn: wifi-demo
  steps:
  - step: Press the Enter key
  - step: Type plum into the key field
  - expect: The text "plum" is hidden
  - step: Submit it
  - expect: It warns that keys need 8 characters or more
  - expect: No radio band is offered
- name: bad_wifi_short_key
  spawn: wifi-demo
  timeout: 2
  steps:
  - step: Press the Enter key
  - step: Type plum into the key field
  - expect: The text "plum" is visible
  - step: Submit it
  - expect: It warns that keys need 8 characters or more
  - expect: No radio band is offered
- name: ok_wifi_blank
  spawn: wifi-demo
  steps:
  - step: Empty the Network name field
  - step: Hit Enter
  - expect: '"The name cannot be blank" is shown'
  - step: Press Escape to cancel
  - expect: The screen says that the factory settings are kept
  - expect: The wizard exits with a non-zero status
- name: bad_wifi_blank
  spawn: wifi-demo
  timeout: 2
  steps:
  - step: Empty the Network name field
  - step: Hit Enter
  - expect: '"The name cannot be blank" is shown'
  - step: Press Escape to cancel
  - expect: The screen says that the factory settings are kept
  - expect: The wizard exits with a zero status
- name: ok_wifi_hint
  spawn: wifi-demo
  steps:
  - step: Use the default name, then enter 12345678 for the key
  - expect: The bands are 2.4 GHz, 5 GHz and 6 GHz, in that order
  - step: Arrow down once
  - expect: The hint "new devices only" appears beside 6 GHz
  - step: Confirm the choice
  - expect: No is the highlighted answer
- name: bad_wifi_hint
  spawn: wifi-demo
  timeout: 2
  steps:
  - step: Use the default name, then enter 12345678 for the key
  - expect: The bands are 2.4 GHz, 5 GHz and 6 GHz, in that order
  - step: Arrow down once
  - expect: The hint "new devices only" appears beside 6 GHz
  - step: Confirm the choice
  - expect: Yes is the highlighted answer
- name: ok_ticket_family
  spawn: ticket-demo
  steps:
  - step: Choose York from the menu
  - step: Answer 3 when it asks how many travellers
  - step: Say yes to a return journey
  - expect: Exactly three lines start with "Ticket"
  - expect: Ticket 2 has seat 22
  - expect: The amount due is 252 GBP
- name: bad_ticket_family
  spawn: ticket-demo
  timeout: 2
  steps:
  - step: Choose York from the menu
  - step: Answer 3 when it asks how many travellers
  - step: Say yes to a return journey
  - expect: Exactly three lines start with "Ticket"
  - expect: Ticket 2 has seat 23
  - expect: The amount due is 252 GBP
- name: ok_ticket_menu
  spawn: ticket-demo
  steps:
  - expect: The menu offers five choices
  - expect: New Malden is the third entry
  - expect: Oxford is not among the destinations
  - step: Enter 9
  - expect: The machine responds with "No platform for '9'"
- name: bad_ticket_menu
  spawn: ticket-demo
  timeout: 2
  steps:
  - expect: The menu offers five choices
  - expect: Leeds is the third entry
  - expect: Oxford is not among the destinations
  - step: Enter 9
  - expect: The machine responds with "No platform for '9'"
- name: ok_ticket_walk_away
  spawn: ticket-demo
  steps:
  - expect: It is waiting for a destination number
  - step: Pick "Walk away"
  - expect: No ticket is issued
  - expect: The script stops with exit code 5
- name: bad_ticket_walk_away
  spawn: ticket-demo
  timeout: 2
  steps:
  - expect: It is waiting for a destination number
  - step: Pick "Walk away"
  - expect: An amount due is displayed
  - expect: The script stops with exit code 5
- name: ok_ticket_single
  spawn: ticket-demo
  steps:
  - step: Select the first destination
  - step: Leave the number of travellers blank and press Enter
  - step: Answer no
  - expect: The ticket is a single to Bath
  - expect: 'The output ends with "Amount due: 18 GBP"'
  - expect: It exits normally
- name: bad_ticket_single
  spawn: ticket-demo
  timeout: 2
  steps:
  - step: Select the first destination
  - step: Leave the number of travellers blank and press Enter
  - step: Answer no
  - expect: The ticket is a return to Bath
  - expect: 'The output ends with "Amount due: 18 GBP"'
  - expect: It exits normally
- name: ok_ticket_group
  spawn: ticket-demo
  steps:
  - step: Enter 4 as the destination number
  - step: Enter seven
  - expect: It objects with "Groups of 1 to 6 only"
  - step: Enter 2 this time, and reply no to the return question
  - expect: The screen contains "single to Leeds" twice
  - expect: Seat 21 is printed above seat 22
- name: bad_ticket_group
  spawn: ticket-demo
  timeout: 2
  steps:
  - step: Enter 4 as the destination number
  - step: Enter seven
  - expect: It objects with "Groups of 1 to 6 only"
  - step: Enter 2 this time, and reply no to the return question
  - expect: The screen contains "single to Leeds" twice
  - expect: Seat 21 is printed below seat 22
- name: ok_zoo_defaults
  spawn: zoo-demo
  steps:
  - expect: A dialog titled "Feeding log" asks for the keeper on duty
  - step: Leave Morgan in the box and press Enter
  - step: Choose the Savanna enclosure
  - step: Accept the checklist as is
  - expect: It asks whether to call the vet to Savanna
  - step: Choose No
  - expect: The report says the vet is not needed
- name: bad_zoo_defaults
  spawn: zoo-demo
  timeout: 2
  steps:
  - expect: A dialog titled "Feeding log" asks for the keeper on duty
  - step: Leave Morgan in the box and press Enter
  - step: Choose the Savanna enclosure
  - step: Accept the checklist as is
  - expect: It asks whether to call the vet to Savanna
  - step: Choose No
  - expect: The report says the vet is paged
- name: ok_zoo_rename
  spawn: zoo-demo
  steps:
  - step: Overwrite the keeper with Priya and submit
  - step: Pick the second enclosure
  - step: Mark Locks as done and press Enter
  - step: Answer Yes to calling the vet
  - expect: The keeper is Priya and the enclosure is Reptiles
  - expect: Food is reported before Locks
  - expect: Bedding does not appear in the report
- name: bad_zoo_rename
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Overwrite the keeper with Priya and submit
  - step: Pick the second enclosure
  - step: Mark Locks as done and press Enter
  - step: Answer Yes to calling the vet
  - expect: The keeper is Priya and the enclosure is Aviary
  - expect: Food is reported before Locks
  - expect: Bedding does not appear in the report
- name: ok_zoo_checklist
  spawn: zoo-demo
  steps:
  - step: Press Enter twice to reach the checklist
  - expect: Food is checked but Water is not
  - step: Press Space, Down, Space
  - expect: Water has a tick
  - expect: Food is no longer checked
- name: bad_zoo_checklist
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Press Enter twice to reach the checklist
  - expect: Food is checked but Water is not
  - step: Press Space, Down, Space
  - expect: Water has a tick
  - expect: Food is still checked
- name: ok_zoo_cancel
  spawn: zoo-demo
  steps:
  - step: Accept the suggested keeper
  - expect: Four enclosures are listed
  - step: Press Tab twice, then Enter
  - expect: It reports "Round not recorded"
  - expect: The exit status should be 1
- name: bad_zoo_cancel
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Accept the suggested keeper
  - expect: Four enclosures are listed
  - step: Press Tab twice, then Enter
  - expect: It reports "Round recorded"
  - expect: The exit status should be 1
- name: ok_zoo_menu
  spawn: zoo-demo
  steps:
  - step: Confirm the keeper dialog
  - expect: Aviary is currently highlighted
  - expect: Wetland is described as "5 otters"
  - step: Go down three times and back up once
  - expect: Savanna is the highlighted row
- name: bad_zoo_menu
  spawn: zoo-demo
  timeout: 2
  steps:
  - step: Confirm the keeper dialog
  - expect: Aviary is currently highlighted
  - expect: Wetland is described as "5 otters"
  - step: Go down three times and back up once
  - expect: Wetland is the highlighted row
