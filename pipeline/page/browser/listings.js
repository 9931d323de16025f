// The source, the IR before and after widening, and the words, as rows of text.

const ROWS_IN_CHUNK = 50;
const MAX_WHOLE_FILE_LINES = 2000; // of a longer file, only the lines near code are shown
const CONTEXT_LINES = 3;
const MAX_LINE_LENGTH = 400;

// The browser lays out only the chunks in sight, so their sizes have to be stated.
function pane(name, note, rows, cursorRows, columns, whenEmpty) {
    const chunks = range(Math.ceil(rows.length / ROWS_IN_CHUNK)).map(index => {
        const part = rows.slice(index * ROWS_IN_CHUNK, (index + 1) * ROWS_IN_CHUNK);
        return html("div", {class: "chunk", style: `--rows: ${part.length}`}, part);
    });
    const content = rows.length > 0 ? html("div", {class: "rows", style: `min-width: ${columns}ch`}, chunks)
                                    : html("p", {class: "empty"}, whenEmpty);
    return html("div", {class: "pane", "data-pane": name},
                html("header", {}, html("h3", {}, name), html("span", {}, note)), viewOf(name, content, cursorRows));
}

const headingRow = text => html("div", {class: "row heading"}, text);
const shortened = text => text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
const columnsOf = text => Math.min(text.length, MAX_LINE_LENGTH) + 3 * (text.split("\t").length - 1);

function patternBadge(pattern) {
    const about = PATTERNS[pattern];
    return about ? html("span", {class: "badge", style: `background: ${about.colour}`, title: about.name},
                        about.name[0].toUpperCase())
                 : html("span", {class: "badge"});
}

function heatBar(cycles, most, total) {
    return html("span", {class: "heat", style: `--heat: ${cycles / most || 0}`}, cycles > 0 && percent(cycles, total));
}

function shownLineNumbers(file) {
    if (file.lines?.length <= MAX_WHOLE_FILE_LINES)
        return range(file.lines.length).map(index => index + 1);
    const context = file.lines ? CONTEXT_LINES : 0;
    const near = [...file.places.keys()].flatMap(line => range(2 * context + 1).map(step => line + step - context));
    return [...new Set(near)].filter(line => line > 0 && line <= (file.lines?.length ?? line)).sort((a, b) => a - b);
}

function sourcePane(run) {
    const most = largest(run.places.slice(1), place => place.cycles);
    const cyclesOf = file => [...file.places.values()].reduce((sum, place) => sum + place.cycles, 0);
    const [rows, cursorRows] = [[], []];
    let columns = 0;
    for (const file of [...run.files].sort((left, right) => cyclesOf(right) - cyclesOf(left))) {
        rows.push(headingRow(file.lines ? file.name : `${file.name}, which could not be read`));
        for (const line of shownLineNumbers(file)) {
            const [place, text] = [file.places.get(line), file.lines?.[line - 1] ?? ""];
            const row = html("div", {class: "row"}, heatBar(place?.cycles ?? 0, most, run.countedCycles),
                             html("span", {class: "number"}, line), patternBadge(place && placePattern(place)),
                             html("span", {class: "text"}, shortened(text)));
            rows.push(row);
            columns = Math.max(columns, columnsOf(text));
            if (place)
                cursorRows.push([run.codeLamps.add(row, {place})]);
        }
    }
    const unplaced = run.places[0].cycles;
    return pane("Source", unplaced > 0 ? `${percent(unplaced, run.countedCycles)} of the cycles have no line` : "",
                rows, cursorRows, columns + 18, "The program has no line tables. Compile it with -g.");
}

function irPane(run, isWidened) {
    const [rows, cursorRows] = [[], []];
    let columns = 0;
    for (const listing of run.listings.filter(other => other.isWidened === isWidened)) {
        rows.push(headingRow(listing.title));
        for (const ir of listing.lines) {
            const row = html("div", {class: ir.text.startsWith(" ") ? "row" : "row label"},
                             html("span", {class: "number"}, ir.place.file && ir.place.line),
                             !isWidened && patternBadge(ir.pattern), html("span", {class: "text"}, shortened(ir.text)));
            rows.push(row);
            cursorRows.push([run.codeLamps.add(row, {place: ir.place, ir})]);
            columns = Math.max(columns, columnsOf(ir.text));
        }
    }
    const hasBoth = run.listings.some(other => other.isWidened !== isWidened);
    const [name, note] = hasBoth ? [isWidened ? "IR after widening" : "IR before widening", ""]
                                 : ["IR", isWidened ? "after the optimizer" : "of one work-item; nothing was widened"];
    return rows.length > 0 && pane(name, note, rows, cursorRows, columns + 10);
}

function wordRole(word) {
    if (!word.loop)
        return word.part;
    if (word.loop.isFromWords)
        return "loop";
    return word.loop.copies > 1 ? `kernel ${word.copy + 1}/${word.loop.copies}` : "kernel";
}

function wordsPane(run) {
    const MAX_SLOT_COLUMNS = 40;
    const routines = run.codes.flat();
    const words = routines.flatMap(routine => routine.words);
    const most = largest(words, word => word.cycles);
    const widths = range(run.machine.slots).map(
        slot => Math.min(largest(words, word => word.slots[slot]?.text.length ?? 0), MAX_SLOT_COLUMNS) + 3);
    const [rows, cursorRows] = [[], []];
    for (const routine of routines) {
        rows.push(headingRow(routine.name));
        for (const word of routine.words) {
            const cells = widths.map((width, slot) => {
                const operation = word.slots[slot];
                const cell = html("span", {class: "slot", style: `width: ${width}ch`}, operation?.text);
                if (!operation)
                    return cell;
                cell.style.borderColor = operation.unit.colour;
                return run.codeLamps.add(cell, {place: operation.place, operation, op: operation.op});
            });
            word.row = html("div", {class: "row"}, heatBar(word.cycles, most, run.countedCycles),
                            html("span", {class: "address"}, word.address.toString(16)),
                            html("span", {class: "role"}, wordRole(word)), cells);
            rows.push(word.row);
            cursorRows.push(cells.filter(cell => subjects.has(cell)));
        }
    }
    const note = run.unlistedWords > 0 ? `the busiest; ${whole(run.unlistedWords)} more ran` : "those that ran";
    return pane("Words", `${note}, with a column for each slot`, rows, cursorRows,
                widths.reduce((sum, width) => sum + width, 30), "Nothing ran.");
}

function patternLegend() {
    const hasPatterns = shownRuns.some(run => run.places.some(placePattern));
    return html("p", {class: "legend"},
        html("span", {}, html("span", {class: "heat", style: "--heat: 0.6"}, "%"), "share of the cycles"),
        hasPatterns && PATTERNS.map((about, pattern) => about &&
            html("span", {}, patternBadge(pattern), `${about.name}: ${about.meaning}`)),
        shownRuns.some(run => run.listings.length === 0) &&
            html("span", {}, "A program's IR is shown only if it has line tables, and compiling it again gives the same code."));
}

function codePanes(run) {
    run.codeLamps = new Lamps(run);
    return html("div", {class: "panes"}, sourcePane(run), irPane(run, false), irPane(run, true), wordsPane(run));
}
