# Sweeps on a real one-node Slurm, which this test starts in namespaces of its own, with only
# loopback. Its daemons end with the test, as it is the first process of their PID namespace.
if [[ -z ${IN_OWN_NAMESPACES:-} ]]; then
    isolate=(unshare --net --uts --pid --fork --kill-child --mount-proc)
    if ((EUID != 0)) || ! "${isolate[@]}" true; then
        echo "skipped: Slurm needs root, and the right to make namespaces"
        exit 77
    fi
    IN_OWN_NAMESPACES=1 exec "${isolate[@]}" bash "$0"
fi
source "$(dirname "$0")/helpers.sh"
PATH=$PATH:/usr/sbin

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, Slurm resolves no address
chmod 755 .
mkdir state spool
export SLURM_CONF=$PWD/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=local
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$PWD/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=3
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES State=UP
CONF
mungekey --create --keyfile=munge.key
munged --foreground --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \
    --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" 2>munged.log &
wait_until test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D -N node >slurmd.log 2>&1 &
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
wait_until node_is_idle

axes=(thesis --wg 1,2,5 --no-baseline)
sweep "${axes[@]}" --out local

# Thirty tasks are asked for, and the cluster allows three.
sweep "${axes[@]}" --slurm --runs-per-task 1 --out "50% o'clock" 2>submit.log
expect_match submit.log 'an array of 3'
expect_equal "$(runs_made)" 20
for file in results.csv loops.csv; do cmp local/$file "50% o'clock/$file"; done

search=(explore life "${STAND_IN[@]}" --set slots=1..8 --runs 4 --batch 2)
bench "${search[@]}" --out searched >/dev/null
bench "${search[@]}" --slurm --out submitted >/dev/null
cmp searched/tried.csv submitted/tried.csv

expect_error 2 '--slurm: error: sbatch failed: .*partition' \
    sweep life --slurm --sbatch=--partition=none --out refused

export RUN_GATE=$UNWATCHED/gate
has_started() { [[ -s $RUN_GATE ]]; }
start_gated() {
    touch "$RUN_GATE"
    : >"$RUN_LOG"
    slotwise-bench_sanitized sweep "${STAND_IN[@]}" --no-plots "${axes[@]}" --slurm --out "$1" &
    sweeper=$!
    wait_until has_started
}
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

# What a task had left to do when it was cancelled is submitted again.
start_gated cancelled
scancel --partition=all
rm "$RUN_GATE"
wait $sweeper
expect_at_most "$(runs_made)" 21 "the number of runs"
cmp local/results.csv cancelled/results.csv

# The next sweep takes over from a killed one, and cancels what it left in the queue.
start_gated killed
kill -9 $sweeper
wait $sweeper || true
RUN_GATE='' sweep "${axes[@]}" --out killed
expect_equal "$(runs_made)" 14
cmp local/results.csv killed/results.csv
wait_until queue_is_empty
