// A few iterations of a loop over time, from its prologue through its kernel to its epilogue.

const KERNELS_DRAWN = 2;
const MAX_OVERLAP_CELLS = 12000;

// The times at which the kernel begins and ends, and what runs in each iteration. The loop ends at
// its closing branch. Ops behind that branch which have already issued were speculative.
function overlapPlan(loop) {
    const kernels = loop.repeats ? KERNELS_DRAWN : 1;
    const [begin, end] = [loop.start, loop.start + kernels * loop.period];
    const closing = loop.ops[loop.closing];
    const started = Math.ceil(end / loop.period);
    const last = closing ? (end - 1 - closing.time) / loop.period : started - 1;
    const iterations = range(started).map(iteration => loop.ops.flatMap(op => {
        const time = op.time + iteration * loop.period;
        const isNeeded = iteration < last || (iteration === last && (!closing || op.index <= closing.index));
        return isNeeded || time < end ? [{op, time, isWasted: !isNeeded && !loop.isFromWords}] : [];
    }));
    const length = Math.max(end, largest(iterations.flat(), issue => issue.time + 1));
    return {begin, end, kernels, iterations, length};
}

function overlapPhases(loop, {begin, end, kernels, length}) {
    const repeated = loop.isFromWords ? counted(loop.period, "word") : `kernel, II = ${loop.period}`;
    return [{name: "prologue", from: 0, to: begin},
            ...range(kernels).map(index => ({name: repeated, isKernel: true, from: begin + index * loop.period,
                                             to: begin + (index + 1) * loop.period})),
            {name: "epilogue", from: end, to: length}].filter(phase => phase.to > phase.from);
}

function overlapCaption(loop, isCut) {
    if (loop.isFromWords)
        return "The loop has no modulo schedule. These are its words from the first, along the path on which no branch is taken" +
               (loop.repeats ? " but the one back." : "; the branch back is elsewhere.");
    return `An iteration starts every ${counted(loop.period, "cycle")}. The prologue fills the pipeline, the ` +
           "kernel repeats, and the epilogue finishes what has begun. Each band has a row for each slot. " +
           (loop.isKernelOnly ? "The kernel's own words run the prologue and epilogue, with guards on their stages."
               : "The compiler packs the prologue and epilogue again, so their words may differ from this schedule.") +
           (isCut ? " Only the first iterations are drawn." : "");
}

function drawOverlap(loop, available) {
    const [LEFT, TOP, GAP] = [84, 26, 7];
    const plan = overlapPlan(loop);
    const slots = loop.run.machine.slots;
    const scale = clamp((available - LEFT - 14) / plan.length, 0.4, 58);
    const cellHeight = scale >= 44 ? 15 : clamp(Math.round(36 / slots), 5, 14);
    const shown = plan.iterations.slice(0, Math.max(2, Math.floor(MAX_OVERLAP_CELLS / 2 / loop.ops.length)));
    const bands = [...shown.map((issues, index) => ({name: `iteration ${index + 1}`, issues})),
                   ...(loop.isFromWords || shown.length < plan.iterations.length
                       ? [] : [{name: "all together", issues: shown.flat()}])];
    const bandTop = index => TOP + GAP + index * (slots * cellHeight + GAP);
    const bottom = bandTop(bands.length);
    const x = time => LEFT + time * scale;

    const phases = overlapPhases(loop, plan).flatMap(({name, from, to, isKernel}) => [
        box(x(from), 4, (to - from) * scale, bottom - 4, {fill: isKernel ? "#e9eef3" : "#f8f9fb"}),
        rule(x(from), 4, x(from), bottom, {stroke: FAINT, "stroke-dasharray": "3 3"}),
        label(x((from + to) / 2), 16, [name, name.split(",")[0], name[0].toUpperCase(), ""].find(
                  text => text.length * 6.4 <= (to - from) * scale), {"text-anchor": "middle", "font-weight": "bold"}),
    ]);
    const cell = ({op, time, isWasted}, top) => {
        const [y, width, colour] = [top + op.slot * cellHeight, scale - (scale > 4 ? 1 : 0), op.unit.colour];
        const outline = isWasted ? {fill: "white", stroke: colour} : {};
        return scale < 44 ? opGroup(op, box(x(time), y, width, cellHeight - 1, {fill: colour, class: "body", ...outline}))
                          : opGroup(op, opBox(op, x(time), y, width, cellHeight - 1, outline),
                                    codeLabel(x(time) + 7, y + 7, fitted(op.mnemonic, width - 8)));
    };
    const rows = bands.map(({issues}, index) => issues.sort((a, b) => a.time - b.time || a.op.slot - b.op.slot)
                                                      .map(issue => cell(issue, bandTop(index))));
    const names = bands.flatMap(({name}, index) => [
        faintLabel(LEFT - 8, bandTop(index) + slots * cellHeight / 2, name, "end"),
        index > 0 && rule(6, bandTop(index) - GAP / 2, x(plan.length), bandTop(index) - GAP / 2,
                          {stroke: index === shown.length ? INK : RULE}),
    ]);
    const wasted = shown.flat().some(issue => issue.isWasted)
        ? [["hollow: speculative, and not needed once the loop ends", swatch({fill: "white", "stroke-width": 1})]] : [];
    const key = legend(LEFT, bottom + 48, [...unitEntries(loop), ...wasted]);
    return {rows, caption: overlapCaption(loop, shown.length < plan.iterations.length),
            drawing: canvas(Math.max(x(plan.length) + 12, key.right), bottom + 60, phases, names, rows.flat(),
                            timeAxis(LEFT, bottom, plan.length, scale, "cycle"), key.group)};
}
