# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_whiptail_whole_setup
  spawn: whiptail-demo
  steps:
    - step: Select Repeater
    - step: Replace the network name with "Attic" and press Enter
    - expect: DHCP and DNS are checked
    - step: Check SSH, then press Enter
    - step: Choose No
    - see: mode=Repeater network=Attic services=[DHCP,DNS,SSH] reboot=no

- name: bad_whiptail_whole_setup
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Select Repeater
    - step: Replace the network name with "Attic" and press Enter
    - expect: DHCP and SSH are checked
    - step: Check SSH, then press Enter
    - step: Choose No
    - see: mode=Repeater network=Attic services=[DHCP,DNS,SSH] reboot=no

- name: ok_whiptail_menu
  spawn: whiptail-demo
  steps:
    - expect: A dialog titled "Router setup" is open
    - expect: The menu has four items
    - step: Press the down arrow
    - expect: Bridge is highlighted

- name: bad_whiptail_menu
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: A dialog titled "Router setup" is open
    - expect: The menu has five items
    - step: Press the down arrow
    - expect: Bridge is highlighted

- name: ok_whiptail_cancel
  spawn: whiptail-demo
  steps:
    - expect: The dialog has Ok and Cancel buttons
    - step: Press Tab twice and then Enter
    - expect: The message "Setup cancelled" is printed
    - expect: The exit status is 1

- name: bad_whiptail_cancel
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: The dialog has Ok and Help buttons
    - step: Press Tab twice and then Enter
    - expect: The message "Setup cancelled" is printed
    - expect: The exit status is 1

- name: ok_whiptail_vpn_only
  spawn: whiptail-demo
  steps:
    - step: Choose "Mesh" in the menu
    - expect: The network name is prefilled with HomeNet
    - step: Keep it and press Enter
    - step: Uncheck DHCP and DNS, and check VPN
    - expect: VPN is the only service checked
    - step: Press Enter, then answer yes to the reboot
    - see: mode=Mesh network=HomeNet services=[VPN] reboot=yes

- name: bad_whiptail_vpn_only
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Choose "Mesh" in the menu
    - expect: The network name is prefilled with HomeNet
    - step: Keep it and press Enter
    - step: Uncheck DHCP and DNS, and check VPN
    - expect: SSH is the only service checked
    - step: Press Enter, then answer yes to the reboot
    - see: mode=Mesh network=HomeNet services=[VPN] reboot=yes

- name: ok_whiptail_repeater_ssh
  spawn: whiptail-demo
  steps:
    - step: Select Repeater in the menu
    - step: Change the network name to Attic and press Enter
    - step: Turn on SSH and turn off DNS
    - expect: DHCP and SSH are checked
    - step: Press Enter
    - step: Choose No on the reboot dialog
    - see: mode=Repeater network=Attic services=[DHCP,SSH] reboot=no

- name: bad_whiptail_repeater_ssh
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Select Repeater in the menu
    - step: Change the network name to Attic and press Enter
    - step: Turn on SSH and turn off DNS
    - expect: DHCP and VPN are checked
    - step: Press Enter
    - step: Choose No on the reboot dialog
    - see: mode=Repeater network=Attic services=[DHCP,SSH] reboot=no

- name: ok_whiptail_cancel_name
  spawn: whiptail-demo
  steps:
    - step: Choose Bridge
    - expect: The network name defaults to HomeNet
    - step: Select the Cancel button
    - expect: It prints "Setup cancelled, settings unchanged." and exits with a non-zero code

- name: bad_whiptail_cancel_name
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Choose Bridge
    - expect: The network name defaults to HomeNet
    - step: Select the Ok button
    - expect: It prints "Setup cancelled, settings unchanged." and exits with a non-zero code

- name: ok_whiptail_mesh_vpn
  spawn: whiptail-demo
  steps:
    - step: In the Operating mode menu, select Mesh.
    - step: Accept the default network name.
    - step: Select the VPN check box, and then choose Ok.
    - expect: A dialog asks whether to reboot the router now.
    - step: Select Yes.
    - see: mode=Mesh network=HomeNet services=[DHCP,DNS,VPN] reboot=yes

- name: bad_whiptail_mesh_vpn
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: In the Operating mode menu, select Mesh.
    - step: Accept the default network name.
    - step: Select the VPN check box, and then choose Ok.
    - expect: A dialog asks whether to reboot the router now.
    - step: Select No.
    - see: mode=Mesh network=HomeNet services=[DHCP,DNS,VPN] reboot=yes

- name: ok_whiptail_append_name
  spawn: whiptail-demo
  steps:
    - expect: The dialog is titled "Router setup".
    - expect: The Bridge entry is described as "Join two networks".
    - step: Press Enter to select the first mode.
    - step: Append "5G" to the existing network name.
    - expect: The input field should now contain "HomeNet5G".

- name: bad_whiptail_append_name
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: The dialog is titled "Router setup".
    - expect: The Bridge entry is described as "Share one connection".
    - step: Press Enter to select the first mode.
    - step: Append "5G" to the existing network name.
    - expect: The input field should now contain "HomeNet5G".

- name: ok_whiptail_home_owner
  spawn: whiptail-demo
  steps:
    - step: I want the Bridge mode
    - step: Erase the name and write Casa, then press Enter
    - step: Remove the tick from DHCP
    - expect: Only DNS stays ticked
    - step: Press Enter for continue
    - step: I answer No to the reboot
    - see: mode=Bridge network=Casa services=[DNS] reboot=no

- name: bad_whiptail_home_owner
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: I want the Bridge mode
    - step: Erase the name and write Casa, then press Enter
    - step: Remove the tick from DHCP
    - expect: Nothing is ticked any more
    - step: Press Enter for continue
    - step: I answer No to the reboot
    - see: mode=Bridge network=Casa services=[DNS] reboot=no

- name: ok_whiptail_bail_out
  spawn: whiptail-demo
  steps:
    - expect: Four modes are on offer, including Mesh
    - step: Never mind, hit Cancel
    - expect: We're told the settings are unchanged
    - expect: exit status 1

- name: bad_whiptail_bail_out
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: Four modes are on offer, including Gateway
    - step: Never mind, hit Cancel
    - expect: We're told the settings are unchanged
    - expect: exit status 1

- name: ok_whiptail_append_to_the_name
  spawn: whiptail-demo
  steps:
    - expect: Router is highlighted initially
    - step: Select the Bridge option
    - step: Type "-5G" at the end and press Enter
    - step: Turn off DNS and confirm
    - expect: A dialog asks "Reboot the router now?"
    - step: Select Yes
    - see: mode=Bridge network=HomeNet-5G services=[DHCP] reboot=yes

- name: bad_whiptail_append_to_the_name
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: Router is highlighted initially
    - step: Select the Bridge option
    - step: Type "-5G" at the end and press Enter
    - step: Turn off DNS and confirm
    - expect: A dialog asks "Reset the router now?"
    - step: Select Yes
    - see: mode=Bridge network=HomeNet-5G services=[DHCP] reboot=yes

- name: ok_whiptail_services
  spawn: whiptail-demo
  steps:
    - step: Press Enter to choose Router
    - step: Accept the default network name
    - expect: SSH and VPN are not ticked
    - step: Tick VPN
    - expect: Three services are ticked

- name: bad_whiptail_services
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: Press Enter to choose Mesh, which is already highlighted
    - step: Accept the default network name
    - expect: SSH and VPN are not ticked
    - step: Tick VPN
    - expect: Three services are ticked

- name: ok_whiptail_bridge
  spawn: whiptail-demo
  steps:
    - step: "Select Bridge mode"
    - step: "Keep the network name HomeNet"
    - step: "Turn on SSH and press OK"
    - step: "Choose No when asked to reboot"
    - expect: "The applied services are DHCP, DNS and SSH"

- name: bad_whiptail_bridge
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Select Bridge mode"
    - step: "Keep the network name HomeNet"
    - step: "Turn on SSH and press OK"
    - step: "Choose No when asked to reboot"
    - expect: "The applied services are DHCP, DNS and VPN"

- name: ok_whiptail_cancel_b
  spawn: whiptail-demo
  steps:
    - expect: "The dialog is titled \"Router setup\""
    - step: "Press the Cancel button"
    - expect: "Settings are reported unchanged"
    - expect: "It exits with code 1"

- name: bad_whiptail_cancel_b
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: "The dialog is titled \"Modem setup\""
    - step: "Press the Cancel button"
    - expect: "Settings are reported unchanged"
    - expect: "It exits with code 1"

- name: ok_whiptail_mesh
  spawn: whiptail-demo
  steps:
    - step: "Choose \"Mesh\" from the menu"
    - step: "Clear the network name and enter Attic"
    - step: "Uncheck DNS, then confirm"
    - step: "Answer Yes to the reboot"
    - expect: "The summary shows mode Mesh and network Attic"
    - see: "services=[DHCP] reboot=yes"

- name: bad_whiptail_mesh
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Choose \"Mesh\" from the menu"
    - step: "Clear the network name and enter Attic"
    - step: "Uncheck DNS, then confirm"
    - step: "Answer Yes to the reboot"
    - expect: "The summary shows mode Mesh and network HomeNet"
    - see: "services=[DHCP] reboot=yes"

- name: ok_whiptail_services_b
  spawn: whiptail-demo
  steps:
    - step: "Pick Repeater"
    - expect: "The input box is prefilled with HomeNet"
    - step: "Accept it"
    - expect: "DHCP is on and VPN is off"

- name: bad_whiptail_services_b
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Pick Repeater"
    - expect: "The input box is prefilled with HomeNet"
    - step: "Accept it"
    - expect: "DHCP is off and VPN is on"

- name: ok_whiptail_bridge_b
  spawn: whiptail-demo
  steps:
    - step: "Select Bridge mode"
    - step: "Replace the network name with Attic and press Enter"
    - step: "Turn on SSH, turn off DNS, then OK"
    - step: "Choose No"
    - expect: "Settings are applied without a reboot"
    - see: "mode=Bridge network=Attic services=[DHCP,SSH] reboot=no"

- name: bad_whiptail_bridge_b
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Select Bridge mode"
    - step: "Replace the network name with Attic and press Enter"
    - step: "Turn on SSH, turn off DNS, then OK"
    - step: "Choose No"
    - expect: "Settings are applied with mode Router"
    - see: "mode=Bridge network=Attic services=[DHCP,SSH] reboot=no"

- name: ok_whiptail_cancel_c
  spawn: whiptail-demo
  steps:
    - step: "Choose Mesh"
    - expect: "The network name is prefilled with HomeNet"
    - step: "Press the Cancel button"
    - expect: "The program says settings are unchanged and exits with code 1"

- name: bad_whiptail_cancel_c
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Choose Mesh"
    - expect: "The network name is prefilled with HomeLan"
    - step: "Press the Cancel button"
    - expect: "The program says settings are unchanged and exits with code 1"

- name: ok_whiptail_repeater
  spawn: whiptail-demo
  steps:
    - expect: "The dialog is titled Router setup"
    - step: "Choose Repeater"
    - step: "Accept the network name"
    - step: "Tick VPN and confirm"
    - step: "Say yes to rebooting"
    - see: "mode=Repeater network=HomeNet services=[DHCP,DNS,VPN] reboot=yes"

- name: bad_whiptail_repeater
  spawn: whiptail-demo
  timeout: 2
  steps:
    - expect: "The dialog is titled Router setup"
    - step: "Choose Repeater"
    - step: "Accept the network name"
    - step: "Tick FTP and confirm"
    - step: "Say yes to rebooting"
    - see: "mode=Repeater network=HomeNet services=[DHCP,DNS,VPN] reboot=yes"

- name: ok_whiptail_services_c
  spawn: whiptail-demo
  steps:
    - step: "Select Router"
    - step: "Type \"-5G\" and hit Enter"
    - expect: "DHCP and DNS are on, while SSH is off"
    - step: "Press Enter"
    - expect: "I'm asked whether to reboot the router now"

- name: bad_whiptail_services_c
  spawn: whiptail-demo
  timeout: 2
  steps:
    - step: "Select Router"
    - step: "Type \"-5G\" and hit Enter"
    - expect: "DHCP and SSH are on, while DNS is off"
    - step: "Press Enter"
    - expect: "I'm asked whether to reboot the router now"
