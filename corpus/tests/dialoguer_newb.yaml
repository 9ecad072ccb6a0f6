# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_dialoguer_whole_server
  spawn: dialoguer-demo
  steps:
    - step: Enter hostname 'web-01'
    - step: Select 'Large'
    - step: Choose Frankfurt as the region
    - step: Tick Backups and Firewall, then press enter
    - step: Accept the default SSH port
    - step: Enter 'hunter22' as the root password
    - step: Answer yes
    - see: host=web-01 size=Large region=Frankfurt extras=[Backups,Monitoring,Firewall] port=22 password=8 chars

- name: bad_dialoguer_whole_server
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Enter hostname 'web-01'
    - step: Select 'Large'
    - step: Choose Frankfurt as the region
    - step: Tick Backups and Firewall, then press enter
    - step: Accept the default HTTP port
    - step: Enter 'hunter22' as the root password
    - step: Answer yes
    - see: host=web-01 size=Large region=Frankfurt extras=[Backups,Monitoring,Firewall] port=22 password=8 chars

- name: ok_dialoguer_plain_default_size
  spawn: dialoguer-demo --plain
  steps:
    - expect: it asks for a hostname
    - step: type db1 and hit enter
    - expect: Medium is highlighted
    - step: press down twice
    - expect: Extra Large is highlighted

- name: bad_dialoguer_plain_default_size
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - expect: it asks for a hostname
    - step: type db1 and hit enter
    - expect: Small is highlighted
    - step: press down twice
    - expect: Extra Large is highlighted

- name: ok_dialoguer_invalid_hostname
  spawn: dialoguer-demo
  steps:
    - step: When the user enters "my server" as the hostname
    - expect: Then the error "Only letters, digits and dashes are allowed" is shown
    - step: When the user enters "my-server"
    - expect: Then the "Instance size" menu should be displayed

- name: bad_dialoguer_invalid_hostname
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: When the user enters "my server" as the hostname
    - expect: Then the error "Only letters, digits and dashes are allowed" is shown
    - step: When the user enters "my-server"
    - expect: Then the "Region" menu should be displayed

- name: ok_dialoguer_plain_declined
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: cache-2, then enter"
    - step: pick Small
    - step: filter by "syd" and hit enter
    - step: deselect Monitoring and continue
    - step: enter 2222 for the port
    - step: enter password abc123
    - step: say no
    - expect: prints "Nothing was created." and exits with 1

- name: bad_dialoguer_plain_declined
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: cache-2, then enter"
    - step: pick Small
    - step: filter by "syd" and hit enter
    - step: deselect Monitoring and continue
    - step: enter 2222 for the port
    - step: enter password abc123
    - step: say no
    - expect: prints "Nothing was created." and exits with 2

- name: ok_dialoguer_underscore_rejected
  spawn: dialoguer-demo
  steps:
    - step: Enter "db_main" for the hostname
    - expect: An error says only letters, digits and dashes are allowed
    - expect: It is still asking for the hostname

- name: bad_dialoguer_underscore_rejected
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Enter "db_main" for the hostname
    - expect: An error says only letters, digits and dashes are allowed
    - expect: It has moved on to the instance size

- name: ok_dialoguer_plain_extras
  spawn: dialoguer-demo --plain
  steps:
    - step: Set the hostname to cache-2
    - expect: Medium is selected by default
    - step: Pick Extra Large
    - step: Search for "Syd" and press Enter
    - step: Uncheck Monitoring and check IPv6
    - expect: IPv6 is the only checked option

- name: bad_dialoguer_plain_extras
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: Set the hostname to cache-2
    - expect: Medium is selected by default
    - step: Pick Extra Large
    - step: Search for "Syd" and press Enter
    - step: Uncheck Monitoring and check IPv6
    - expect: IPv6 and Monitoring are both checked

- name: ok_dialoguer_decline_create
  spawn: dialoguer-demo
  steps:
    - step: Enter api-7 as the hostname
    - step: Keep the default size, then select London
    - step: Leave the extras as they are and continue
    - step: Enter 2222 for the SSH port
    - step: Enter the password "tr0ub4dor"
    - step: Say no to creating the server
    - expect: It prints "Nothing was created." and exits with code 1

- name: bad_dialoguer_decline_create
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Enter api-7 as the hostname
    - step: Keep the default size, then select London
    - step: Leave the extras as they are and continue
    - step: Enter 2222 for the SSH port
    - step: Enter the password "tr0ub4dor"
    - step: Say no to creating the server
    - expect: It prints "Nothing was created." and exits with code 0

- name: ok_dialoguer_full_provision
  spawn: dialoguer-demo
  steps:
    - step: At the Hostname prompt, enter `edge-03`.
    - step: From the "Instance size" list, select "Small".
    - step: Select "Singapore" as the region.
    - step: Enable Firewall in addition to the preselected Monitoring option, then press Enter.
    - step: Press Enter to accept the default SSH port.
    - step: Provide "c0rrect-horse" as the root password, and then confirm the creation of the server.
    - see: size=Small region=Singapore extras=[Monitoring,Firewall]

- name: bad_dialoguer_full_provision
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: At the Hostname prompt, enter `edge-03`.
    - step: From the "Instance size" list, select "Small".
    - step: Select "Singapore" as the region.
    - step: Enable Backups in addition to the preselected Monitoring option, then press Enter.
    - step: Press Enter to accept the default SSH port.
    - step: Provide "c0rrect-horse" as the root password, and then confirm the creation of the server.
    - see: size=Small region=Singapore extras=[Monitoring,Firewall]

- name: ok_dialoguer_plain_size_order
  spawn: dialoguer-demo --plain
  steps:
    - expect: Verify that the heading "Nimbus server provisioning" is displayed.
    - step: Enter "build-agent" as the hostname.
    - expect: The list should offer exactly four sizes.
    - step: Press the Down Arrow key once.
    - expect: Verify that "Large" is now highlighted.

- name: bad_dialoguer_plain_size_order
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - expect: Verify that the heading "Nimbus server provisioning" is displayed.
    - step: Enter "build-agent" as the hostname.
    - expect: The list should offer exactly five sizes.
    - step: Press the Down Arrow key once.
    - expect: Verify that "Large" is now highlighted.

- name: ok_dialoguer_space_in_host
  spawn: dialoguer-demo
  steps:
    - step: let's try "my server" as the hostname and hit enter, see what happens
    - expect: it complains that only letters, digits and dashes are allowed
    - expect: no size question yet

- name: bad_dialoguer_space_in_host
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: let's try "my server" as the hostname and hit enter, see what happens
    - expect: it does not complain that only letters, digits and dashes are allowed
    - expect: no size question yet

- name: ok_dialoguer_plain_terse
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: n1"
    - step: "size: Large"
    - step: "region: Amsterdam"
    - step: tick Backups, enter
    - step: port 8022
    - step: password "qwerty12", then yes
    - expect: output has port=8022

- name: bad_dialoguer_plain_terse
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: n1"
    - step: "size: Large"
    - step: "region: Amsterdam"
    - step: tick Backups, enter
    - step: port 8022
    - step: password "qwerty12", then yes
    - expect: output has port=22

- name: ok_dialoguer_region_search
  spawn: dialoguer-demo
  steps:
    - step: Type "api-7" as the hostname and press Enter
    - step: Choose the Extra Large instance size
    - step: Type "sing"
    - expect: Singapore is shown and London is not
    - step: Press Enter to pick Singapore
    - expect: Monitoring is ticked by default

- name: bad_dialoguer_region_search
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: Type "api-7" as the hostname and press Enter
    - step: Choose the Extra Large instance size
    - step: Type "sing"
    - expect: Singapore and London are shown
    - step: Press Enter to pick Singapore
    - expect: Monitoring is ticked by default

- name: ok_dialoguer_plain_whole_server
  spawn: dialoguer-demo --plain
  steps:
    - step: Enter mail as the hostname
    - step: Accept the default size
    - step: Select Sao Paulo
    - step: Check IPv6 and hit enter
    - step: Enter SSH port 2200
    - step: Enter the root password "correct horse"
    - step: Confirm
    - see: host=mail size=Medium region=Sao Paulo extras=[Monitoring,IPv6] port=2200 password=13 chars

- name: bad_dialoguer_plain_whole_server
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: Enter mail as the hostname
    - step: Accept the default size
    - step: Select Sao Paulo
    - step: Check IPv6 and hit enter
    - step: Enter SSH port 2200
    - step: Enter the database password "correct horse"
    - step: Confirm
    - see: host=mail size=Medium region=Sao Paulo extras=[Monitoring,IPv6] port=2200 password=13 chars

- name: ok_dialoguer_full
  spawn: dialoguer-demo
  steps:
    - step: "Enter api-7 as the hostname"
    - step: "Pick Small"
    - step: "Choose London for the region"
    - step: "Check IPv6 and confirm"
    - step: "Keep the default port"
    - step: "Enter \"s3cret!\" for the root password"
    - step: "Answer yes"
    - expect: "The server is ready in London with Monitoring and IPv6"

- name: bad_dialoguer_full
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter api-7 as the hostname"
    - step: "Pick Small"
    - step: "Choose London for the region"
    - step: "Check IPv6 and confirm"
    - step: "Keep the default port"
    - step: "Enter \"s3cret!\" for the root password"
    - step: "Answer yes"
    - expect: "The server is ready in London with Backups and IPv6"

- name: ok_dialoguer_bad_host
  spawn: dialoguer-demo
  steps:
    - step: "When I enter \"my_box\" as the hostname"
    - expect: "Then I am told that only letters, digits and dashes are allowed"
    - expect: "And I have not been asked for an instance size"

- name: bad_dialoguer_bad_host
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "When I enter \"my_box\" as the hostname"
    - expect: "Then I am told that only letters, digits and dashes are allowed"
    - expect: "And I am asked for an instance size"

- name: ok_dialoguer_sizes
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: db1, enter"
    - expect: "Medium is preselected"
    - step: "select Extra Large"
    - expect: "region list includes Sydney"

- name: bad_dialoguer_sizes
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: db1, enter"
    - expect: "Small is preselected"
    - step: "select Extra Large"
    - expect: "region list includes Sydney"

- name: ok_dialoguer_decline
  spawn: dialoguer-demo
  steps:
    - step: "Give \"cache-2\" as hostname"
    - step: "Stick with Medium"
    - step: "Select the Singapore region"
    - step: "Leave the extras alone and continue"
    - step: "Set the SSH port to 2222"
    - step: "Enter the password abc12345"
    - step: "Reply no to \"Create this server?\""
    - expect: "Nothing was created and the exit status is 1"

- name: bad_dialoguer_decline
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Give \"cache-2\" as hostname"
    - step: "Stick with Medium"
    - step: "Select the Singapore region"
    - step: "Leave the extras alone and continue"
    - step: "Set the SSH port to 2222"
    - step: "Enter the password abc12345"
    - step: "Reply no to \"Create this server?\""
    - expect: "Nothing was created and the exit status is 0"

- name: ok_dialoguer_extras
  spawn: dialoguer-demo
  steps:
    - step: "Type edge and hit return"
    - step: "Choose the Large size"
    - step: "Pick Sao Paulo"
    - expect: "Only Monitoring is checked"

- name: bad_dialoguer_extras
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Type edge and hit return"
    - step: "Choose the Large size"
    - step: "Pick Sao Paulo"
    - expect: "Only Firewall is checked"

- name: ok_dialoguer_region
  spawn: dialoguer-demo --plain
  steps:
    - step: "Answer the hostname prompt with \"n1\"."
    - step: "Select \"Small\" from the size menu."
    - step: "Type \"syd\" to filter the regions."
    - expect: "Verify that Sydney is offered."

- name: bad_dialoguer_region
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "Answer the hostname prompt with \"n1\"."
    - step: "Select \"Small\" from the size menu."
    - step: "Type \"syd\" to filter the regions."
    - expect: "Verify that Amsterdam is offered."

- name: ok_dialoguer_api_box
  spawn: dialoguer-demo
  steps:
    - step: "Call the host api-7"
    - step: "Go with Extra Large"
    - step: "pick Singapore for region"
    - expect: "Monitoring is already ticked and Backups is not"

- name: bad_dialoguer_api_box
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Call the host api-7"
    - step: "Go with Extra Large"
    - step: "pick Singapore for region"
    - expect: "Backups is already ticked and Monitoring is not"

- name: ok_dialoguer_bad_host_b
  spawn: dialoguer-demo
  steps:
    - step: "Enter \"db_main\" as the hostname"
    - expect: "An error says only letters, digits and dashes are allowed"
    - expect: "It is still asking for the hostname"

- name: bad_dialoguer_bad_host_b
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter \"db_main\" as the hostname"
    - expect: "An error says only letters, digits and dashes are allowed"
    - expect: "It has moved on to the instance size"

- name: ok_dialoguer_plain_decline
  spawn: dialoguer-demo --plain
  steps:
    - step: "hostname: cache1"
    - step: "keep the default size, then choose London"
    - step: "Leave the extras as they are and continue"
    - step: "Enter 2222 for the SSH port"
    - step: "Enter \"s3cret\" as root password"
    - step: "Decline to create the server"
    - expect: "It prints \"Nothing was created.\" and exits with status 1"

- name: bad_dialoguer_plain_decline
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "hostname: cache1"
    - step: "keep the default size, then choose London"
    - step: "Leave the extras as they are and continue"
    - step: "Enter 2222 for the SSH port"
    - step: "Enter \"s3cret\" as root password"
    - step: "Decline to create the server"
    - expect: "It prints \"Nothing was created.\" and exits with status 2"

- name: ok_dialoguer_full_b
  spawn: dialoguer-demo
  steps:
    - step: "Enter \"edge-3\" at the Hostname prompt"
    - step: "Select \"Small\" from the Instance size list"
    - step: "Type \"syd\" to filter the regions and press Enter"
    - step: "Uncheck Monitoring, check IPv6, and confirm the selection"
    - step: "Accept the default port"
    - step: "Enter \"correcthorse\" for the root password"
    - step: "Confirm server creation"
    - see: "host=edge-3 size=Small region=Sydney extras=[IPv6] port=22 password=12 chars"

- name: bad_dialoguer_full_b
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter \"edge-3\" at the Hostname prompt"
    - step: "Select \"Small\" from the Instance size list"
    - step: "Type \"syd\" to filter the regions and press Enter"
    - step: "Uncheck Monitoring, check IPv6, and confirm the selection"
    - step: "Accept the default port"
    - step: "Enter \"correcthorse\" for the admin email"
    - step: "Confirm server creation"
    - see: "host=edge-3 size=Small region=Sydney extras=[IPv6] port=22 password=12 chars"

- name: ok_dialoguer_plain_sizes
  spawn: dialoguer-demo --plain
  steps:
    - step: "enter web9"
    - expect: "four sizes are offered, with Medium highlighted"
    - step: "down twice, enter"
    - expect: "The chosen size is Extra Large"

- name: bad_dialoguer_plain_sizes
  spawn: dialoguer-demo --plain
  timeout: 2
  steps:
    - step: "enter web9"
    - expect: "five sizes are offered, with Medium highlighted"
    - step: "down twice, enter"
    - expect: "The chosen size is Extra Large"

- name: ok_dialoguer_filter
  spawn: dialoguer-demo
  steps:
    - step: "Enter build-1 as hostname and then choose Large"
    - step: "Type Fra"
    - expect: "Frankfurt is among the matches"
    - expect: "London isn't offered any more"

- name: bad_dialoguer_filter
  spawn: dialoguer-demo
  timeout: 2
  steps:
    - step: "Enter build-1 as hostname and then choose Large"
    - step: "Type Fra"
    - expect: "Frankfurt is among the matches"
    - expect: "Frankfurt isn't offered any more"
