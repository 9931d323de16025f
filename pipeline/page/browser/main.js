// Puts the page together. Several runs stand side by side, section by section.

function section(id, title, introduction, contentOf) {
    const column = run => html("div", {class: "run"},
                               shownRuns.length > 1 && html("p", {class: "run-name"}, run.title), contentOf(run));
    return html("section", {id}, html("h2", {}, title), introduction,
                html("div", {class: "runs", style: `--runs: ${shownRuns.length}`}, shownRuns.map(column)));
}

function nameRuns() {
    const subjectsDiffer = shownRuns.some(run => run.subject !== shownRuns[0].subject);
    shownRuns.forEach((run, index) => {
        const letter = String.fromCharCode("A".charCodeAt(0) + index);
        run.title = `${letter}: ${[subjectsDiffer && run.subject, run.options].filter(part => part).join(" ") || "the defaults"}`;
        run.fileStem = shownRuns.length > 1 ? `${run.subject}-${letter}` : run.subject;
    });
    const [first] = shownRuns;
    return subjectsDiffer ? shownRuns.map(run => run.subject).join(" and ")
         : shownRuns.length > 1 ? first.subject : `${first.subject} on ${first.machine.name}`;
}

function drawToSize() {
    for (const run of shownRuns)
        if (run.loops.length > 0)
            showLoop(run.shownLoop ?? run.loops[0]);
}

function redrawOnResize() {
    let [width, timer] = [innerWidth, 0];
    addEventListener("resize", () => {
        if (innerWidth === width)
            return;
        width = innerWidth;
        clearTimeout(timer);
        timer = setTimeout(drawToSize, 200);
    });
}

// Each listing starts at the busiest line.
function revealBusiestLine(run) {
    const busiest = run.places.slice(1).reduce((most, place) => place.cycles > (most?.cycles ?? 0) ? place : most, null);
    const done = new Set();
    for (const element of run.codeLamps.byOwner.get(busiest) ?? []) {
        const view = element.closest(".view");
        if (!done.has(view))
            reveal(element);
        done.add(view);
    }
}

function buildPage() {
    shownRuns.push(...JSON.parse(document.getElementById("runs").textContent).map(readRun));
    const title = nameRuns();
    document.title = `${title} - Slotwise`;
    const links = [["answer", "Where the cycles went"], ["code", "From source to words"], ["loops", "Loops"]];
    document.body.classList.toggle("side-by-side", shownRuns.length > 1);
    document.body.prepend(
        html("header", {id: "top"}, html("h1", {}, title),
             html("nav", {}, links.map(([id, name]) => html("a", {href: `#${id}`}, name)))),
        html("main", {},
             section(...links[0], "", answerOf),
             section(...links[1], patternLegend(), codePanes),
             section(...links[2], "", loopChooser)),
        inspector);
    listenForPointing();
    shownRuns.forEach(revealBusiestLine);
    drawToSize();
    redrawOnResize();
}

buildPage();
