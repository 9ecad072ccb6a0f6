# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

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
