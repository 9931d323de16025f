#!/usr/bin/env bash
# Stands in for `slotwise run` where a test needs many runs, known figures, or a crash or hang.
#   cycles = 12000 * (length of the benchmark's name) * (1 + 1/wg) / (slots * lanes) + mul.latency
# A launch file that holds the word crash, hang or wrong makes the run behave so. Each real run
# adds a line to $RUN_LOG. Once that has over 6 lines, a run also adds one to the file $RUN_GATE, if
# it exists, and waits until it is gone.
[[ $1 != --version ]] || exec echo "stand-in 1"
shift
wg=8 machine=vliw4-simd method=auto sched=auto latency=0 dry_run='' explain=/dev/null page=/dev/null
for word; do
    case $word in
    --dry-run) dry_run=1 ;;
    --wg=*) wg=${word#*=} ;;
    --machine=*) machine=${word#*=} ;;
    --method=*) method=${word#*=} ;;
    --sched=*) sched=${word#*=} ;;
    --set=mul.latency=*) latency=${word##*=} ;;
    --stats=*) stats=${word#*=} ;;
    --explain=*) explain=${word#*=} ;;
    --html=*) page=${word#*=} ;;
    --*) ;;
    *) bench=$word ;;
    esac
done
if ((48 % wg)); then
    echo "--wg: error: $wg does not divide the range" >&2
    exit 2
fi
[[ -z $dry_run ]] || exit 0

echo "$bench $machine $wg $method $sched" >>"${RUN_LOG:-/dev/null}"
if [[ -e ${RUN_GATE:-} ]] && (($(wc -l <"$RUN_LOG") > 6)); then
    echo waiting >>"$RUN_GATE"
    while [[ -e $RUN_GATE ]]; do sleep 0.05; done
fi
behaviour='' check=pass
[[ ! -f $bench ]] || behaviour=$(<"$bench")
case $behaviour in
*crash*) kill -SEGV $$ ;;
*hang*) sleep 1000 ;;
*wrong*) check=fail ;;
esac

name=${bench##*/} slots=1 lanes=1 ii=null
name=${name%.ini}
[[ $machine != *vliw* ]] || slots=4
[[ $machine != *simd* || $method == plain ]] || lanes=4
cycles=$((12000 * ${#name} * (wg + 1) / wg / (slots * lanes) + latency))
slot_ops=$cycles ops=$cycles occupancy=1.0
if ((slots == 4)); then
    [[ $sched != list ]] || cycles=$((2 * cycles))
    [[ $sched == list ]] || ii=$((${#name} + ${#sched} % 2))
    slot_ops="$cycles, $((cycles / 2)), $((cycles / 4)), $((cycles / 4))" ops=$((2 * cycles)) occupancy=0.5
fi
echo "<b>loop</b> on $slots slots </script>" >"$explain"
echo "$name on $machine in groups of $wg" >"$page"
echo "{\"cycles\": $cycles, \"words\": $cycles, \"ops\": $ops, \"occupancy\": $occupancy,
  \"kernel_occupancy\": $occupancy, \"slot_ops\": [$slot_ops], \"check\": \"$check\", \"wg\": \"$wg\",
  \"code_size\": $((100 * slots * lanes + 8 * wg)), \"energy_nj\": 1.5, \"reference\": \"formula\", \"loops\": [
  {\"id\": \"main.0\", \"line\": 3, \"ii\": $ii, \"items\": $lanes, \"res_mii\": ${#name}, \"rec_mii\": 1,
   \"stages\": 2, \"max_live\": 5, \"spills\": 0, \"optimal\": false, \"cycles\": $cycles,
   \"cause\": \"short trips\"}]}" >"$stats"
[[ $check == pass ]] || { echo "$bench: error: element 3 is 5, expected 7" >&2; exit 1; }
