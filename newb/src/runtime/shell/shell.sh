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

# Waits for a job, and fails as it did, unless it was told to stop.
newb_reap() {
    command wait "$1" && return
    newb_ended=$?
    case $newb_ended in 129 | 130 | 137 | 141 | 143) ;; *) return "$newb_ended" ;; esac
}

# Notes each of the command's jobs that has failed. Those that still run are watched from now on,
# under the command's label, or waited for if the argument is `all`.
newb_check_jobs() {
    for newb_job in $newb_jobs; do
        if [ "${1-}" != all ] && kill -0 "$newb_job" 2>/dev/null; then
            newb_watched="$newb_watched $newb_job:$newb_label"
        else
            newb_reap "$newb_job" || newb_note "$newb_control/command" $?
        fi
    done
    newb_jobs=
}

# The same for the jobs of earlier commands. The label and status of the first that failed are kept.
newb_check_watched() {
    newb_earlier=$newb_watched newb_watched=
    for newb_job in $newb_earlier; do
        if [ "${1-}" != all ] && kill -0 "${newb_job%:*}" 2>/dev/null; then
            newb_watched="$newb_watched $newb_job"
        else
            newb_reap "${newb_job%:*}" || newb_failed_job=${newb_failed_job:-${newb_job#*:} $?}
        fi
    done
}

# Stops watching the jobs with these ids. `%1` and the like may be any of them.
newb_forget() {
    newb_earlier=$newb_watched newb_watched=
    for newb_job in $newb_earlier; do
        case " $* " in *" ${newb_job%:*} "* | *%*) ;; *) newb_watched="$newb_watched $newb_job" ;; esac
    done
}

newb_return() {
    return "$1"
}

# Has one Python run the attached code, so that a block can use what an earlier one defined.
# Takes the mode for `compile`, the page and the line. Another virtual environment gets another Python.
newb_python() {
    newb_found=$(command -v python3 || :)
    [ -n "$newb_found" ] || { echo 'python3: command not found' >&2 && return 127; }
    if [ "$newb_found" != "$newb_interpreter" ]; then
        newb_fifo=$newb_temp/.newb-python-$newb_count
        mkfifo "$newb_fifo-order" "$newb_fifo-status" || return
        (NEWB_COMMAND=$newb_key.python "$newb_found" "$newb_control/interpreter.py" "$newb_control/attachment" \
            "$newb_fifo-order" "$newb_fifo-status" </dev/tty &)
    fi
    newb_interpreter=
    { printf '%s\0' "$@" && env -0; } >"$newb_fifo-order"
    read -r newb_ended <"$newb_fifo-status" || { echo 'Python was ended.' >&2 && return 1; }
    newb_interpreter=$newb_found
    return "$newb_ended"
}

# shellcheck disable=SC3040,SC3041,SC3044,SC3047 # Only bash is given these.
newb_newcomer() {
    # Alone, `wait` succeeds however the jobs ended. A command that names one judges it for itself.
    # shellcheck disable=SC2317,SC2329 # The newcomer's commands call it.
    wait() {
        [ $# != 0 ] || { newb_check_jobs all && newb_check_watched all; }
        newb_jobs=
        newb_forget "$@"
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

# Runs a script, and takes over the variables that it exports. /bin/sh writes them, as it has to read them.
# shellcheck disable=SC2016,SC1091 # The inner shell expands these.
newb_setup() {
    newb_exports=$NEWB_ROOT/tmp/.newb-exports
    "$newb_shell" -c 'newb_exports=$1 && shift
        newb_keep() { /bin/sh -c "unset PWD OLDPWD SHLVL _; export -p" >"$newb_exports"; }
        trap newb_keep EXIT
        . "$0"
        newb_status=$?
        newb_keep
        exit "$newb_status"' "$newb_control/command" "$newb_exports" </dev/null || return
    # shellcheck source=/dev/null
    [ ! -f "$newb_exports" ] || { . "$newb_exports" && rm "$newb_exports"; }
}

if [ "${1-}" = newcomer ]; then
    newb_key=$2 newb_failures=$NEWB_ROOT/tmp/.newb-failures newb_order=run newb_count=0 newb_jobs='' newb_level=''
    newb_temp=$NEWB_ROOT/tmp newb_label='' newb_watched='' newb_failed_job='' newb_interpreter=''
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
# Pages say `python`, which some systems have only as `python3`.
if ! command -v python >/dev/null && newb_found=$(command -v python3); then
    mkdir "$NEWB_ROOT/tmp/.newb-bin" && ln -s "$newb_found" "$NEWB_ROOT/tmp/.newb-bin/python"
    PATH=$PATH:$NEWB_ROOT/tmp/.newb-bin
fi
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
        setup) newb_clear && newb_setup ;;
        run) "$newb_shell" "$0" newcomer "$newb_key" ;;
        leave) ;;
        *) exit 0 ;;
        esac
        newb_status=$?
        [ "$newb_status" = 0 ] || [ "$newb_order" = script ] || newb_mend
        newb_report "$newb_status"
    done
)
