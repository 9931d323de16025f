// What the page's tests share. They use the page as a reader would, through its elements and events,
// and leave their findings as lines of NAME=VALUE in place of the page.
const findings = [];
const found = (name, value) => findings.push(`${name}=${value}`);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);
const paneNamed = name => one(`[data-pane="${name}"] .view`);
const figureNamed = name => one(`[data-figure="${name}"]`);
const told = () => all("#inspector p").map(line => line.textContent).join(" / ");
const hover = element => element.dispatchEvent(new MouseEvent("mousemove", {bubbles: true}));
const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const withText = (selector, text, within) => all(selector, within).find(element => element.textContent.includes(text));
const fact = (name, within) => withText(".facts dt", name, within).nextSibling.textContent.replaceAll(",", "");
const numberOf = (element, name) => Number(element.getAttribute(name));

// The names of the views that have something in this state.
const viewsWith = state => all(".view").filter(view => one(state, view)).map(view => view.ariaLabel).join(",");

function isInSight(element) {
    const [box, frame] = [element, element.closest(".view")].map(node => node.getBoundingClientRect());
    return box.top >= frame.top && box.bottom <= frame.bottom && box.left < frame.right && box.right > frame.left;
}

// Whether the view takes the focus, and End and Home each light something else and bring it in sight.
function takesKeyboard(view) {
    view.focus();
    const reached = ["End", "Home"].map(key => {
        press(key);
        return view.cursor?.matches(".lit") && isInSight(view.cursor) && view.cursor;
    });
    return document.activeElement === view && view.tabIndex === 0 && reached[0] && reached[1] && reached[0] !== reached[1];
}

// The text of the file that a figure's button saves, and its name.
function savedFrom(figure) {
    let [text, name] = [];
    // A real Blob gives its text only later, when the browser may already have printed the page.
    window.Blob = function (parts) { text = parts.join(""); };
    URL.createObjectURL = () => "#";
    HTMLAnchorElement.prototype.click = function () { name = this.download; };
    one("button.save", figure).click();
    return {name, text};
}

function drive(steps) {
    try {
        steps();
    } catch (error) {
        found("error", error.stack);
    }
    document.body.textContent = `\n${findings.join("\n").replace(/[<>]/g, "|")}\ndone\n`;
}
