#!/bin/sh
echo "newb: ${0##*/} was not built. It does not compile, or it needs features and no tests file names it." >&2
exit 127
