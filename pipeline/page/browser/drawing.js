// What the diagrams share. Each is styled by attributes alone, so that it looks the same as a file.

const TEXT_SIZE = 11;
const CHARACTER_WIDTH = 6.7; // of the monospaced font at that size, or a little more
const LEGEND_HEIGHT = 24;

function label(x, y, text, attributes = {}) {
    // XML allows no control characters.
    return svg("text", {x, y, dy: "0.35em", ...attributes}, String(text).replace(/[\0-\x1f\ufffe\uffff]/g, " "));
}

const faintLabel = (x, y, text, anchor) => label(x, y, text, {fill: FAINT, "text-anchor": anchor});
const codeLabel = (x, y, text, anchor) =>
    label(x, y, text, {"font-family": "DejaVu Sans Mono, Menlo, Consolas, monospace", "text-anchor": anchor});
const box = (x, y, width, height, attributes) => svg("rect", {x, y, width, height, ...attributes});
const rule = (x1, y1, x2, y2, attributes) => svg("line", {x1, y1, x2, y2, stroke: RULE, ...attributes});
const fitted = (text, width) => text.length * CHARACTER_WIDTH <= width
    ? text : `${text.slice(0, Math.floor(width / CHARACTER_WIDTH) - 1)}…`;

// The smallest of 1, 2, 5, 10, 20... that keeps ticks so many pixels apart.
function tickStep(pixelsPerUnit, gap) {
    for (let power = 1; ; power *= 10)
        for (const step of [power, 2 * power, 5 * power])
            if (step * pixelsPerUnit >= gap)
                return step;
}

function timeAxis(left, y, count, scale, title) {
    const step = tickStep(scale, 34);
    return svg("g", {}, rule(left, y, left + count * scale, y, {stroke: FAINT}),
        range(Math.ceil(count / step)).flatMap(index => {
            const x = left + (index * step + 0.5) * scale;
            return [rule(x, y, x, y + 4, {stroke: FAINT}), faintLabel(x, y + 13, index * step, "middle")];
        }),
        faintLabel(left + count * scale / 2, y + 28, title, "middle"));
}

// Each entry is a name, and a function that draws its sample 14 pixels wide at (x, y).
function legend(left, y, entries) {
    let x = left;
    const group = svg("g", {}, entries.flatMap(([name, sample]) => {
        const parts = [sample(x, y), label(x + 19, y, name)];
        x += 34 + name.length * 6.2;
        return parts;
    }));
    return {group, right: x};
}

const swatch = attributes => (x, y) => box(x, y - 5, 14, 10, {stroke: FAINT, "stroke-width": 0.5, ...attributes});
const stroke = attributes => (x, y) => rule(x, y, x + 14, y, attributes);

function unitEntries(loop, ops = loop.ops) {
    return loop.run.machine.units.filter(unit => ops.some(op => op.unit === unit))
                                 .map(unit => [unit.name, swatch({fill: unit.colour})]);
}

function canvas(width, height, ...parts) {
    [width, height] = [width, height].map(Math.ceil);
    return svg("svg", {width, height, viewBox: `0 0 ${width} ${height}`, fill: INK, "font-size": TEXT_SIZE,
                       "font-family": "Helvetica, Arial, sans-serif"},
               box(0, 0, width, height, {fill: "white"}), ...parts);
}

const opGroup = (op, ...shapes) => op.loop.run.loopLamps.add(svg("g", {class: "op"}, ...shapes), {place: op.place, op});

// A box with its unit's colour at the left edge, and a lighter one behind the text.
function opBox(op, x, y, width, height, outline = {}) {
    return [box(x, y, width, height, {fill: tint(op.unit.colour, 0.25), class: "body", ...outline}),
            box(x, y, 4, height, {fill: op.unit.colour})];
}

function saveDrawing(drawing, name) {
    const copy = drawing.cloneNode(true);
    copy.removeAttribute("style");
    for (const element of copy.querySelectorAll("[class]"))
        element.removeAttribute("class");
    const file = new Blob([new XMLSerializer().serializeToString(copy)], {type: "image/svg+xml"});
    const link = html("a", {href: URL.createObjectURL(file), download: `${name.replace(/[^\w.-]+/g, "-")}.svg`});
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// `picture` has a `drawing`, a `caption`, the `rows` of its keyboard's cursor, and perhaps `tools`.
function figure(title, fileName, picture) {
    picture.drawing.prepend(svg("desc", {}, `${title}. ${picture.caption}`.replace(/[\0-\x1f\ufffe\uffff]/g, " ")));
    const save = button("Save as SVG", () => saveDrawing(picture.drawing, fileName),
                        {class: "save", "aria-label": `Save as SVG: ${title}`});
    return html("figure", {"data-figure": title},
                html("header", {}, html("h3", {}, title), picture.tools, save),
                viewOf(title, picture.drawing, picture.rows), html("figcaption", {}, picture.caption));
}
