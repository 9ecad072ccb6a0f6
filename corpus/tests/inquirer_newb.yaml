# Model-labelled. An ok_ test is true of its program, and its bad_ twin is false.

- name: ok_inquirer_prerelease_is_disabled
  spawn: inquirer-demo
  steps:
    - expect: The user is asked what kind of release this is
    - expect: Prerelease is listed but disabled
    - step: Move down to Minor
    - expect: The description reads "New features, nothing breaks"

- name: bad_inquirer_prerelease_is_disabled
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: The user is asked what kind of release this is
    - expect: Major is listed but disabled
    - step: Move down to Minor
    - expect: The description reads "New features, nothing breaks"

- name: ok_inquirer_whole_release
  spawn: inquirer-demo
  steps:
    - step: select Major
    - step: keep the default tag
    - step: untick Lint
    - step: press enter
    - step: choose "My team"
    - step: answer no
    - expect: exits 0
    - see: version=3.0.0 tag=latest checks=[unit] access=team push=false

- name: bad_inquirer_whole_release
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: select Major
    - step: keep the default tag
    - step: untick Lint
    - step: press enter
    - step: choose "My team"
    - step: answer no
    - expect: exits 1
    - see: version=3.0.0 tag=latest checks=[unit] access=team push=false

- name: ok_inquirer_tag_validation
  spawn: inquirer-demo
  steps:
    - step: Choose a Minor release
    - step: For the distribution tag, enter "Beta2"
    - expect: It should say that tags are lowercase letters only
    - step: Delete what you typed and enter "beta" instead
    - expect: Two checks are ticked

- name: bad_inquirer_tag_validation
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Choose a Minor release
    - step: For the distribution tag, enter "Beta2"
    - expect: It should say that tags are lowercase letters only
    - step: Delete what you typed and enter "beta" instead
    - expect: Three checks are ticked

- name: ok_inquirer_all_checks
  spawn: inquirer-demo
  steps:
    - expect: Patch is the current choice
    - step: Press enter twice
    - step: Tick all the boxes
    - expect: Licence audit is checked
    - step: Confirm the selection
    - step: Pick option 3
    - step: Yes, push the git tag
    - see: version=2.4.2 tag=latest checks=[unit,lint,types,audit] access=private push=true

- name: bad_inquirer_all_checks
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: Patch is the current choice
    - step: Press enter twice
    - step: Tick all the boxes
    - expect: Licence audit is unchecked
    - step: Confirm the selection
    - step: Pick option 3
    - step: Yes, push the git tag
    - see: version=2.4.2 tag=latest checks=[unit,lint,types,audit] access=private push=true

- name: ok_inquirer_skips_disabled
  spawn: inquirer-demo
  steps:
    - expect: Prerelease is listed but disabled
    - step: Press Down twice
    - expect: The cursor is on Major
    - expect: The description says "Breaking changes"

- name: bad_inquirer_skips_disabled
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: Prerelease is listed but disabled
    - step: Press Down twice
    - expect: The cursor is on Prerelease
    - expect: The description says "Breaking changes"

- name: ok_inquirer_minor_team
  spawn: inquirer-demo
  steps:
    - step: Select Minor
    - step: Enter "beta" as the dist tag
    - step: Deselect Lint, select Type check and press Enter
    - step: Choose "My team"
    - step: Don't push the git tag
    - expect: The output contains version=2.5.0
    - see: tag=beta checks=[unit,types] access=team push=false

- name: bad_inquirer_minor_team
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Select Minor
    - step: Enter "beta" as the dist tag
    - step: Deselect Lint, select Type check and press Enter
    - step: Choose "My team"
    - step: Don't push the git tag
    - expect: The output contains version=2.4.1
    - see: tag=beta checks=[unit,types] access=team push=false

- name: ok_inquirer_all_defaults
  spawn: inquirer-demo
  steps:
    - expect: Confirm that the current version is shown as 2.4.1.
    - step: Select the "Patch" release type.
    - step: Accept the default distribution tag.
    - step: Leave the preselected checks unchanged and press Enter.
    - step: Select "Everyone" when asked who may install the package.
    - step: Respond with "y" to push the git tag.
    - expect: The release summary should contain "tag=latest".

- name: bad_inquirer_all_defaults
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: Confirm that the current version is shown as 2.4.1.
    - step: Select the "Patch" release type.
    - step: Accept the default distribution tag.
    - step: Leave the preselected checks unchanged and press Enter.
    - step: Select "Everyone" when asked who may install the package.
    - step: Respond with "y" to push the git tag.
    - expect: The release summary should contain "tag=next".

- name: ok_inquirer_tag_validation_b
  spawn: inquirer-demo
  steps:
    - step: Choose "Major" from the list of release types.
    - step: Submit "RC1" as the distribution tag.
    - expect: An error message indicates that tags must be lowercase letters only.
    - expect: The "Checks to run first" prompt is not displayed.

- name: bad_inquirer_tag_validation_b
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Choose "Major" from the list of release types.
    - step: Submit "rc" as the distribution tag.
    - expect: An error message indicates that tags must be lowercase letters only.
    - expect: The "Checks to run first" prompt is not displayed.

- name: ok_inquirer_private_major
  spawn: inquirer-demo
  steps:
    - step: This one's a big release, so go for Major
    - step: Call the tag "next"
    - step: Tick Licence audit too and carry on
    - step: Only I should be able to install it, so pick "Only me"
    - step: Yes, push the tag
    - expect: We end up with version 3.0.0
    - see: checks=[unit,lint,audit] access=private

- name: bad_inquirer_private_major
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: This one's a big release, so go for Major
    - step: Call the tag "next"
    - step: Tick Licence audit too and carry on
    - step: Only I should be able to install it, so pick "Only me"
    - step: Yes, push the tag
    - expect: We end up with version 2.5.0
    - see: checks=[unit,lint,audit] access=private

- name: ok_inquirer_default_checks
  spawn: inquirer-demo
  steps:
    - step: Choose the option Patch
    - step: Press the key Enter for use the default tag
    - expect: Unit tests and Lint are checked both
    - expect: Type check is not checked

- name: bad_inquirer_default_checks
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: Choose the option Patch
    - step: Press the key Enter for use the default tag
    - expect: Unit tests and Lint are checked both
    - expect: Type check is checked also

- name: ok_inquirer_next_tag
  spawn: inquirer-demo
  steps:
    - expect: The current version is shown as 2.4.1
    - step: Pick Minor
    - step: Set the distribution tag to "next" and press enter
    - step: Tick Type check and submit
    - step: Select Everyone
    - step: Don't push the git tag
    - see: tag=next checks=[unit,lint,types] access=public push=false

- name: bad_inquirer_next_tag
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: The current version is shown as 2.4.1
    - step: Pick Prerelease
    - step: Set the distribution tag to "next" and press enter
    - step: Tick Type check and submit
    - step: Select Everyone
    - step: Don't push the git tag
    - see: tag=next checks=[unit,lint,types] access=public push=false

- name: ok_inquirer_preticked
  spawn: inquirer-demo
  steps:
    - expect: '"Bug fixes only" is shown below the list'
    - step: Choose Patch
    - expect: The default tag is "latest"
    - step: Hit Enter
    - expect: Unit tests and Lint are checked, but Type check isn't

- name: bad_inquirer_preticked
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: '"Bug fixes only" is shown below the list'
    - step: Choose Patch
    - expect: The default tag is "latest"
    - step: Hit Enter
    - expect: Unit tests and Type check are checked, but Lint isn't

- name: ok_inquirer_minor
  spawn: inquirer-demo
  steps:
    - step: "Select the \"Minor\" release type."
    - step: "Accept the default distribution tag."
    - step: "Uncheck \"Lint\" and confirm the selection."
    - step: "Choose \"My team\"."
    - step: "Confirm pushing the git tag."
    - expect: "The summary reports version 2.5.0 with the tag latest."

- name: bad_inquirer_minor
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "Select the \"Minor\" release type."
    - step: "Accept the default distribution tag."
    - step: "Uncheck \"Lint\" and confirm the selection."
    - step: "Choose \"My team\"."
    - step: "Confirm pushing the git tag."
    - expect: "The summary reports version 2.4.1 with the tag latest."

- name: ok_inquirer_tag
  spawn: inquirer-demo
  steps:
    - step: "pick Patch"
    - step: "enter Beta2 as the tag"
    - expect: "it complains that tags are lowercase letters only"

- name: bad_inquirer_tag
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "pick Patch"
    - step: "enter beta as the tag"
    - expect: "it complains that tags are lowercase letters only"

- name: ok_inquirer_describe
  spawn: inquirer-demo
  steps:
    - expect: "The current version is shown as 2.4.1"
    - step: "Highlight Major without confirming"
    - expect: "The description reads \"Breaking changes\""

- name: bad_inquirer_describe
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: "The current version is shown as 2.4.1"
    - step: "Highlight Major without confirming"
    - expect: "The description reads \"Bug fixes only\""

- name: ok_inquirer_major
  spawn: inquirer-demo
  steps:
    - step: "We're shipping a Major release, so choose that"
    - step: "Enter next for the distribution tag"
    - step: "Add Type check to the checks and hit enter"
    - step: "Pick Only me"
    - step: "Don't push the tag, answer no"
    - see: "version=3.0.0 tag=next checks=[unit,lint,types] access=private push=false"

- name: bad_inquirer_major
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "We're shipping a Major release, so choose that"
    - step: "Enter next for the distribution tag"
    - step: "Add Spell check to the checks and hit enter"
    - step: "Pick Only me"
    - step: "Don't push the tag, answer no"
    - see: "version=3.0.0 tag=next checks=[unit,lint,types] access=private push=false"

- name: ok_inquirer_minor_b
  spawn: inquirer-demo
  steps:
    - step: "Choose a Minor release"
    - step: "Accept the default distribution tag"
    - step: "Untick Lint, tick Type check, and submit"
    - step: "Choose \"My team\""
    - step: "Don't push the tag, answer no"
    - expect: "The released version is 2.5.0"
    - see: "checks=[unit,types] access=team push=false"

- name: bad_inquirer_minor_b
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "Choose a Minor release"
    - step: "Accept the default distribution tag"
    - step: "Untick Lint, tick Type check, and submit"
    - step: "Choose \"My team\""
    - step: "Don't push the tag, answer no"
    - expect: "The released version is 2.4.1"
    - see: "checks=[unit,types] access=team push=false"

- name: ok_inquirer_tag_b
  spawn: inquirer-demo
  steps:
    - expect: "Prerelease is listed but unavailable on this branch"
    - step: "select Patch"
    - step: "enter Beta2"
    - expect: "A validation message about lowercase letters appears"

- name: bad_inquirer_tag_b
  spawn: inquirer-demo
  timeout: 2
  steps:
    - expect: "Major is listed but unavailable on this branch"
    - step: "select Patch"
    - step: "enter Beta2"
    - expect: "A validation message about lowercase letters appears"

- name: ok_inquirer_major_b
  spawn: inquirer-demo
  steps:
    - step: "Arrow down to Major without confirming"
    - expect: "The description reads Breaking changes"
    - step: "Press Enter"
    - step: "Enter next as the tag"
    - step: "Keep the checks as they are and go on"
    - step: "Pick Everyone"
    - step: "Answer yes"
    - see: "version=3.0.0 tag=next checks=[unit,lint] access=public push=true"

- name: bad_inquirer_major_b
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "Arrow down to Major without confirming"
    - expect: "The description reads Bug fixes only"
    - step: "Press Enter"
    - step: "Enter next as the tag"
    - step: "Keep the checks as they are and go on"
    - step: "Pick Everyone"
    - step: "Answer yes"
    - see: "version=3.0.0 tag=next checks=[unit,lint] access=public push=true"

- name: ok_inquirer_checks
  spawn: inquirer-demo
  steps:
    - step: "When I choose \"Patch\""
    - step: "And I accept the default tag"
    - expect: "Then \"Unit tests\" and \"Lint\" are checked"
    - step: "When I check \"Licence audit\" and press Enter"
    - expect: "Then I am asked who may install it"

- name: bad_inquirer_checks
  spawn: inquirer-demo
  timeout: 2
  steps:
    - step: "When I choose \"Patch\""
    - step: "And I accept the default tag"
    - expect: "Then \"Unit tests\" and \"Type check\" are checked"
    - step: "When I check \"Licence audit\" and press Enter"
    - expect: "Then I am asked who may install it"
