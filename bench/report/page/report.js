// Sorts the report's tables, and builds the list of runs. Text from the sweep only ever becomes text
// nodes.
"use strict";

const PAGE_SIZE = 100;
const HIDDEN_COLUMNS = ["slot_ops", "reference", "warnings", "output", "baseline", "fixed_params",
                        "reason", "explanation"];
const collator = new Intl.Collator("en", {numeric: true});

function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
}

// Cells without a value go last in either direction.
function compareValues(left, right, direction) {
    const isMissing = value => value === "" || Number.isNaN(value);
    if (isMissing(left) || isMissing(right))
        return isMissing(left) - isMissing(right);
    return direction * (typeof left === "number" ? left - right : collator.compare(left, right));
}

// Calls sort(column, direction) when a heading is clicked.
function watchHeadings(table, sort) {
    const headings = [...table.tHead.rows[0].cells];
    headings.forEach((heading, column) => heading.addEventListener("click", () => {
        const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        headings.forEach(other => other.removeAttribute("aria-sort"));
        heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        sort(column, direction);
    }));
}

function makeSortable(table) {
    const valueOf = cell => "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent;
    const isSummary = row => row.classList.contains("summary");
    const body = table.tBodies[0];
    watchHeadings(table, (column, direction) => body.append(...[...body.rows].sort(
        (left, right) => isSummary(left) - isSummary(right) ||
            compareValues(valueOf(left.cells[column]), valueOf(right.cells[column]), direction))));
}

function dataCell(name, value) {
    if (name === "check")
        return element("td", {}, element("span", {className: `check ${value.toLowerCase()}`}, value));
    if (typeof value !== "number")
        return element("td", {}, value);
    const text = name.endsWith("occupancy") ? `${(100 * value).toFixed(1)}%` : value.toLocaleString("en");
    const cell = element("td", {className: "number"}, text);
    cell.dataset.value = value;
    return cell;
}

function emptyTable(names, rows) {
    const heading = (name, column) => element(
        "th", {scope: "col", className: rows.some(row => typeof row[column] === "number") ? "number" : ""},
        element("button", {}, name));
    return element("table", {}, element("thead", {}, element("tr", {}, ...names.map(heading))),
                   element("tbody"));
}

function loopTable(data, run) {
    const loops = data.loops.filter(loop => loop[0] === run).map(loop => loop.slice(1));
    if (loops.length === 0)
        return [];
    const table = emptyTable(data.loopColumns, loops);
    for (const loop of loops)
        table.tBodies[0].append(
            element("tr", {}, ...loop.map((value, column) => dataCell(data.loopColumns[column], value))));
    makeSortable(table);
    return [element("div", {className: "scroll"}, table)];
}

function pageLink(data, run, text) {
    return data.pages[run] ? [element("a", {href: data.pages[run], className: "page"}, text)] : [];
}

function runDetails(data, run) {
    const cells = data.runs[run];
    const cell = name => cells[data.runColumns.indexOf(name)];
    const fact = (label, name) => cell(name) ? [element("p", {}, `${label}: ${cell(name)}`)] : [];
    const explanation = data.explanations.find(([name]) => name === cell("explanation"));
    return [
        element("h3", {}, cells.slice(0, data.axisCount).filter(value => value).join(" · ")),
        ...pageLink(data, run, "This run's page: its source, IR and words, and diagrams of its loops"),
        ...fact("Reason", "reason"),
        ...fact("Warnings", "warnings"),
        ...fact("Checked against", "reference"),
        ...fact("Fixed parameters", "fixed_params"),
        ...fact("Scalar baseline", "baseline"),
        ...fact("Operations in each slot", "slot_ops"),
        ...loopTable(data, run),
        ...(explanation ? [element("pre", {}, explanation[1])]
                        : fact("Too large for this page; see the folder explanations", "explanation")),
    ];
}

function buildRunList(data, section) {
    const columns = data.runColumns.map((_, column) => column)
                        .filter(column => !HIDDEN_COLUMNS.includes(data.runColumns[column]));
    const table = emptyTable(columns.map(column => data.runColumns[column]),
                             data.runs.slice(0, PAGE_SIZE).map(run => columns.map(column => run[column])));
    table.id = "run-table";
    const search = element("input", {type: "search", placeholder: "Words to look for, such as: vliw4 sms"});
    search.setAttribute("aria-label", "Filter the runs");
    const [previous, next] = ["Previous", "Next"].map(label => element("button", {}, label));
    const position = element("span", {id: "run-position"});
    const details = element("div", {id: "run-details"}, element("p", {}, "Choose a run to see its loops and explanation."));
    const order = data.runs.map((_, run) => run);
    let shown = order;
    let first = 0;

    function runRow(run) {
        const row = element("tr", {tabIndex: 0},
                            ...columns.map(column => dataCell(data.runColumns[column], data.runs[run][column])));
        row.cells[0].append(...pageLink(data, run, "page"));
        const choose = () => {
            for (const other of table.tBodies[0].rows)
                other.setAttribute("aria-selected", other === row);
            details.replaceChildren(...runDetails(data, run));
            details.firstChild.scrollIntoView({block: "nearest"});
        };
        row.addEventListener("click", choose);
        row.addEventListener("keydown", event => event.key === "Enter" && choose());
        return row;
    }

    function showPage(start) {
        first = start;
        const end = Math.min(first + PAGE_SIZE, shown.length);
        table.tBodies[0].replaceChildren(...shown.slice(first, end).map(runRow));
        position.textContent = end ? `${first + 1} to ${end} of ${shown.length}` : "No run matches.";
        previous.disabled = first === 0;
        next.disabled = end === shown.length;
    }

    // A word that is a whole value somewhere must be one, so that vliw4 does not find vliw4-simd.
    function applySearch() {
        const labels = run => data.runs[run].slice(0, -1).filter(value => typeof value === "string")
                                  .map(value => value.toLowerCase());
        shown = order;
        for (const word of search.value.toLowerCase().split(/\s+/).filter(word => word)) {
            const exact = shown.filter(run => labels(run).includes(word));
            shown = exact.length ? exact : shown.filter(run => labels(run).some(label => label.includes(word)));
        }
        showPage(0);
    }

    search.addEventListener("input", applySearch);
    previous.addEventListener("click", () => showPage(first - PAGE_SIZE));
    next.addEventListener("click", () => showPage(first + PAGE_SIZE));
    watchHeadings(table, (index, direction) => {
        const column = columns[index];
        order.sort((left, right) => compareValues(data.runs[left][column], data.runs[right][column], direction));
        applySearch();
    });
    section.append(element("div", {className: "controls"}, search, previous, next, position),
                   element("div", {className: "scroll"}, table), details);
    showPage(0);
}

document.querySelectorAll("table.sortable").forEach(makeSortable);
buildRunList(JSON.parse(document.getElementById("run-data").textContent), document.getElementById("runs"));
