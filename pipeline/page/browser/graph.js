// The dependence graph, at the places that Graphviz chose, with its critical cycle.

const [NODE_WIDTH, NODE_HEIGHT] = [52, 18]; // as in graph_layout.c, in points

// Graphviz gives "e,TIP" and then the points of cubic curves. Its y axis points up.
function splinePoints(spline, pointOf) {
    const [tip, ...points] = spline.replace("e,", "").split(" ").map(pointOf);
    return {points, tip};
}

// For the edges of a large graph, which Graphviz was not asked to route.
function plainCurve({from, to}) {
    const [start, tip] = [[from.x + NODE_WIDTH / 2, from.y], [to.x - NODE_WIDTH / 2, to.y]];
    const end = [tip[0] - 5, tip[1]];
    const isForward = end[0] > start[0];
    const [reach, lift] = isForward ? [(end[0] - start[0]) / 2, 0] : [26, -NODE_HEIGHT];
    return {points: [start, [start[0] + reach, start[1] + lift], [end[0] - reach, end[1] + lift], end], tip};
}

function edgeStyle({isCritical, isValue, distance}) {
    return {stroke: isCritical ? CRITICAL : distance > 0 ? "#0072b2" : "#8d98a3", "stroke-width": isCritical ? 2.6 : 1,
            "stroke-dasharray": isValue ? undefined : "4 3"};
}

function drawEdge(edge, pointOf) {
    const {points, tip} = edge.spline ? splinePoints(edge.spline, pointOf) : plainCurve(edge);
    const text = list => list.map(point => point.map(value => value.toFixed(1))).join(" ");
    const [x, y] = points.at(-1);
    const [across, down] = [(y - tip[1]) * 0.5, (tip[0] - x) * 0.5];
    const style = edgeStyle(edge);
    const isFar = !edge.spline && !edge.isCritical && Math.abs(edge.to.x - edge.from.x) > 8 * NODE_WIDTH;
    const path = svg("path", {d: `M${text(points.slice(0, 1))}C${text(points.slice(1))}`, fill: "none", ...style});
    const middle = points[points.length >> 1].map((value, axis) => (value + points[(points.length - 1) >> 1][axis]) / 2);
    const note = [edge.isCritical && `${edge.latency}`, edge.distance > 0 && `d${edge.distance}`].filter(part => part);
    const group = svg("g", {class: edge.isCritical ? "edge critical" : "edge", opacity: isFar ? 0.3 : undefined}, path,
        svg("polygon", {points: text([tip, [x + across, y + down], [x - across, y - down]]), fill: style.stroke}),
        note.length > 0 && (edge.isCritical || (edge.spline && edge.distance > 1)) &&
            label(middle[0], middle[1] - 6, note.join(" "), {fill: style.stroke, "font-size": 9, "text-anchor": "middle"}));
    edge.from.edgeElements.push(group);
    edge.to.edgeElements.push(group);
    return group;
}

function drawNode(loop, node) {
    const op = loop.body ? node.op : node;
    if (op)
        op.edgeElements = node.edgeElements;
    const outline = node.isCritical ? {stroke: CRITICAL, "stroke-width": 2.2} : {};
    const group = svg("g", {class: "op"},
        opBox(node, node.x - NODE_WIDTH / 2, node.y - NODE_HEIGHT / 2, NODE_WIDTH, NODE_HEIGHT, outline),
        codeLabel(node.x + 2, node.y, fitted((op ?? node).mnemonic, NODE_WIDTH - 4), "middle"));
    return loop.run.loopLamps.add(group, {place: op?.place ?? loop.run.places[0], op, node});
}

function graphCaption(loop) {
    const {edges} = loop.body ?? loop;
    const cycle = edges.filter(edge => edge.isCritical);
    const total = key => cycle.reduce((sum, edge) => sum + edge[key], 0);
    const critical = cycle.length === 0 ? "The graph has no cycle."
        : `The critical cycle takes ${counted(total("latency"), "cycle")} over ${counted(total("distance"), "iteration")}, ` +
          `so no II below ${Math.ceil(total("latency") / total("distance"))} is possible.`;
    return `${critical} ` + (cycle.length > 0 ? "Its edges show their latency, and after a d, their distance in iterations. " : "") + (loop.body
        ? "This is the likeliest path through the loop, before it was packed into words."
        : loop.isFromWords ? "It is read from the words, and has only the flow of values through registers."
        : "Of the edges that only keep an order, each operation shows the one that holds it back longest.");
}

// A large graph starts at a size at which it can be read, near its critical cycle.
function zoomButton(drawing, available) {
    const [SMALLEST_READABLE, LARGEST, VIEW_HEIGHT] = [0.7, 1.25, 600];
    const [width, height] = ["width", "height"].map(name => Number(drawing.getAttribute(name)));
    const fit = Math.min(LARGEST, (available - 16) / width, VIEW_HEIGHT / height);
    const zoom = button("Show all", () => show(zoom.getAttribute("aria-pressed") !== "true"));
    function show(isWhole) {
        const scale = isWhole ? fit : Math.max(SMALLEST_READABLE, Math.min(1, (available - 16) / width));
        zoom.setAttribute("aria-pressed", isWhole);
        drawing.setAttribute("style", `width: ${width * scale}px; height: ${height * scale}px`);
    }
    show(fit >= SMALLEST_READABLE);
    return fit < SMALLEST_READABLE && zoom;
}

function drawGraph(loop, available) {
    const MARGIN = 22;
    const graph = loop.body ?? loop;
    const [, , width, height] = (graph.layout.box ?? "0,0,0,0").split(",").map(Number);
    const pointOf = text => {
        const [x, y] = text.split(",").map(Number);
        return [MARGIN + x, LEGEND_HEIGHT + MARGIN + height - y];
    };
    for (const node of graph.ops) {
        [node.x, node.y] = pointOf(graph.layout.nodes[node.index]);
        node.edgeElements = [];
    }
    const edges = graph.edges.map(edge => drawEdge(edge, pointOf)).reverse(); // the critical ones on top
    const ranks = new Map();
    for (const node of [...graph.ops].sort((a, b) => a.x - b.x || a.y - b.y))
        addTo(ranks, node.x, drawNode(loop, node));
    const key = legend(MARGIN, 14, [
        ["critical cycle", stroke(edgeStyle({isCritical: true, isValue: true}))], ["value", stroke(edgeStyle({isValue: true}))],
        ["order", stroke(edgeStyle({}))], ["to a later iteration", stroke(edgeStyle({isValue: true, distance: 1}))],
        ...unitEntries(loop, graph.ops)]);
    const rows = [...ranks.values()];
    const drawing = canvas(Math.max(width + 2 * MARGIN, key.right), height + 2 * MARGIN + LEGEND_HEIGHT,
                           key.group, edges, rows.flat());
    return {drawing, rows, caption: graphCaption(loop), tools: zoomButton(drawing, available),
            start: rows.flat().find(element => subjects.get(element).node.isCritical) ?? rows[0]?.[0]};
}
