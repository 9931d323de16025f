# The report in a browser: its figures show, its tables sort, and a run opens and links to its page.
source "$(dirname "$0")/helpers.sh"
source "$HERE/../harness/browser.sh"

sweep thesis --machine urisc,vliw4,vliw4-simd --wg 1,2,4,8 --out 'a #1/sweep'
bench report 'a #1/sweep' --out report.html
rm -r 'a #1'/sweep/*.* 'a #1'/sweep/explanations/*.txt
expect_equal "$(grep -Eo '(src|href)="[^"]{0,20}' report.html | sed -E '/="(data:|#)/d')" "" \
    "what the page needs from other files"

cat >steps.js <<'JS'
addEventListener("load", () => {
    const facts = [];
    const texts = selector => [...document.querySelectorAll(selector)].map(node => node.textContent);
    const click = selector => document.querySelector(selector).click();
    facts.push(`figures=${[...document.images].filter(image => image.naturalWidth > 0).length}`);

    click("#view-cycles th:nth-child(2)");
    facts.push(`rising=${texts("#view-cycles td:first-child").slice(0, 2)}`);
    click("#view-cycles th:nth-child(2)");
    facts.push(`falling=${texts("#view-cycles td:first-child").filter((_, row) => row % 10 == 0)}`);

    facts.push(`page=${texts("#run-position")}`);
    const search = document.querySelector("#runs input");
    search.value = "life vliw4";
    search.dispatchEvent(new Event("input"));
    click("#run-table th:nth-child(6)");
    facts.push(`found=${texts("#run-table td:nth-child(6)").join(" ")}`);
    click("#run-table tbody tr");
    facts.push(`loop=${texts("#run-details td").slice(0, 3)}`);
    facts.push(`explained=${texts("#run-details pre")[0].replace(/[<>]/g, "|").trim()}`);
    facts.push(`links=${document.querySelectorAll("#run-table a").length}`);
    facts.push(`link=${decodeURIComponent(document.querySelector("#run-details a").pathname)}`);
    document.body.textContent = `\n${facts.join("\n")}\n`;
});
JS
browse report.html steps.js >page.txt

expect_match page.txt "^figures=$(grep -c '^<img' report.html)$"
expect_match page.txt '^figures=7$'
expect_match page.txt '^rising=fft,life$'
expect_match page.txt '^falling=vecadd_double,geomean$'
expect_match page.txt '^page=1 to 100 of 120$'
expect_match page.txt '^found=13,500 15,000 18,000 24,000$'
expect_match page.txt '^loop=main.0,3,4$'
expect_match page.txt '^explained=\|b\|loop\|/b\| on 4 slots \|/script\|$'
expect_match page.txt '^links=4$'
expect_equal "$(cat "$(sed -n 's/^link=//p' page.txt)")" "life on vliw4 in groups of 8" "the linked page"
