# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_navdocs_defaults
  spawn: navdocs-demo
  steps:
  - step: Press Enter to keep the default site title
  - step: Select the Classic theme
  - step: Confirm the output formats without changing them
  - step: When asked whether to treat warnings as errors, answer no
  - expect: The build reports 24 pages and 2 warnings
  - expect: The program then exits normally

- name: bad_navdocs_defaults
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Press Enter to keep the default site title
  - step: Select the Classic theme
  - step: Confirm the output formats without changing them
  - step: When asked whether to treat warnings as errors, answer no
  - expect: The build reports 2 pages and 24 warnings
  - expect: The program then exits normally

- name: ok_navdocs_theme_description
  spawn: navdocs-demo
  steps:
  - step: In the Site title field, enter API Reference
  - expect: 'Three themes are offered: Classic, Slate and Paper'
  - step: Move the cursor to Slate without choosing it
  - expect: The description below the list reads "Dark background"

- name: bad_navdocs_theme_description
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: In the Site title field, enter API Reference
  - expect: 'Three themes are offered: Classic, Slate and Paper'
  - step: Move the cursor to Slate without choosing it
  - expect: The description below the list reads "Made for printing"

- name: ok_navdocs_all_formats
  spawn: navdocs-demo
  steps:
  - step: Enter "Handbook"
  - step: Use the Paper theme
  - step: Also check PDF and EPUB, and then press Enter
  - step: Answer no
  - expect: Handbook was built with the Paper theme
  - expect: The Formats line includes all of HTML, PDF and EPUB

- name: bad_navdocs_all_formats
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Enter "Handbook"
  - step: Use the Paper theme
  - step: Also check PDF and EPUB, and then press Enter
  - step: Answer no
  - expect: Handbook was built with the Slate theme
  - expect: The Formats line includes all of HTML, PDF and EPUB

- name: ok_navdocs_strict
  spawn: navdocs-demo
  steps:
  - step: Accept the default title
  - step: Pick whichever theme comes first
  - step: Press Enter on the formats list
  - step: Answer yes so that warnings count as errors
  - expect: There is a warning about a broken link in install.md
  - expect: The build fails with exit code 3

- name: bad_navdocs_strict
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Accept the default title
  - step: Pick whichever theme comes first
  - step: Press Enter on the formats list
  - step: Answer yes so that warnings count as errors
  - expect: There is a warning about a broken link in tour.md
  - expect: The build fails with exit code 3

- name: ok_navdocs_format_required
  spawn: navdocs-demo
  steps:
  - step: Enter Release Notes as the title
  - step: Choose Slate
  - expect: HTML comes pre-checked, whereas PDF does not
  - step: Untick HTML
  - step: Try to continue by pressing Enter
  - expect: It insists that at least one choice must be selected

- name: bad_navdocs_format_required
  spawn: navdocs-demo
  timeout: 2
  steps:
  - step: Enter Release Notes as the title
  - step: Choose Slate
  - expect: PDF comes pre-checked, whereas HTML does not
  - step: Untick HTML
  - step: Try to continue by pressing Enter
  - expect: It insists that at least one choice must be selected
