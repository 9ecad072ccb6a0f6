# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_ferry_with_car
  spawn: ferry-demo
  steps:
    - step: I choose the Bute sailing
    - step: I enter 3 passengers
    - step: I answer yes to bringing a car
    - expect: I see that Bute 11:10 is booked
    - expect: the total fare comes to 52 GBP

- name: bad_ferry_with_car
  spawn: ferry-demo
  timeout: 2
  steps:
    - step: I choose the Bute sailing
    - step: I enter 3 passengers
    - step: I answer yes to bringing a car
    - expect: I see that Bute 11:10 is booked
    - expect: the total fare comes to 27 GBP

- name: ok_ferry_defaults
  spawn: ferry-demo
  steps:
    - step: I enter 1 as the sailing number
    - step: I leave the passenger count at its default
    - step: I press Enter at the car question
    - expect: the booking lists the vehicle as none
    - expect: the fare is 9 GBP and the script exits normally

- name: bad_ferry_defaults
  spawn: ferry-demo
  timeout: 2
  steps:
    - step: I enter 1 as the sailing number
    - step: I leave the passenger count at its default
    - step: I press Enter at the car question
    - expect: the booking lists the vehicle as car
    - expect: the fare is 9 GBP and the script exits normally

- name: ok_ferry_sold_out
  spawn: ferry-demo
  steps:
    - expect: I can see Mull listed after Bute
    - step: I enter 3
    - expect: I'm told the Mull sailing is sold out
    - expect: the script fails with code 5

- name: bad_ferry_sold_out
  spawn: ferry-demo
  timeout: 2
  steps:
    - expect: I can see Mull listed before Bute
    - step: I enter 3
    - expect: I'm told the Mull sailing is sold out
    - expect: the script fails with code 5

- name: ok_ferry_no_such_sailing
  spawn: ferry-demo
  steps:
    - step: I enter 7
    - expect: it tells me there is no sailing 7
    - expect: I get asked for the sailing number once more

- name: bad_ferry_no_such_sailing
  spawn: ferry-demo
  timeout: 2
  steps:
    - step: I enter 7
    - expect: it tells me there is no sailing 7
    - expect: I get asked for the number of passengers once more

- name: ok_ferry_party_too_big
  spawn: ferry-demo
  steps:
    - step: I pick Arran
    - step: I enter 9 for passengers
    - expect: it explains that it can book 1 to 8 passengers
    - step: I enter 8 instead
    - expect: it wants to know if I'm bringing a car

- name: bad_ferry_party_too_big
  spawn: ferry-demo
  timeout: 2
  steps:
    - step: I pick Arran
    - step: I enter 9 for passengers
    - expect: it explains that it can book 1 to 8 passengers
    - step: I enter 8 instead
    - expect: it wants to know if I'm bringing a bike
