// Elements, numbers and colours. Text from a run only ever becomes text nodes and attribute values.
"use strict";

function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes))
        if (value !== undefined)
            node.setAttribute(name, value);
    for (const child of children.flat())
        if (child || child === 0)
            node.append(child);
    return node;
}

function html(tag, attributes = {}, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(label, action, attributes = {}) {
    const node = html("button", {type: "button", ...attributes}, label);
    node.addEventListener("click", action);
    return node;
}

const wholeNumbers = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
const whole = number => wholeNumbers.format(number);
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const range = count => Array.from({length: count}, (_, index) => index);
const modulo = (value, modulus) => (value % modulus + modulus) % modulus;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const largest = (items, valueOf) => items.reduce((most, item) => Math.max(most, valueOf(item)), 0);
const sentence = phrase => `${phrase[0].toUpperCase()}${phrase.slice(1)}.`;

function percent(part, total) {
    const share = total > 0 ? 100 * part / total : 0;
    return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}

function addTo(map, key, item) {
    if (map.has(key))
        map.get(key).push(item);
    else
        map.set(key, [item]);
}

// Okabe and Ito's colours, which readers with each kind of colour blindness can tell apart, and two
// greys. Whatever has one of them also has its name or a letter beside it.
const PALETTE = ["#56b4e9", "#d55e00", "#009e73", "#f0e442", "#332d41", "#cc79a7", "#e69f00",
                 "#0072b2", "#dddddd"];
const INK = "#1c2126";
const FAINT = "#56616b";
const RULE = "#d5dbe1";
const CRITICAL = "#b84a00";

function tint(colour, strength) {
    const channel = at => Math.round(255 - strength * (255 - parseInt(colour.substr(at, 2), 16)));
    return `#${[1, 3, 5].map(at => channel(at).toString(16).padStart(2, "0")).join("")}`;
}

// By the numbers of LanePattern.
const PATTERNS = [
    null,
    {name: "uniform", meaning: "the same in all lanes", colour: "#56b4e9"},
    {name: "strided", meaning: "a fixed offset in each lane", colour: "#f0e442"},
    {name: "varying", meaning: "any value in each lane", colour: "#e8751a"},
];
