# shellcheck shell=sh
# Runs inside the runtime, on the terminal, and does what newb orders through the folder that it is in.
# `setup` and `verify` each get a shell of their own. The newcomer's commands share one, which is
# this script again, with the argument `newcomer`.

newb_control=${0%/*}

# Waits for a line with the key in it, which input left over by a program cannot be.
newb_await() {
    while :; do
        read -r newb_line </dev/tty || [ -t 0 ] || exit
        case $newb_line in *"$newb_key"*) break ;; esac
    done
    read -r _ newb_order <"$newb_control/order"
}

# The end of a turn is a window title, with the key, the turn's number and a status.
newb_report() {
    read -r newb_turn _ <"$newb_control/order"
    printf '\033[?2004l\033]2;%s %s %s\007' "$newb_key" "$newb_turn" "$1" >/dev/tty
}

# A program that was killed may have left the terminal raw.
newb_mend() {
    stty sane 2>/dev/null </dev/tty || :
}

newb_clear() {
    printf '\033c' >/dev/tty
}

# Notes a failure that the command's last status would hide. One inside a script that the command
# sources is that script's own business, and 141 only says that the reader of a pipe had enough.
newb_note() {
    [ "$1" = "$newb_control/command" ] || return 0
    shift
    for newb_part in "$@"; do
        case $newb_part in 0 | 141) ;; *) echo "$newb_count $newb_part" >>"$newb_failures" ;; esac
    done
}

# Follows each statement, as no trap hears of a failure before `&&`. It leaves `$?` as it was.
newb_check() {
    newb_note "$newb_control/command" "$1"
    return "$1"
}

# Follows each `&`. A subshell cannot wait for the jobs of the shell above it.
# shellcheck disable=SC3028 # Where it is unset, a subshell is taken for its parent.
newb_add_job() {
    [ "$newb_level" = "${BASH_SUBSHELL-}" ] || newb_jobs=
    newb_jobs="$newb_jobs $!" newb_level=${BASH_SUBSHELL-}
}

# Notes each of the command's jobs that has failed, but not one that was told to stop.
# With the argument `all`, it also waits for those that still run.
newb_check_jobs() {
    for newb_job in $newb_jobs; do
        [ "${1-}" != all ] && kill -0 "$newb_job" 2>/dev/null || command wait "$newb_job" || {
            newb_ended=$?
            case $newb_ended in 129 | 130 | 137 | 143) ;; *) newb_note "$newb_control/command" "$newb_ended" ;; esac
        }
    done
    newb_jobs=
}

# shellcheck disable=SC3040,SC3041,SC3044,SC3047 # Only bash is given these.
newb_newcomer() {
    # Alone, `wait` succeeds however the jobs ended. A command that names one judges it for itself.
    # shellcheck disable=SC2317,SC2329 # The newcomer's commands call it.
    wait() {
        [ $# != 0 ] || newb_check_jobs all
        newb_jobs=
        command wait "$@"
    }
    if [ -n "${BASH_VERSION-}" ]; then
        shopt -s expand_aliases
        set -E -o pipefail
        trap 'newb_note "${BASH_SOURCE[0]}" "${PIPESTATUS[@]}"' ERR
    elif (set -o pipefail) 2>/dev/null; then
        set -o pipefail
    fi
}

if [ "${1-}" = newcomer ]; then
    newb_key=$2 newb_failures=$TMPDIR/.newb-failures newb_order=run newb_count=0 newb_jobs='' newb_level=''
    shift 2
    newb_newcomer
    while [ "$newb_order" = run ]; do
        newb_clear
        newb_hidden='' newb_count=$((newb_count + 1))
        : >|"$newb_failures"
        trap 'return 130 2>/dev/null' INT
        # shellcheck source=/dev/null
        . "$newb_control/command"
        newb_status=$?
        trap : INT QUIT
        # A job that an earlier command started notes its failures under that command's count.
        while read -r newb_of newb_part; do
            [ "$newb_of" != "$newb_count" ] || newb_hidden=${newb_hidden:-$newb_part}
        done 2>/dev/null <"$newb_failures"
        newb_mend
        newb_report "$newb_status $newb_hidden"
        newb_await
    done
    exit 0
fi

newb_key=$1
# shellcheck source=/dev/null
. "$newb_control/environment"
newb_shell=$(command -v bash) || newb_shell=/bin/sh
trap '' TSTP
# In a process group of its own, so that Ctrl+C does not reach the runtime's own processes.
set -m
(
    set +m
    trap : INT QUIT
    # The first report says whether a failure inside a pipeline can be seen.
    [ "$newb_shell" != /bin/sh ] || (newb_newcomer && ! false | true)
    newb_report $?
    while newb_await; do
        cd "$NEWB_ROOT/work" 2>/dev/null || cd /
        case $newb_order in
        script) newb_clear && "$newb_shell" "$newb_control/command" </dev/null ;;
        run) "$newb_shell" "$0" newcomer "$newb_key" ;;
        leave) ;;
        *) exit 0 ;;
        esac
        newb_status=$?
        [ "$newb_status" = 0 ] || [ "$newb_order" = script ] || newb_mend
        newb_report "$newb_status"
    done
)
