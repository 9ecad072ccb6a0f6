# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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
