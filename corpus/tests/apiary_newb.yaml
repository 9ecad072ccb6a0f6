# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_apiary_mites
  spawn: apiary-demo
  steps:
    - expect: The program asks which hive I opened.
    - step: Choose Heather from the list.
    - step: Enter 6 for the frames of brood.
    - step: Tick Queen and Mites, leaving Eggs as it is, and submit.
    - step: Answer yes when it offers to save the inspection.
    - expect: The inspection is saved for Heather.
    - expect: It warns me to treat for mites within 7 days.

- name: bad_apiary_mites
  spawn: apiary-demo
  timeout: 2
  steps:
    - expect: The program asks which hive I opened.
    - step: Choose Heather from the list.
    - step: Enter 6 for the frames of brood.
    - step: Tick Queen and Mites, leaving Eggs as it is, and submit.
    - step: Answer yes when it offers to save the inspection.
    - expect: The inspection is saved for Clover.
    - expect: It warns me to treat for mites within 7 days.

- name: ok_apiary_highlight
  spawn: apiary-demo
  steps:
    - expect: The hives on offer are Clover, Heather, Linden and Old Linden.
    - step: Press the down arrow twice.
    - expect: The cursor is now on Linden.

- name: bad_apiary_highlight
  spawn: apiary-demo
  timeout: 2
  steps:
    - expect: The hives on offer are Clover, Heather, Linden and Old Linden.
    - step: Press the down arrow twice.
    - expect: The cursor is now on Old Linden.

- name: ok_apiary_too_many_frames
  spawn: apiary-demo
  steps:
    - step: Select the Clover hive.
    - step: Enter 11 as the number of frames.
    - expect: It complains that a box holds at most 10 frames.
    - expect: It is still asking for the frames of brood.

- name: bad_apiary_too_many_frames
  spawn: apiary-demo
  timeout: 2
  steps:
    - step: Select the Clover hive.
    - step: Enter 11 as the number of frames.
    - expect: It complains that a box holds at most 11 frames.
    - expect: It is still asking for the frames of brood.

- name: ok_apiary_preticked
  spawn: apiary-demo
  steps:
    - step: Pick Clover.
    - step: Answer 4 to the brood question.
    - expect: I am asked what I saw.
    - expect: Eggs is already ticked, but Queen is not.

- name: bad_apiary_preticked
  spawn: apiary-demo
  timeout: 2
  steps:
    - step: Pick Clover.
    - step: Answer 4 to the brood question.
    - expect: I am asked what I saw.
    - expect: Eggs and Queen are both already ticked.

- name: ok_apiary_interrupt
  spawn: apiary-demo
  steps:
    - step: Accept the first hive.
    - expect: The program is waiting for the frames of brood.
    - step: Hit Ctrl+C instead of answering.
    - expect: It tells me that the visit was abandoned.
    - expect: The program exits with status 130.

- name: bad_apiary_interrupt
  spawn: apiary-demo
  timeout: 2
  steps:
    - step: Accept the first hive.
    - expect: The program is waiting for the frames of brood.
    - step: Hit Ctrl+C instead of answering.
    - expect: It tells me that the visit was abandoned.
    - expect: The program exits with status 1.
