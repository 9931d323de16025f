// How long each result stays in a register, folded onto the words that repeat, and how many do at once.

// A lifetime that passes the last word goes on in the first, as a further piece.
function lifetimePieces(loop, op, end) {
    const pieces = [];
    for (let from = op.row, left = end - op.time; left > 0; from = 0) {
        const to = Math.min(from + left, loop.period);
        pieces.push({op, from, to, isFirst: pieces.length === 0});
        left = loop.repeats ? left - (to - from) : 0;
    }
    return pieces;
}

// Taken from left to right, the pieces need no more tracks than are live at once.
function assignTracks(pieces) {
    const ends = [];
    for (const piece of pieces.sort((a, b) => a.from - b.from || b.to - a.to)) {
        const free = ends.findIndex(end => end <= piece.from);
        piece.track = free < 0 ? ends.length : free;
        ends[piece.track] = piece.to;
    }
    return ends.length;
}

function pressureCurve(loop, pieces, room, x, top, height) {
    const live = range(loop.period).map(() => 0);
    for (const {from, to} of pieces)
        for (let word = from; word < to; word++)
            live[word]++;
    const peak = largest(live, count => count);
    const y = count => top + height * (1 - count / Math.max(peak, room));
    const steps = live.map((count, word) => `V${y(count).toFixed(1)}H${x(word + 1).toFixed(1)}`).join("");
    return [svg("path", {d: `M${x(0)} ${y(0)}${steps}V${y(0)}Z`, fill: "#d9e6f0", stroke: "#0072b2", "stroke-width": 1.2}),
            rule(x(0), y(room), x(loop.period), y(room), {stroke: INK, "stroke-dasharray": "5 3"}),
            [0, room].map(count => faintLabel(x(0) - 6, y(count), count, "end"))].flat();
}

function drawLifetimes(loop, available) {
    const [LEFT, TRACK, CURVE] = [34, 7, 46];
    const scale = clamp((available - LEFT - 30) / loop.period, 0.6, 140);
    const x = word => LEFT + word * scale;
    const [parts, rows] = [[], []];
    let top = 0;
    loop.run.machine.files.forEach((file, number) => {
        const pieces = loop.lifetimes.filter(([, inFile]) => inFile === number)
                                     .flatMap(([op, , end]) => lifetimePieces(loop, loop.ops[op], end));
        if (pieces.length === 0)
            return;
        const tracks = assignTracks(pieces);
        const room = loop.room?.[number] ?? file.registers;
        const bars = pieces.map(({op, from, to, track, isFirst}) => {
            const y = top + 24 + track * TRACK;
            return opGroup(op, box(x(from), y, (to - from) * scale - Math.min(1, scale / 3), TRACK - 2, {fill: op.unit.colour, class: "body"}),
                           isFirst && scale > 4 && box(x(from), y - 0.5, 1.5, TRACK - 1, {fill: INK}));
        });
        rows.push(...range(tracks).map(track => bars.filter((_, index) => pieces[index].track === track)));
        const curveTop = top + 34 + tracks * TRACK;
        parts.push(label(LEFT, top + 12, `${file.name} results: at most ${tracks} live, in ${counted(room, "register")}`,
                         {"font-weight": "bold", class: "peak"}),
                   ...bars, ...pressureCurve(loop, pieces, room, x, curveTop, CURVE));
        top = curveTop + CURVE + 6;
    });
    const key = legend(LEFT, top + 42, [...unitEntries(loop), ["live", swatch({fill: "#d9e6f0", stroke: "#0072b2"})],
                                        ["registers", stroke({stroke: INK, "stroke-dasharray": "5 3"})]]);
    return {
        rows,
        caption: "A bar runs from the word that issues an operation to the last that needs its result. The curve " +
                 "counts the bars. " + (loop.isFromWords
                     ? "Values from before the loop, and reads off this path or across a call, are not counted."
                     : "The dashed line is the registers left beside the loop's invariants."),
        drawing: canvas(Math.max(x(loop.period) + 12, key.right), top + 54, parts,
                        timeAxis(LEFT, top - 6, loop.period, scale, loop.isFromWords ? "word" : "word of the kernel"),
                        key.group),
    };
}
