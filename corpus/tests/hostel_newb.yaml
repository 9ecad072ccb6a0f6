# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_hostel_full_stay
  spawn: hostel-demo
  steps:
    - step: enter Ines as the guest name
    - step: pick the quiet dorm
    - step: tick towel and breakfast, then hit enter
    - step: answer 2 for the nights
    - expect: Ines ends up checked in to the quiet dorm
    - expect: balance due is $50

- name: bad_hostel_full_stay
  spawn: hostel-demo
  timeout: 2
  steps:
    - step: enter Ines as the guest name
    - step: pick the quiet dorm
    - step: tick towel and breakfast, then hit enter
    - step: answer 2 for the nights
    - expect: Ines ends up checked in to the quiet dorm
    - expect: balance due is $5

- name: ok_hostel_name_required
  spawn: hostel-demo
  steps:
    - expect: header says there are 9 beds free
    - step: submit an empty name
    - expect: complains that a name is required
    - expect: hasn't moved on to the room type

- name: bad_hostel_name_required
  spawn: hostel-demo
  timeout: 2
  steps:
    - expect: header says there are 9 beds free
    - step: submit an empty name
    - expect: complains that a name is required
    - expect: has moved on to the room type

- name: ok_hostel_toggle_extras
  spawn: hostel-demo
  steps:
    - step: enter Tomasz
    - step: choose Private room
    - expect: none of the extras are ticked
    - step: press space
    - expect: Towel is ticked now

- name: bad_hostel_toggle_extras
  spawn: hostel-demo
  timeout: 2
  steps:
    - step: enter Tomasz
    - step: choose Private room
    - expect: none of the extras are ticked
    - step: press space
    - expect: Locker is ticked now

- name: ok_hostel_long_stay
  spawn: hostel-demo
  steps:
    - step: enter Ines
    - step: take the mixed dorm
    - step: skip the extras by pressing enter
    - step: enter 15 nights
    - expect: gets an error saying stays run from 1 to 14 nights
    - expect: no "Balance due" on screen

- name: bad_hostel_long_stay
  spawn: hostel-demo
  timeout: 2
  steps:
    - step: enter Ines
    - step: take the mixed dorm
    - step: skip the extras by pressing enter
    - step: enter 15 nights
    - expect: gets an error saying stays run from 1 to 15 nights
    - expect: no "Balance due" on screen

- name: ok_hostel_room_cursor
  spawn: hostel-demo
  steps:
    - step: write Amara in the name field
    - expect: still on the guest name prompt
    - step: hit return
    - step: arrow down once
    - expect: pointer sits on Quiet dorm

- name: bad_hostel_room_cursor
  spawn: hostel-demo
  timeout: 2
  steps:
    - step: write Amara in the name field
    - expect: still on the guest name prompt
    - step: hit return
    - step: arrow down once
    - expect: pointer sits on Mixed dorm
