// Links up one run's data, as pipeline/page/run_data.c writes it.
//
// A place is a source line, and place 0 stands for none. An operation is one slot of one word. An op
// is a node of a loop's schedule; each copy of the kernel has an operation for it.

function readPlaces(run) {
    run.places = run.places.map(([file, line, cycles], number) => ({
        line, cycles, file: number > 0 ? run.files[file] : null,
        remarks: new Set(), accessPatterns: new Set(), valuePatterns: new Set(),
    }));
    for (const file of run.files)
        Object.assign(file, {places: new Map(), lines: file.text?.replace(/\n$/, "").split("\n")});
    for (const place of run.places.slice(1))
        place.file.places.set(place.line, place);
    for (const [place, text] of run.remarks)
        run.places[place].remarks.add(text);
}

const placeName = place => place.file ? `${place.file.name}:${place.line}` : "no source line";
const placeText = place => place.file?.lines?.[place.line - 1]?.trim() ?? "";

// A line takes after its accesses, since their addresses decide its cost; else after its values.
const placePattern = place =>
    Math.max(0, ...(place.accessPatterns.size > 0 ? place.accessPatterns : place.valuePatterns));

function readListings(run) {
    for (const listing of run.listings) {
        listing.lines = listing.lines.map(([text, number, pattern, isAccess]) => {
            const place = run.places[number];
            if (pattern)
                (isAccess ? place.accessPatterns : place.valuePatterns).add(pattern);
            return {text, place, pattern, isAccess};
        });
    }
}

function readWords(run) {
    for (const routine of run.codes.flat()) {
        routine.words = routine.words.map(([address, issues, cycles, operations, part]) => {
            const word = {address, issues, cycles, part, slots: []};
            for (const [slot, unit, text, place] of operations)
                word.slots[slot] = {word, slot, text, unit: run.machine.units[unit], place: run.places[place]};
            return word;
        });
    }
}

function readOps(run, loop) {
    const code = run.codes[loop.code].flatMap(routine => routine.words);
    const first = code.findIndex(word => word.address === loop.address);
    const copies = loop.isFromWords ? 1 : loop.copies;
    loop.words = first < 0 ? [] : code.slice(first, first + copies * loop.period);
    loop.words.forEach((word, index) => Object.assign(word, {loop, copy: Math.floor(index / loop.period)}));
    loop.ops.forEach((op, index) => {
        const row = modulo(op.time - loop.start, loop.period);
        const operations = range(copies).map(copy => loop.words[row + copy * loop.period]?.slots[op.slot]);
        for (const operation of operations)
            if (operation)
                operation.op = op;
        const text = operations[0]?.text ?? op.mnemonic;
        Object.assign(op, {
            loop, index, row, text, unit: run.machine.units[op.unit], into: [],
            mnemonic: text.replace(/^\(.*?\) /, "").split(" ")[0],
            stage: Math.floor(op.time / loop.period),
            place: operations[0]?.place ?? run.places[0],
        });
    });
}

function readEdges(graph) {
    graph.edges = graph.edges.map(([from, to, latency, distance, isValue], index) => ({
        from: graph.ops[from], to: graph.ops[to], latency, distance, isValue,
        isCritical: index < graph.criticalCount, spline: graph.layout?.edges[index],
    }));
    for (const edge of graph.edges) {
        edge.to.into.push(edge);
        edge.from.isCritical ||= edge.isCritical;
    }
}

// The body is the graph of a loop that was not pipelined, from before its words were packed. One of
// its nodes is known to be an op of the words only if it is the one of its kind in both.
function readBody(run, loop) {
    const kindOf = op => op.unit.name === "branch" ? "branch" : op.name; // a branch may be turned round
    loop.body.ops.forEach((node, index) => Object.assign(node, {index, unit: run.machine.units[node.unit], into: []}));
    readEdges(loop.body);
    const [nodes, ops] = [new Map(), new Map()];
    loop.body.ops.forEach(node => addTo(nodes, kindOf(node), node));
    loop.ops.forEach(op => addTo(ops, kindOf(op), op));
    for (const op of loop.ops) {
        const [node, ...others] = nodes.get(kindOf(op)) ?? [];
        const isSame = node && others.length === 0 && ops.get(kindOf(op)).length === 1;
        op.isCritical = isSame && node.isCritical;
        if (isSame)
            node.op = op;
    }
}

function readLoop(run, loop) {
    Object.assign(loop, {run, place: run.places[loop.place]});
    readOps(run, loop);
    loop.table = range(loop.period).map(() => []);
    for (const op of loop.ops)
        loop.table[op.row][op.slot] = op;
    readEdges(loop);
    if (loop.body)
        readBody(run, loop);
}

const loopName = loop => loop.place.file ? placeName(loop.place) : loop.function;

function readRun(run) {
    run.machine.units.forEach((unit, index) => unit.colour = PALETTE[index % PALETTE.length]);
    readPlaces(run);
    readListings(run);
    readWords(run);
    for (const loop of run.loops)
        readLoop(run, loop);
    return run;
}
