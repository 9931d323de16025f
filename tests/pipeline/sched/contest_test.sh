#!/usr/bin/env bash
# slotwise schedulers: its tables, on a benchmark and a generated program.
source "$(dirname "$0")/../../harness/checks.sh"

slotwise schedulers dot_product --programs 1 --sched llvm,sms,auto --out contest >tables 2>log ||
    fail "$(cat log)"
expect_match tables 'at proven optimum'
expect_match contest/graphs.csv '^exact,[1-9][0-9]+,1\.0+,'

IFS=, read -r _ list _ llvm sms auto < <(grep '^dot_product' contest/cycles.csv | tr -d '\r')
slotwise run dot_product --machine vliw4 --sched sms --stats stats.json >log
expect_match stats.json "\"cycles\": $sms,"
expect_at_most "$auto" $((list - 1)) "auto's cycles"
expect_at_most "$auto" "$llvm" "auto's cycles"

expect_error 2 'contest: error: the folder is not empty' slotwise schedulers cldemo --out contest
expect_error 2 "unknown scheduler 'smss'" slotwise schedulers cldemo --sched smss --out other
expect_error 2 'cldemo' slotwise schedulers cldemoo --out another
