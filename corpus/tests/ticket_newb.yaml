# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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
