// The modulo reservation table: which op has each slot in each word that the loop repeats.

function drawReservations(loop, available) {
    const [LEFT, TOP, ROW, STAGE_WIDTH] = [38, 38, 17, 18];
    const machine = loop.run.machine;
    const extra = loop.isFromWords ? 14 : 14 + STAGE_WIDTH;
    const unitsIn = slot => machine.units.filter(unit => unit.slots >> slot & 1).map(unit => unit.name).join(" ");
    const wanted = range(machine.slots).map(slot => Math.max(
        extra + CHARACTER_WIDTH * largest(loop.table, row => row[slot]?.text.length ?? 0), 8 + 6 * unitsIn(slot).length));
    const stretch = clamp((available - LEFT - 18) / wanted.reduce((sum, width) => sum + width), 1, 1.4);
    const widths = wanted.map(width => width * stretch);
    const lefts = range(machine.slots + 1).map(slot => widths.slice(0, slot).reduce((sum, width) => sum + width, LEFT));
    const y = row => TOP + row * ROW;

    const headings = widths.flatMap((_, slot) => [label(lefts[slot], 12, `slot ${slot}`, {"font-weight": "bold"}),
                                                 faintLabel(lefts[slot], 26, unitsIn(slot))]);
    const frame = loop.table.flatMap((ops, row) => [
        faintLabel(LEFT - 8, y(row + 0.5), row, "end"),
        ...widths.map((width, slot) => !ops[slot] &&
            box(lefts[slot] + 0.5, y(row) + 0.5, width - 3, ROW - 2, {fill: "none", stroke: RULE, "stroke-dasharray": "2 2"})),
    ]);
    const rows = loop.table.map(ops => ops.flatMap(op => opGroup(op,
        opBox(op, lefts[op.slot], y(op.row), widths[op.slot] - 2, ROW - 1),
        codeLabel(lefts[op.slot] + 8, y(op.row + 0.5), op.text),
        !loop.isFromWords && faintLabel(lefts[op.slot + 1] - 6, y(op.row + 0.5), `s${op.stage}`, "end"))));
    const key = legend(LEFT, y(loop.period) + 14, unitEntries(loop));
    const filled = `${whole(loop.ops.length)} of ${counted(loop.period * machine.slots, "slot")} are filled.`;
    const copies = loop.copies > 1 ? ` The code has ${loop.copies} copies of it, with other registers.` : "";
    return {
        rows,
        caption: loop.isFromWords ? `The loop's words. ${filled}`
            : `The schedule, folded every ${counted(loop.period, "cycle")}: the kernel. ${filled} An operation ` +
              `of stage s1 works on the iteration that began one II before that of s0.${copies}`,
        drawing: canvas(Math.max(lefts.at(-1) + 2, key.right), y(loop.period) + LEGEND_HEIGHT + 2,
                        faintLabel(LEFT - 8, 26, "word", "end"), headings, frame, rows.flat(), key.group),
    };
}
