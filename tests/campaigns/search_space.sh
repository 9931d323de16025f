#!/usr/bin/env bash
# Runs power4 on every machine of a space of 2,100, and prints the rows that the test of the search is
# judged against: cycles, area, and for each key the index of its value. It takes minutes.
#
#     tests/campaigns/search_space.sh FOLDER >tests/bench/unit/search_space.csv
source "$(dirname "$0")/../../support/strict.sh"
folder=${1:?usage: search_space.sh FOLDER}

keys=(slots=1,2,3,4,5,6 lanes=1,2,4,8 registers=16,24,32 vector_registers=8,16,32 mul.count=1,2,3,4
    load.count=1,2 mul.latency=2,5)
slotwise explore power4 "${keys[@]/#/--set=}" --runs 10000 --batch 10000 --out "$folder" >/dev/null
awk -F, -v keys="${keys[*]}" '
    BEGIN {
        CONVFMT = "%.10g"
        for (key = split(keys, lists, " "); key > 0; key--)
            for (i = split(lists[key], values, /[=,]/); i > 1; i--) place[key, values[i]] = i - 2
    }
    {
        printf "%s,%s", $2, NR == 1 ? $3 : $3 + 0
        for (i = 5; i <= NF; i++) printf ",%s", NR == 1 ? $i : place[i - 4, $i]
        print ""
    }' "$folder/tried.csv"
