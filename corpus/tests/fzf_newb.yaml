# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_fzf_two_speakers
  spawn: fzf-demo
  steps:
    - step: Type 'reg' and press enter
    - expect: The screen says "Building a Reggae playlist"
    - step: Mark Kitchen and Office
    - step: Press Enter
    - see: genre=Reggae speakers=[Kitchen,Office]

- name: bad_fzf_two_speakers
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type 'reg' and press enter
    - expect: The screen says "Building a Reggaeton playlist"
    - step: Mark Kitchen and Office
    - step: Press Enter
    - see: genre=Reggae speakers=[Kitchen,Office]

- name: ok_fzf_filter
  spawn: fzf-demo
  steps:
    - step: Type jazz
    - expect: Only Jazz and Jazz fusion are left in the list
    - step: Choose Jazz fusion
    - step: Choose Bedroom
    - see: genre=Jazz fusion speakers=[Bedroom]

- name: bad_fzf_filter
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type jazz
    - expect: Only Jazz fusion is left in the list
    - step: Choose Jazz fusion
    - step: Choose Bedroom
    - see: genre=Jazz fusion speakers=[Bedroom]

- name: ok_fzf_escape
  spawn: fzf-demo
  steps:
    - expect: 10 genres are listed
    - step: Type "zzzq"
    - expect: The counter shows 0/10
    - step: Press Escape
    - expect: It exits with status 130

- name: bad_fzf_escape
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: 10 genres are listed
    - step: Type "zzzq"
    - expect: The counter shows 10/10
    - step: Press Escape
    - expect: It exits with status 130

- name: ok_fzf_exact_item
  spawn: fzf-demo
  steps:
    - step: Select Jazz
    - expect: The speaker list includes Living room and Garage
    - expect: Kitchen is highlighted
    - step: Okay, now just pick the Living room
    - see: genre=Jazz speakers=[Living room]

- name: bad_fzf_exact_item
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Select Jazz
    - expect: The speaker list includes Living room and Garage
    - expect: Garage is highlighted
    - step: Okay, now just pick the Living room
    - see: genre=Jazz speakers=[Living room]

- name: ok_fzf_jazz_filter
  spawn: fzf-demo
  steps:
    - step: Type jazz
    - expect: Jazz and Jazz fusion are in the results
    - expect: Metal is no longer visible
    - step: Select "Jazz fusion"
    - expect: The Speakers prompt is displayed

- name: bad_fzf_jazz_filter
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type jazz
    - expect: Jazz and Jazz fusion are in the results
    - expect: Jazz fusion is no longer visible
    - step: Select "Jazz fusion"
    - expect: The Speakers prompt is displayed

- name: ok_fzf_two_speakers_b
  spawn: fzf-demo
  steps:
    - step: Search for reggae and press Enter
    - step: Mark Kitchen and Office with Tab
    - step: Press Enter to confirm
    - see: "Playing: genre=Reggae speakers=[Kitchen,Office]"

- name: bad_fzf_two_speakers_b
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Search for reggae and press Enter
    - step: Mark Kitchen and Garage with Tab
    - step: Press Enter to confirm
    - see: "Playing: genre=Reggae speakers=[Kitchen,Office]"

- name: ok_fzf_escape_cancels
  spawn: fzf-demo
  steps:
    - expect: The "Genre>" prompt is displayed.
    - step: Press the Escape key to dismiss the picker.
    - expect: The message "No playlist made." should be printed.
    - expect: The script should exit with code 130.

- name: bad_fzf_escape_cancels
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: The "Genre>" prompt is displayed.
    - step: Press the Escape key to dismiss the picker.
    - expect: The message "No playlist made." should be printed.
    - expect: The script should exit with code 1.

- name: ok_fzf_single_speaker
  spawn: fzf-demo
  steps:
    - step: Type "class" and press Enter to pick the matching genre.
    - expect: The output confirms that a Classical playlist is being built.
    - expect: The header "Tab marks a speaker" is visible.
    - step: Select "Living room".
    - see: "Playing: genre=Classical speakers=[Living room]"

- name: bad_fzf_single_speaker
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Type "class" and press Enter to pick the matching genre.
    - expect: The output confirms that a Blues playlist is being built.
    - expect: The header "Tab marks a speaker" is visible.
    - step: Select "Living room".
    - see: "Playing: genre=Classical speakers=[Living room]"

- name: ok_fzf_party
  spawn: fzf-demo
  steps:
    - step: It's a party, so pick Hip hop
    - expect: Next it asks which speakers
    - step: Mark Garage and Bedroom, then hit enter
    - expect: It's playing in the Bedroom and the Garage
    - see: genre=Hip hop

- name: bad_fzf_party
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: It's a party, so pick Hip hop
    - expect: Next it asks which speakers
    - step: Mark Garage and Bedroom, then hit enter
    - expect: It's playing in the Bedroom and the Kitchen
    - see: genre=Hip hop

- name: ok_fzf_no_match
  spawn: fzf-demo
  steps:
    - step: type zzz
    - expect: the counter shows 0/10
    - step: ctrl-u
    - expect: Techno is back in the list
    - step: choose Folk
    - expect: says Building a Folk playlist

- name: bad_fzf_no_match
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: type zzz
    - expect: the counter shows 1/10
    - step: ctrl-u
    - expect: Techno is back in the list
    - step: choose Folk
    - expect: says Building a Folk playlist

- name: ok_fzf_hip_hop
  spawn: fzf-demo
  steps:
    - expect: The list contains "Hip hop"
    - step: Filter for "hip"
    - expect: Techno has disappeared
    - step: Accept the match
    - step: Mark Bedroom and Garage with Tab, then press Enter
    - see: genre=Hip hop speakers=[Bedroom,Garage]

- name: bad_fzf_hip_hop
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: The list contains "Hip hop"
    - step: Filter for "hip"
    - expect: Hip hop has disappeared
    - step: Accept the match
    - step: Mark Bedroom and Garage with Tab, then press Enter
    - see: genre=Hip hop speakers=[Bedroom,Garage]

- name: ok_fzf_upward
  spawn: fzf-demo
  steps:
    - step: Press Up twice
    - expect: Classical is the highlighted entry
    - step: Press Enter
    - expect: The header says "Tab marks a speaker"
    - step: Select Office
    - see: genre=Classical speakers=[Office]

- name: bad_fzf_upward
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: Press Up twice
    - expect: Blues is the highlighted entry
    - step: Press Enter
    - expect: The header says "Tab marks a speaker"
    - step: Select Office
    - see: genre=Classical speakers=[Office]

- name: ok_fzf_play
  spawn: fzf-demo
  steps:
    - step: "Pick Reggae"
    - step: "Mark Kitchen and Office, then press Enter"
    - expect: "Reggae is playing in the Kitchen and Office"

- name: bad_fzf_play
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Pick Reggae"
    - step: "Mark Kitchen and Office, then press Enter"
    - expect: "Reggae is playing in the Kitchen and Garage"

- name: ok_fzf_narrow
  spawn: fzf-demo
  steps:
    - step: "Type jazz"
    - expect: "Jazz fusion is in the list"
    - expect: "Metal is no longer visible"

- name: bad_fzf_narrow
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Type jazz"
    - expect: "Jazz fusion is in the list"
    - expect: "Metal is still visible"

- name: ok_fzf_escape_b
  spawn: fzf-demo
  steps:
    - expect: "Ambient is the current item"
    - step: "Press Escape"
    - expect: "The message \"No playlist made.\" is printed"
    - expect: "The command exits with 130"

- name: bad_fzf_escape_b
  spawn: fzf-demo
  timeout: 2
  steps:
    - expect: "Techno is the current item"
    - step: "Press Escape"
    - expect: "The message \"No playlist made.\" is printed"
    - expect: "The command exits with 130"

- name: ok_fzf_speaker
  spawn: fzf-demo
  steps:
    - step: "Search for \"hip\" and press enter"
    - expect: "It says it's building a Hip hop playlist"
    - step: "Choose Bedroom"
    - see: "genre=Hip hop speakers=[Bedroom]"

- name: bad_fzf_speaker
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Search for \"hip\" and press enter"
    - expect: "It says it's building a Folk playlist"
    - step: "Choose Bedroom"
    - see: "genre=Hip hop speakers=[Bedroom]"

- name: ok_fzf_jazz
  spawn: fzf-demo
  steps:
    - step: "Pick Jazz fusion"
    - step: "Mark Kitchen and Office"
    - step: "Press enter"
    - see: "Playing: genre=Jazz fusion speakers=[Kitchen,Office]"

- name: bad_fzf_jazz
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Pick Jazz fusion"
    - step: "Mark Kitchen and Bathroom"
    - step: "Press enter"
    - see: "Playing: genre=Jazz fusion speakers=[Kitchen,Office]"

- name: ok_fzf_filter_b
  spawn: fzf-demo
  steps:
    - step: "Type \"reg\""
    - expect: "Reggae is in the list and Metal is not"
    - step: "Hit escape"
    - expect: "It exits with 130 after saying no playlist was made"

- name: bad_fzf_filter_b
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Type \"reg\""
    - expect: "Reggae and Metal are both in the list"
    - step: "Hit escape"
    - expect: "It exits with 130 after saying no playlist was made"

- name: ok_fzf_single
  spawn: fzf-demo
  steps:
    - step: "Select \"Hip hop\" as the genre"
    - expect: "It says it is building a Hip hop playlist"
    - step: "Choose Living room"
    - see: "genre=Hip hop speakers=[Living room]"

- name: bad_fzf_single
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Select \"Hip hop\" as the genre"
    - expect: "It says it is building a Techno playlist"
    - step: "Choose Living room"
    - see: "genre=Hip hop speakers=[Living room]"

- name: ok_fzf_marks
  spawn: fzf-demo
  steps:
    - step: "Type blues and press Enter"
    - expect: "The header explains that Tab marks a speaker"
    - step: "Mark Bedroom and Garage, then confirm"
    - see: "Playing: genre=Blues speakers=[Bedroom,Garage]"

- name: bad_fzf_marks
  spawn: fzf-demo
  timeout: 2
  steps:
    - step: "Type blues and press Enter"
    - expect: "The header explains that Space marks a speaker"
    - step: "Mark Bedroom and Garage, then confirm"
    - see: "Playing: genre=Blues speakers=[Bedroom,Garage]"
