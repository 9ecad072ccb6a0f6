# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_greenhouse_south
  spawn: greenhouse-demo
  steps:
    - expect: A dialog titled "Greenhouse" lists the beds.
    - step: Select the South bed.
    - step: Enter 15 in the minutes box.
    - step: Choose Yes for the fertiliser.
    - expect: The South bed gets 15 minutes daily, with fertiliser.
    - expect: Water use is given as 60 litres a day.

- name: bad_greenhouse_south
  spawn: greenhouse-demo
  timeout: 2
  steps:
    - expect: A dialog titled "Greenhouse" lists the beds.
    - step: Select the South bed.
    - step: Enter 15 in the minutes box.
    - step: Choose Yes for the fertiliser.
    - expect: The South bed gets 15 minutes daily, without fertiliser.
    - expect: Water use is given as 60 litres a day.

- name: ok_greenhouse_no_feed
  spawn: greenhouse-demo
  steps:
    - step: Choose North.
    - step: Enter 5.
    - expect: The dialog asks "Add liquid fertiliser?"
    - step: Choose the No button.
    - expect: 'The screen shows "North bed: 5 minutes daily, without fertiliser".'

- name: bad_greenhouse_no_feed
  spawn: greenhouse-demo
  timeout: 2
  steps:
    - step: Choose North.
    - step: Enter 5.
    - expect: The dialog asks "Add liquid fertiliser?"
    - step: Choose the No button.
    - expect: 'The screen shows "North bed: 15 minutes daily, without fertiliser".'

- name: ok_greenhouse_not_a_number
  spawn: greenhouse-demo
  steps:
    - step: Select Loft.
    - expect: The input box asks for the minutes of watering for Loft.
    - step: Enter the word "ten".
    - expect: 'The script prints "Not a number of minutes: ten" and exits with 2.'

- name: bad_greenhouse_not_a_number
  spawn: greenhouse-demo
  timeout: 2
  steps:
    - step: Select Loft.
    - expect: The input box asks for the minutes of watering for North.
    - step: Enter the word "ten".
    - expect: 'The script prints "Not a number of minutes: ten" and exits with 2.'

- name: ok_greenhouse_escape
  spawn: greenhouse-demo
  steps:
    - expect: The menu has three beds.
    - step: Press Escape.
    - expect: The schedule is reported as unchanged.
    - expect: The return code is 1.

- name: bad_greenhouse_escape
  spawn: greenhouse-demo
  timeout: 2
  steps:
    - expect: The menu has four beds.
    - step: Press Escape.
    - expect: The schedule is reported as unchanged.
    - expect: The return code is 1.

- name: ok_greenhouse_crops
  spawn: greenhouse-demo
  steps:
    - expect: The dialog says "Choose a bed to water".
    - expect: South is listed with peppers next to it.
    - step: Press the Cancel button.
    - expect: The script quits with status 1 after printing "Schedule unchanged."

- name: bad_greenhouse_crops
  spawn: greenhouse-demo
  timeout: 2
  steps:
    - expect: The dialog says "Choose a bed to water".
    - expect: South is listed with tomatoes next to it.
    - step: Press the Cancel button.
    - expect: The script quits with status 1 after printing "Schedule unchanged."
