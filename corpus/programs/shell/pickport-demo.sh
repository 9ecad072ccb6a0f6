#!/usr/bin/env bash
# Pretends to backport a commit to a maintenance branch.
commits=("a1f9 Fix crash on empty config" "b72c Speed up the parser" "c3d8 Fix typo in README" "d905 Drop legacy API")
if ! commit=$(printf '%s\n' "${commits[@]}" | fzf --reverse --no-sort --exact --prompt "Commit to backport> "); then
  echo "No commit chosen."
  exit 130
fi
if ! branch=$(whiptail --title "Backport" --menu "Target branch" 13 56 3 \
  release-3 "current stable" release-2 "security fixes only" release-1 "end of life" 3>&1 1>&2 2>&3); then
  echo "Backport cancelled."
  exit 1
fi
if [[ $branch == release-1 ]]; then
  echo "error: release-1 no longer accepts changes" >&2
  exit 5
fi
echo "Picked ${commit%% *} onto $branch without conflicts."
read -rp "Open a pull request? [Y/n] " reply
if [[ $reply == [nN]* ]]; then
  echo "Left on a local branch."
else
  echo "Opened pull request #219 against $branch."
fi
