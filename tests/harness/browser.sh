# Sourced after checks.sh by the tests that need a browser.

# browse PAGE SCRIPT...: opens the page with the scripts added at its end, in a browser that can
# reach no network, and prints the document as they leave it.
browse() {
    local page=$1
    shift
    { cat "$page" && echo '<script>' && cat "$@" && echo '</script>'; } >"$page.tried.html"
    HOME=$SCRATCH timeout 300 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --disable-component-update --no-first-run --host-resolver-rules='MAP * ~NOTFOUND' \
        --window-size=1440,900 --dump-dom "$page.tried.html" 2>browser.log
}
