# Bash completion for slotwise. The commands, options, machines, passes and benchmarks are read from
# the program and its installation, so they are never out of date.

_slotwise_benchmarks() {
    local folder file
    folder=$(dirname "$(realpath "$(command -v "$1")")")/../share/slotwise/benchmarks
    for file in "$folder"/*/*.ini; do
        basename "$file" .ini
    done
    basename -s .c "$folder"/../programs/*.c
    [[ $2 == run || $2 == explain ]] || sed -n 's/^\(\w*\) =.*/\1/p' "$folder/sets.ini"
}

# _slotwise_words PROGRAM COMMAND PREVIOUS-WORD WORD
_slotwise_words() {
    case $3 in
    --machine) "$1" machines | awk 'NR > 1 { print $1 }' ;;
    --disable | --dump-after) "$1" passes | awk '!NF { exit } NR > 1 { print $1 }' ;;
    --heuristic) "$1" passes | awk 'listed { print $1 } $1 == "heuristic" { listed = 1 }' ;;
    --method) echo auto plain loops unroll replicate wfv ;;
    --assign) echo auto none bug uas partition exact ;;
    --sched) echo auto none list sms ims slack stage exact llvm ;;
    --preset) echo thesis ;;
    --format) echo text markdown csv latex svg png pdf ;;
    --kind) echo bars lines table slots ii loops pareto ;;
    --x | --series) echo bench machine wg method sched ;;
    --y) echo speedup cycles words ops occupancy kernel_occupancy code_size ;;
    --out | -o | --stats | --trace) ;;
    *)
        if [[ $4 == -* ]]; then
            echo --help
            "$1" "$2" --help | grep -E '^  -' | cut -c1-40 | grep -oE -- ' --?[A-Za-z][-A-Za-z0-9]*'
        elif [[ $2 =~ ^(run|explain|tune|sweep|campaign)$ ]]; then
            _slotwise_benchmarks "$1" "$2"
        fi
        ;;
    esac 2>/dev/null
}

_slotwise() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words list=''
    # Bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    [[ $word != *,* ]] || list=${word%,*},

    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \(\w*\).*/\1/p')
    else
        words=$(_slotwise_words "$1" "${COMP_WORDS[1]}" "$previous" "$word")
    fi
    mapfile -t COMPREPLY < <(compgen -P "$list" -W "$words" -- "${word##*,}")
    if ((COMP_CWORD > 1)) && [[ $word != -* && $previous != -* ]]; then
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$word")
    fi
}

complete -o default -o filenames -F _slotwise slotwise
