# Model-labelled. Each ok_ test must pass. Its bad_ twin differs in one sentence and must fail.
# The programs come from corpus/install.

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

- name: ok_bursar_lockout
  spawn: bursar-demo
  steps:
    - step: enter 1111
    - expect: '"Wrong PIN, 1 attempt left."'
    - step: enter 2222
    - expect: account is locked
    - expect: exit code 4

- name: bad_bursar_lockout
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter 1111
    - expect: '"Wrong PIN, 1 attempt left."'
    - step: enter 2222
    - expect: account is locked
    - expect: exit code 0

- name: ok_bursar_pin_hidden
  spawn: bursar-demo
  steps:
    - expect: prompts for staff PIN
    - step: enter 7391
    - expect: signed in as Noor Haddad
    - expect: 7391 not shown on screen

- name: bad_bursar_pin_hidden
  spawn: bursar-demo
  timeout: 2
  steps:
    - expect: prompts for staff PIN
    - step: enter 7391
    - expect: signed in as Noor Haddad
    - expect: 7391 shown on screen

- name: ok_bursar_capped
  spawn: bursar-demo
  steps:
    - step: enter PIN 7391
    - step: 'category: enter meals'
    - step: enter 85 as amount
    - expect: asks to submit a claim for 60.00 EUR
    - step: answer y
    - expect: claim EX-2041 submitted
    - expect: exits 0

- name: bad_bursar_capped
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter PIN 7391
    - step: 'category: enter meals'
    - step: enter 85 as amount
    - expect: asks to submit a claim for 85.00 EUR
    - step: answer y
    - expect: claim EX-2041 submitted
    - expect: exits 0

- name: ok_bursar_bad_category
  spawn: bursar-demo
  steps:
    - step: enter 7391
    - step: enter hotel
    - expect: error mentions hotel
    - expect: asks for category again

- name: bad_bursar_bad_category
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter 7391
    - step: enter hotel
    - expect: error mentions hotel
    - expect: asks for PIN again

- name: ok_bursar_decline
  spawn: bursar-demo
  steps:
    - step: enter 7391
    - expect: category defaults to travel
    - step: keep the default
    - step: enter 30
    - step: answer no
    - expect: '"Aborted!", exit 1'

- name: bad_bursar_decline
  spawn: bursar-demo
  timeout: 2
  steps:
    - step: enter 7391
    - expect: category defaults to books
    - step: keep the default
    - step: enter 30
    - step: answer no
    - expect: '"Aborted!", exit 1'

- name: ok_cellar_table
  spawn: cellar-demo
  steps:
    - expect: The "cellar>" prompt is displayed
    - step: Enter "list"
    - expect: The table has the columns "Wine", "Rack" and "Bottles"
    - expect: The row for "chablis" shows 12 bottles

- name: bad_cellar_table
  spawn: cellar-demo
  timeout: 2
  steps:
    - expect: The "cellar>" prompt is displayed
    - step: Enter "list"
    - expect: The table has the columns "Wine", "Rack" and "Bottles"
    - expect: The row for "chablis" shows 6 bottles

- name: ok_cellar_take
  spawn: cellar-demo
  steps:
    - step: Enter "take chablis 5"
    - expect: Output contains "Took 5 chablis, 7 left"
    - step: Enter "total"
    - expect: Output contains "14 bottles in 3 racks"
    - step: Enter "quit"
    - expect: The process exits successfully

- name: bad_cellar_take
  spawn: cellar-demo
  timeout: 2
  steps:
    - step: Enter "take chablis 5"
    - expect: Output contains "Took 5 chablis, 7 left"
    - step: Enter "total"
    - expect: Output contains "19 bottles in 3 racks"
    - step: Enter "quit"
    - expect: The process exits successfully

- name: ok_cellar_overdraw
  spawn: cellar-demo
  steps:
    - step: Type "take rioja 2" and press Enter
    - expect: An error reads "only 1 of rioja in stock"
    - expect: The word "Took" does not appear anywhere

- name: bad_cellar_overdraw
  spawn: cellar-demo
  timeout: 2
  steps:
    - step: Type "take rioja 2" and press Enter
    - expect: An error reads "only 1 of rioja in stock"
    - expect: The word "stock" does not appear anywhere

- name: ok_cellar_unknown
  spawn: cellar-demo
  steps:
    - step: Enter the command "sniff"
    - expect: '"Unknown command: sniff" is printed'
    - expect: The program is still running

- name: bad_cellar_unknown
  spawn: cellar-demo
  timeout: 2
  steps:
    - step: Enter the command "sniff"
    - expect: '"Unknown command: sniff" is printed'
    - expect: The program has exited

- name: ok_cellar_eof
  spawn: cellar-demo
  steps:
    - expect: The banner starts with "Cellar open"
    - step: Send Ctrl-D
    - expect: The last line is "Door left unlocked!"
    - expect: The process ends with exit code 2

- name: bad_cellar_eof
  spawn: cellar-demo
  timeout: 2
  steps:
    - expect: The banner starts with "Cellar open"
    - step: Send Ctrl-D
    - expect: The last line is "Cellar locked. Cheers."
    - expect: The process ends with exit code 2

- name: ok_dubbing_two_tracks
  spawn: dubbing-demo
  steps:
    - step: When it asks for the source video, enter trailer.mp4
    - step: Check French and Japanese, then confirm
    - step: Go with the default voice
    - step: Just press Enter on the subtitles question
    - expect: The summary should put the cost at 30 credits
    - expect: We should be told that two tracks were queued
    - expect: It should finish cleanly

- name: bad_dubbing_two_tracks
  spawn: dubbing-demo
  timeout: 2
  steps:
    - step: When it asks for the source video, enter trailer.mp4
    - step: Check French and Japanese, then confirm
    - step: Go with the default voice
    - step: Just press Enter on the subtitles question
    - expect: The summary should put the cost at 30 credits
    - expect: We should be told that three tracks were queued
    - expect: It should finish cleanly

- name: ok_dubbing_wrong_format
  spawn: dubbing-demo
  steps:
    - step: Enter trailer.mov as the source video
    - expect: It should say that only .mp4 files are supported
    - expect: We shouldn't see the target languages question

- name: bad_dubbing_wrong_format
  spawn: dubbing-demo
  timeout: 2
  steps:
    - step: Enter trailer.mov as the source video
    - expect: It should say that only .mp4 files are supported
    - expect: We should see the target languages question

- name: ok_dubbing_no_language
  spawn: dubbing-demo
  steps:
    - step: Enter intro.mp4
    - expect: There should be four languages to choose from
    - step: Hit Enter without selecting anything
    - expect: It should ask us to select at least one option

- name: bad_dubbing_no_language
  spawn: dubbing-demo
  timeout: 2
  steps:
    - step: Enter intro.mp4
    - expect: There should be five languages to choose from
    - step: Hit Enter without selecting anything
    - expect: It should ask us to select at least one option

- name: ok_dubbing_subtitles
  spawn: dubbing-demo
  steps:
    - step: Enter intro.mp4 for the video
    - step: Tick only German and continue
    - expect: Warm should be the preselected voice
    - step: Choose Dramatic instead
    - step: Say yes to burning in subtitles
    - expect: The summary should show subtitles as on

- name: bad_dubbing_subtitles
  spawn: dubbing-demo
  timeout: 2
  steps:
    - step: Enter intro.mp4 for the video
    - step: Tick only German and continue
    - expect: Warm should be the preselected voice
    - step: Choose Dramatic instead
    - step: Say yes to burning in subtitles
    - expect: The summary should show subtitles as off

- name: ok_dubbing_cancel
  spawn: dubbing-demo
  steps:
    - step: Enter intro.mp4
    - step: Once the languages come up, cancel with Ctrl-C
    - expect: It should let us know that no job was queued
    - expect: It should exit with a non-zero status

- name: bad_dubbing_cancel
  spawn: dubbing-demo
  timeout: 2
  steps:
    - step: Enter intro.mp4
    - step: Once the languages come up, cancel with Ctrl-C
    - expect: It should let us know that no job was queued
    - expect: It should exit with a zero status

- name: ok_espresso_menu
  spawn: espresso-demo
  steps:
    - expect: Menu opens with "Brew a shot" highlighted.
    - expect: '"Steam milk" is marked "wand missing".'
    - step: Press Down.
    - expect: '"Descale" is highlighted.'

- name: bad_espresso_menu
  spawn: espresso-demo
  timeout: 2
  steps:
    - expect: Menu opens with "Brew a shot" highlighted.
    - expect: '"Descale" is marked "wand missing".'
    - step: Press Down.
    - expect: '"Descale" is highlighted.'

- name: ok_espresso_default_dose
  spawn: espresso-demo
  steps:
    - step: Select "Brew a shot".
    - expect: Dose prompt suggests 18.
    - step: Accept it.
    - expect: Reports 36 g of espresso.
    - expect: Clean exit.

- name: bad_espresso_default_dose
  spawn: espresso-demo
  timeout: 2
  steps:
    - step: Select "Brew a shot".
    - expect: Dose prompt suggests 18.
    - step: Accept it.
    - expect: Reports 18 g of espresso.
    - expect: Clean exit.

- name: ok_espresso_dose_range
  spawn: espresso-demo
  steps:
    - step: Select "Brew a shot".
    - step: Type 30.
    - expect: No "Dose must be" message yet.
    - step: Press Enter.
    - expect: 'Validation message: "Dose must be between 7 and 22".'

- name: bad_espresso_dose_range
  spawn: espresso-demo
  timeout: 2
  steps:
    - step: Select "Brew a shot".
    - step: Type 30.
    - expect: No "Dose must be" message yet.
    - step: Press Enter.
    - expect: 'Validation message: "Dose must be between 7 and 30".'

- name: ok_espresso_descale_skipped
  spawn: espresso-demo
  steps:
    - step: Choose Descale.
    - expect: Asks whether the drip tray is empty.
    - step: Answer no.
    - expect: Descaling is skipped.
    - expect: Exit status is 3.

- name: bad_espresso_descale_skipped
  spawn: espresso-demo
  timeout: 2
  steps:
    - step: Choose Descale.
    - expect: Asks whether the drip tray is empty.
    - step: Answer no.
    - expect: Descaling finishes.
    - expect: Exit status is 3.

- name: ok_espresso_reset
  spawn: espresso-demo
  steps:
    - step: Choose "Factory reset".
    - step: Type crema9 at the service code prompt.
    - expect: The code is masked with asterisks.
    - step: Submit.
    - expect: Says 5 recipes were erased.

- name: bad_espresso_reset
  spawn: espresso-demo
  timeout: 2
  steps:
    - step: Choose "Factory reset".
    - step: Type crema9 at the service code prompt.
    - expect: The code is visible in plain text.
    - step: Submit.
    - expect: Says 5 recipes were erased.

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
