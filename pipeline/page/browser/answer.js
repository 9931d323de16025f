// What the page opens with: the run's figures, how its cycles divide, and the cause of each hot loop.

const NOTABLE_SHARE = 0.02; // of the cycles, for a row among the causes

function runFacts(run) {
    const {answer, figures, machine} = run;
    const first = shownRuns[0].answer.cycles;
    return facts([
        ["cycles", whole(answer.cycles)],
        run !== shownRuns[0] && first > 0 && ["times the cycles of A", (answer.cycles / first).toFixed(2)],
        ["of the slots filled", percent(answer.ops, answer.words * machine.slots)],
        answer.laneUse !== null && [answer.isSampled ? "lane use, from samples" : "lane use", percent(answer.laneUse, 1)],
        [`${counted(machine.slots, "slot")}, ${counted(machine.lanes, "lane")}`, machine.name],
        figures.method && ["method", figures.method],
        figures.sched && ["scheduler", figures.sched],
        figures.wg && ["group size", figures.wg],
        figures.check && ["check", figures.check],
    ]);
}

// Side by side, the runs have the same rows and the same scale.
function drawDivision({answer}) {
    const [LEFT, BAR, ROW] = [190, 230, 21];
    const answers = shownRuns.map(run => run.answer);
    const most = largest(answers.flatMap(other => other.shares), ([, cycles]) => cycles);
    const shown = range(answer.shares.length).filter(share => answers.some(other => other.shares[share][1] > 0));
    const right = LEFT + BAR + 24 + CHARACTER_WIDTH * whole(most).length;
    const rows = shown.flatMap((share, row) => {
        const [[name, cycles], y] = [answer.shares[share], 16 + row * ROW];
        return [label(LEFT - 8, y, name, {"text-anchor": "end", "font-size": 12}),
                box(LEFT, y - 7, BAR * cycles / most, 14, {fill: share === 0 ? "#0072b2" : "#e69f00"}),
                label(right, y, whole(cycles), {"text-anchor": "end", "font-size": 12, class: "share"}),
                faintLabel(right + 52, y, percent(cycles, answer.divided), "end")];
    });
    const whose = answer.onlyMarked ? "the marked regions" : answer.divided === answer.cycles ? "the run" : "all cores";
    return {rows: [], caption: `The parts add up to the ${whole(answer.divided)} cycles of ${whose}.`,
            drawing: canvas(right + 62, 12 + shown.length * ROW, rows)};
}

function causesOf(run) {
    const total = run.answer.divided;
    const row = (cycles, ...cells) => html("tr", {}, [percent(cycles, total), ...cells].map(cell => html("td", {}, cell)));
    const loops = run.loops.filter((loop, index) => index === 0 || loop.cycles >= NOTABLE_SHARE * total).map(loop => {
        const link = html("a", {href: "#loops", title: loop.id}, loopName(loop));
        link.addEventListener("click", () => showLoop(loop));
        return row(loop.cycles, [link, loop.hasCalls && " with its calls"],
                   [html("b", {}, loop.cause), `: ${loop.reason}`, loop.accesses && `; ${loop.accesses}`]);
    });
    const outside = run.answer.outside.filter(([, cycles]) => cycles >= NOTABLE_SHARE * total)
                                      .map(([name, cycles]) => row(cycles, name, "outside its innermost loops"));
    return html("table", {class: "causes"},
                html("tr", {}, ["cycles", "where", "cause"].map(name => html("th", {scope: "col"}, name))), loops, outside);
}

function answerOf(run) {
    return html("div", {}, runFacts(run), html("div", {class: "answer"},
        figure("Division of the cycles", `${run.fileStem}-cycles`, drawDivision(run)), causesOf(run)));
}
