// Why an op of a loop issues when it does, in words.

const readyTime = edge => edge.from.time + edge.latency - edge.distance * edge.to.loop.period;

// The dependence that holds an op back longest; undefined if it has none.
function latestEdge(op) {
    return op.into.reduce((latest, edge) => readyTime(edge) > readyTime(latest) ? edge : latest, op.into[0]);
}

// Whether the op could have had some slot at `time`, with all other ops where they are.
function hasFreeSlot(op, time) {
    const loop = op.loop;
    const otherAt = (when, slot) => {
        const other = loop.table[modulo(when - loop.start, loop.period)][slot];
        return other === op ? undefined : other;
    };
    const unitIsBusy = slot => range(2 * op.unit.busy - 1).some(
        step => otherAt(time + step + 1 - op.unit.busy, slot)?.unit === op.unit);
    return range(loop.run.machine.slots).some(
        slot => op.unit.slots >> slot & 1 && !otherAt(time, slot) && !unitIsBusy(slot));
}

function edgeCause(edge) {
    const earlier = ["", " of the iteration before"][edge.distance] ?? ` of ${edge.distance} iterations before`;
    const other = `“${edge.from.text ?? edge.from.mnemonic}”${earlier}`;
    const isAccess = op => ["load", "store"].includes(op.unit.name);
    if (edge.isValue)
        return `the result of ${other}, which takes ${counted(edge.latency, "cycle")}`;
    if (edge.from.unit.name === "branch")
        return `the branch ${other}, since it may not run speculatively`;
    if (isAccess(edge.from) && isAccess(edge.to))
        return `${other}, which may touch the same memory`;
    return `${other}, which it must not overtake`;
}

function whatItWaitedFor(op) {
    const edge = latestEdge(op);
    const ready = Math.max(edge ? readyTime(edge) : 0, 0);
    const isHeld = edge && readyTime(edge) >= 0;
    if (ready >= op.time)
        return isHeld ? `It waited for ${edgeCause(edge)}.` : "It starts the iteration, and waited for nothing.";
    const start = isHeld ? `It was ready in cycle ${ready}, after ${edgeCause(edge)}.`
                         : `No ${op.loop.isFromWords ? "result" : "dependence"} holds it back.`;
    const free = range(Math.min(op.time - ready, op.loop.period)).find(delay => hasFreeSlot(op, ready + delay));
    if (free === undefined)
        return `${start} It then waited ${counted(op.time - ready, "cycle")} for a slot: ` +
               `all with the ${op.unit.name} unit are taken until then.`;
    return `${start} A slot is free in cycle ${ready + free}, but ` + (op.loop.isFromWords
        ? "a branch, an access or a register that is still in use may stand in the way."
        : "the scheduler put it later.");
}
