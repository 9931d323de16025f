// Drives the page of a C program that has markup in its text and its name, and a very long loop.
drive(() => {
    found("injected", `${window.injected} ${all("img, marquee").length}`);
    found("title", one("h1").textContent);
    found("source", withText(".text", "marquee", paneNamed("Source")).textContent);
    found("heading", one(".heading", paneNamed("Source")).textContent);
    found("operations", `${fact("operations", one(".loop"))} ${all(".op", figureNamed("Dependence graph")).length}`);
    found("elements", all("*").length);
    found("keyboard", all(".view").filter(takesKeyboard).map(view => view.ariaLabel));
    const choices = all(".choices button");
    choices[1].click();
    found("chosen", choices.map(choice => choice.ariaPressed).slice(0, 2));
    found("second loop", `${choices[1].textContent}: ${one(".notes").textContent}`);
    hover(withText(".op", "call", figureNamed("Modulo reservation table")));
    found("call", told());
    found("from table", viewsWith(".lit"));
    const {text} = savedFrom(figureNamed("Modulo reservation table"));
    found("saved", all("text", new DOMParser().parseFromString(text, "image/svg+xml")).map(label => label.textContent).join(";"));
});
