// The list of a run's loops, and the figures and diagrams of the one that is chosen.

const TWO_COLUMNS_FROM = 1250; // pixels
const FIGURE_GAP = 20;
const SMALL_LOOP = 30; // operations

function facts(entries) {
    return html("dl", {class: "facts"}, entries.filter(entry => entry).map(
        ([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

function loopFacts(loop) {
    const hasBounds = loop.resMii > 0;
    return facts([
        loop.ii > 0 ? [loop.isOptimal ? "II, proved least" : "II", loop.ii] : ["words; not pipelined", loop.period],
        hasBounds && ["resource bound", loop.resMii],
        hasBounds && ["recurrence bound", loop.recMii],
        loop.ii > 0 && ["stages", loop.stages],
        [loop.isFromWords ? "operations on this path" : "operations", whole(loop.ops.length)],
        ["items an iteration", loop.items],
        ["spills", loop.spills],
        ["scheduler", loop.scheduler],
    ]);
}

function loopNotes(loop) {
    return html("p", {class: "notes"}, [
        sentence(`cause: ${loop.cause}: ${loop.reason}`),
        loop.accesses && sentence(loop.accesses),
        loop.notPipelined ? sentence(`not pipelined: ${loop.notPipelined}`) : loop.remark && sentence(loop.remark),
        loop.notVectorized && sentence(`not vectorized: ${loop.notVectorized}`),
    ].filter(note => note).join(" "));
}

// Side by side, the same diagrams start at the same height.
function alignLoops() {
    const columns = shownRuns.map(run => [...run.loopArea.querySelectorAll(".facts, .notes, figure")]);
    columns.flat().forEach(part => part.style.minHeight = "");
    const heights = range(largest(columns, parts => parts.length)).map(
        index => largest(columns, parts => parts[index]?.offsetHeight ?? 0));
    columns.forEach(parts => parts.forEach((part, index) => part.style.minHeight = `${heights[index]}px`));
}

function showLoop(loop) {
    const run = loop.run;
    const width = run.loopArea.clientWidth - 2;
    const isWide = width >= TWO_COLUMNS_FROM;
    const tableWidth = isWide ? Math.floor(0.6 * (width - FIGURE_GAP)) : width;
    const isSmall = isWide && loop.ops.length <= SMALL_LOOP; // its graph fits under its table
    if (pinned && run.loopArea.contains(pinned))
        pin(null);
    run.shownLoop = loop;
    run.loopLamps = new Lamps(run);
    run.loopButtons.forEach((choice, index) => choice.setAttribute("aria-pressed", run.loops[index] === loop));
    const draw = (title, kind, picture) => figure(title, `${run.fileStem}-${loop.id}-${kind}`, picture);
    const graph = drawGraph(loop, isSmall ? tableWidth : width);
    run.loopArea.replaceChildren(
        loopFacts(loop), loopNotes(loop), draw("Overlapped iterations", "iterations", drawOverlap(loop, width)),
        html("div", {class: isSmall ? "diagrams small" : "diagrams",
                     style: isWide ? `grid-template-columns: ${tableWidth}px minmax(0, 1fr)` : undefined},
             draw("Modulo reservation table", "reservations", drawReservations(loop, tableWidth)),
             draw("Register lifetimes", "lifetimes", drawLifetimes(loop, isWide ? width - tableWidth - FIGURE_GAP : width)),
             draw("Dependence graph", "graph", graph)));
    if (shownRuns.length > 1)
        alignLoops();
    if (graph.start)
        reveal(graph.start);
    if (loop.words.length > 0)
        reveal(loop.words[0].row);
}

function loopChooser(run) {
    run.loopButtons = run.loops.map(loop => button(
        [html("b", {}, percent(loop.cycles, run.answer.divided)), ` ${loopName(loop)}`], () => showLoop(loop), {title: loop.id}));
    run.loopArea = html("div", {class: "loop"});
    const more = run.loopCount - run.loops.length;
    return html("div", {},
                html("div", {class: "choices", role: "group", "aria-label": "Loops, the busiest first"}, run.loopButtons,
                     run.loops.length === 0 && "No innermost loop ran.", more > 0 && `and ${whole(more)} with fewer cycles`),
                run.loopArea);
}
