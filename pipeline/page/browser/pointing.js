// Pointing at anything, by mouse or by keyboard, lights all that belongs to it and describes it.
//
// A subject is {run, place} with an `operation`, an `op`, a graph's `node` or a line of `ir` if it is one of those.

const subjects = new WeakMap(); // by element
const inspector = html("aside", {id: "inspector", role: "status"});
const shownRuns = [];
let pinned = null; // the element that was clicked or has the keyboard's cursor
let lit = [];

// Elements by place and by op. Each part of the page that is redrawn as a whole has its own.
class Lamps {
    constructor(run) {
        this.run = run;
        this.byOwner = new Map();
    }

    add(element, subject) {
        subjects.set(element, {run: this.run, ...subject});
        for (const owner of [subject.place.file && subject.place, subject.op])
            if (owner)
                addTo(this.byOwner, owner, element);
        return element;
    }
}

const lampsOf = (run, owner) => [run.codeLamps, run.loopLamps].flatMap(lamps => lamps?.byOwner.get(owner) ?? []);

// Side by side, a line is the same in both runs if it has the same name and text.
function samePlaceIn(run, place) {
    const file = run.files.find(other => other.name === place.file?.name && other.text === place.file.text);
    return file?.places.get(place.line);
}

function light(elements, state) {
    for (const element of elements) {
        element.classList.add(state);
        lit.push(element);
    }
}

function lightUp(element) {
    for (const old of lit)
        old.classList.remove("lit", "kin", "awaited");
    lit = [];
    const subject = subjects.get(element);
    if (!subject)
        return;
    for (const run of shownRuns)
        light(lampsOf(run, samePlaceIn(run, subject.place)).filter(
                  other => !subject.op || !(other instanceof SVGElement)), "kin");
    light([element, ...(subject.node?.edgeElements ?? [])], "lit");
    if (!subject.op)
        return;
    light([...lampsOf(subject.run, subject.op), ...(subject.op.edgeElements ?? [])], "lit");
    const edge = latestEdge(subject.op);
    if (edge && readyTime(edge) >= 0 && edge.from !== subject.op)
        light(lampsOf(subject.run, edge.from), "awaited");
}

function describeOp(op) {
    const where = op.loop.isFromWords ? "" : ` (stage ${op.stage}, word ${op.row} of the kernel)`;
    return `The ${op.unit.name} unit of slot ${op.slot}, in cycle ${op.time} of its iteration${where}. ` +
           whatItWaitedFor(op) + (op.isCritical ? " It is on the critical cycle." : "");
}

function describeNode({unit, into, isCritical}) {
    const causes = into.length > 0 ? `It waits for ${into.map(edgeCause).join("; and for ")}.` : "It waits for nothing.";
    return `The ${unit.name} unit. ${causes}${isCritical ? " It is on the critical cycle." : ""}`;
}

function describeOperation({unit, slot, word}) {
    return `The ${unit.name} unit of slot ${slot}. Its word ran ${counted(word.issues, "time")}, ` +
           `in ${counted(word.cycles, "cycle")}.`;
}

function describeIr({pattern, isAccess}) {
    const about = PATTERNS[pattern];
    return about ? `${isAccess ? "Its address" : "It"} is ${about.name}: ${about.meaning}.` : "";
}

function describePlace(run, place) {
    const cycles = place.cycles > 0
        ? `${counted(Math.round(place.cycles), "cycle")}, ${percent(place.cycles, run.countedCycles)} of all.`
        : "No cycles.";
    return [cycles, ...[...place.remarks].map(sentence)].join(" ");
}

function describe(element) {
    const {run, place, op, operation, node, ir} = subjects.get(element) ?? {};
    const row = (name, text) => html("p", {}, html("code", {}, name), " ", text);
    if (!run) {
        inspector.replaceChildren(html("p", {class: "hint"},
            "Point at a line or an operation to light it in every view. Click to scroll the other views to it. " +
            "By keyboard: Tab to a view, then the arrow keys, Page Up, Page Down, Home and End; Escape lets go."));
        return;
    }
    const first = node && node !== op ? row(op?.text ?? node.mnemonic, describeNode(node))
                : op ? row((operation ?? op).text, describeOp(op))
                : operation ? row(operation.text, describeOperation(operation))
                : ir ? row(ir.text.trim(), describeIr(ir)) : "";
    const line = place.file ? row(`${placeName(place)}  ${placeText(place)}`, describePlace(run, place)) : "";
    inspector.replaceChildren(first, line);
}

function pointAt(element) {
    lightUp(element);
    describe(element);
}

// Scrolls only the element's own view, so that the page stays where it is.
function reveal(element) {
    const view = element.closest(".view");
    const [box, frame] = [element, view].map(node => node.getBoundingClientRect());
    if (box.top < frame.top + box.height || box.bottom > frame.top + view.clientHeight)
        view.scrollTop += box.top - frame.top - view.clientHeight / 3;
    if (!element.classList.contains("row") && (box.left < frame.left || box.right > frame.right))
        view.scrollLeft += box.left - frame.left - view.clientWidth / 3;
}

// Each view goes to the op itself if it has it, and else to the first thing from the same line.
function revealLit() {
    const done = new Set();
    const rank = element => element === pinned ? 0 : element.classList.contains("lit") ? 1
                          : subjects.get(element).op ? 2 : 3;
    const wanted = lit.filter(element => subjects.has(element) && !element.classList.contains("awaited"));
    for (const element of wanted.sort((left, right) => rank(left) - rank(right))) {
        const view = element.closest(".view");
        if (!done.has(view))
            reveal(element);
        done.add(view);
    }
}

function pin(element) {
    pinned = element;
    pointAt(element);
    if (!element)
        return;
    element.closest(".view").cursor = element;
    revealLit();
}

function subjectElement(target) {
    while (target && !subjects.has(target))
        target = target.parentNode;
    return target;
}

// `rows` has the view's elements in the order in which the arrow keys reach them.
function moveCursor(rows, cursor, key) {
    const ROWS_IN_PAGE = 10;
    const row = rows.findIndex(elements => elements.includes(cursor));
    const column = Math.max(rows[row]?.indexOf(cursor) ?? 0, 0);
    const inRow = wanted => {
        const elements = rows[clamp(wanted, 0, rows.length - 1)];
        return elements[Math.min(column, elements.length - 1)];
    };
    const step = by => rows[row]?.[column + by] ?? rows[row + by]?.at(by > 0 ? 0 : -1) ?? cursor ?? rows[0][0];
    const moves = {
        ArrowDown: () => inRow(row + 1), ArrowUp: () => inRow(row - 1),
        PageDown: () => inRow(row + ROWS_IN_PAGE), PageUp: () => inRow(row - ROWS_IN_PAGE),
        ArrowRight: () => step(1), ArrowLeft: () => step(-1),
        Home: () => rows[0][0], End: () => rows.at(-1).at(-1), Enter: () => inRow(row),
    };
    return moves[key]?.();
}

// A scrolling box that takes the keyboard's focus as one.
function viewOf(name, content, allRows) {
    const view = html("div", {class: "view", tabindex: 0, role: "group", "aria-label": name}, content);
    const rows = allRows.filter(elements => elements.length > 0);
    view.addEventListener("keydown", event => {
        const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey && !event.shiftKey;
        const next = isPlain && rows.length > 0 && moveCursor(rows, view.cursor, event.key);
        if (!next)
            return;
        event.preventDefault();
        pin(next);
    });
    return view;
}

function listenForPointing() {
    // Scrolling under a resting mouse must not take the light from the keyboard, as mouseover would.
    let hovered = null;
    document.addEventListener("mousemove", event => {
        const element = subjectElement(event.target);
        if (element !== hovered)
            pointAt(element ?? pinned);
        hovered = element;
    });
    document.addEventListener("click", event => event.target.closest(".view") && pin(subjectElement(event.target)));
    document.addEventListener("keydown", event => event.key === "Escape" && pin(null));
    describe(null);
}
