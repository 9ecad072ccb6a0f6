# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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
