// Drives the page of horner.ini, which shows the run with `--sched list` and a slower multiplier beside it.

// Machado, Oliveira and Fernandes (IEEE TVCG 2009), at full severity, on linear RGB.
const VISIONS = {
    usual: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    protan: [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    deutan: [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    tritan: [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
};

function cielab(colour, vision) {
    const times = (matrix, vector) => matrix.map(row => row.reduce((sum, value, at) => sum + value * vector[at], 0));
    const linear = [1, 3, 5].map(at => parseInt(colour.substr(at, 2), 16) / 255)
                            .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const seen = times(vision, linear).map(value => Math.min(Math.max(value, 0), 1));
    const [x, y, z] = times([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8728]], seen)
                          .map(value => value > 0.008856 ? Math.cbrt(value) : 7.787 * value + 16 / 116);
    return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

// The least distance between two of the colours, for any of those kinds of vision.
function leastDistance(colours) {
    return Math.floor(Math.min(...Object.values(VISIONS).flatMap(vision => {
        const seen = colours.map(colour => cielab(colour, vision));
        return seen.flatMap((left, index) => seen.slice(0, index).map(
            right => Math.hypot(...left.map((value, axis) => value - right[axis]))));
    })));
}

function tryFigures() {
    const [first, second] = all("#answer .run");
    found("cycles", `${fact("cycles", first)} ${fact("cycles", second)}`);
    found("division", all(".share", first).map(share => share.textContent.replaceAll(",", "")).filter(cycles => cycles > 0).join(" "));
    found("cause", all(".causes tr", first)[1].textContent);
    found("names", all("#answer .run-name").map(name => name.textContent).join(" | "));
    const loop = one("#loops .run");
    found("loop", ["II", "resource bound", "recurrence bound", "stages", "operations"].map(name => fact(name, loop)).join(" "));
    found("line cycles", Math.round(shownRuns[0].places.reduce((sum, place) => sum + place.cycles, 0)));
    found("figures", all("figure", loop).map(figure => figure.dataset.figure));
    found("other loop", all("#loops .run .notes")[1].textContent);
    const otherGraph = all("[data-figure='Dependence graph']")[1];
    found("other critical", one("figcaption", otherGraph).textContent);
    hover(withText(".op", "vmul", otherGraph));
    found("from other graph", viewsWith(".lit"));
    found("critical", one("figcaption", figureNamed("Dependence graph")).textContent);
    found("critical ops", all(".op", figureNamed("Dependence graph")).filter(op => numberOf(op.firstChild, "stroke-width") > 2)
                                                                   .map(op => op.textContent).sort());
    found("peak", one(".peak").textContent);
    found("phases", all("text[font-weight=bold]", figureNamed("Overlapped iterations")).map(text => text.textContent).join("|"));
}

// The table is drawn from the schedule and the listing from the machine code.
function tryKernelWords() {
    const tableRows = new Map();
    for (const op of all(".op", figureNamed("Modulo reservation table")))
        addTo(tableRows, numberOf(op.firstChild, "y"), one("text", op).textContent);
    found("table", [...tableRows.values()].map(ops => ops.join(" ; ")).join(" // "));
    const kernel = all(".row", paneNamed("Words")).filter(row => /^kernel( 1\/|$)/.test(one(".role", row)?.textContent));
    const texts = row => all(".slot", row).map(slot => slot.textContent).filter(text => text).join(" ; ");
    found("words", kernel.map(texts).filter(text => text).join(" // "));
    // The last band holds all iterations, and no two ops may share a slot and a cycle in it.
    const cells = all(".op .body", figureNamed("Overlapped iterations")).map(box => `${numberOf(box, "x")},${numberOf(box, "y")}`);
    found("collisions", cells.length - new Set(cells).size);
}

function tryPointing() {
    const line = text => withText(".row", text, paneNamed("Source"));
    found("badges", ["scale * 3", "in[id]", "table[", "sum * x"].map(text => one(".badge", line(text)).title));
    hover(line("sum * x"));
    found("from source", viewsWith(".kin"));
    hover(withText(".row", "mul nsw <4 x i32>", paneNamed("IR after widening")));
    found("from IR", one(".kin .text", paneNamed("Source")).textContent.trim());
    hover(withText(".op", "vmul", figureNamed("Dependence graph")));
    found("from graph", viewsWith(".lit"));
    found("multiply", told());
    found("awaited", one(".awaited text", figureNamed("Dependence graph")).textContent);
    hover(one(".slot.awaited"));
    found("from words", viewsWith(".lit"));
    found("addition", told());
    hover(document.body);
    found("at rest", all(".lit, .kin, .awaited").length);
}

function tryKeyboard() {
    found("keyboard", all(".run:first-child .view").filter(takesKeyboard).map(view => view.ariaLabel));
    one(".view", figureNamed("Modulo reservation table")).focus();
    const visited = new Set();
    press("Home");
    for (let step = 0; step < 100; step++, press("ArrowRight"))
        visited.add(one(".lit", document.activeElement));
    found("visited", visited.size);
    found("followed", isInSight(one(".lit", paneNamed("Words"))));
    press("Escape");
    found("after escape", all(".lit").length);
}

drive(() => {
    tryFigures();
    tryKernelWords();
    tryPointing();
    tryKeyboard();
    found("distances", [PALETTE, PATTERNS.slice(1).map(pattern => pattern.colour), ["#d55e00", "#6b8e23"]].map(leastDistance).join(" "));
    for (const figure of all(".run:first-child figure")) {
        const {name, text} = savedFrom(figure);
        found("saved", `${name} ${btoa(unescape(encodeURIComponent(text)))}`);
    }
});
