"""The check behind `make lint` that keeps pages to the oldest browsers."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.any_storage

# Each line of source, with the end of the name of the feature that it must be refused for.
STYLES = {
    "a:has(b) { color: red }": "selectors.has",
    "a { height: 100dvh }": "viewport_percentage_units_dynamic",
    "a { color: color-mix(in srgb, red, blue) }": "color-mix",
    "a { color: light-dark(red, blue) }": "light-dark",
    "a { color: rgb(from red r g b) }": "relative_syntax",
    "a { color: red; color: color-mix(in srgb, var(--a), blue) }": "color-mix",
    "a { --a: red; --a: oklch(0 0 0) }": "oklch",
    "a { & b { color: red } }": "nesting",
    "a { @media print { color: red } }": "nesting",
    "a { overflow-wrap: anywhere }": "anywhere",
    "a { mask: none }": "mask",
    "a:hover, a:focus-visible { color: red }": "focus-visible",
    "@media (width < 30rem) { a { color: red } }": "range_syntax",
    "@container (min-width: 1px) { a { color: red } }": "container",
    "@layer base { a { color: red } }": "layer",
    "@supports not selector(:has(a)) { a:has(b) { color: red } }": "has",
    "@supports (height: 1dvh) { a:has(b) { color: red } }": "has",
    "@supports selector(:has(a)) { a:has(b) { color: red } }": None,
    "a { height: 100vh; height: 100dvh }": None,
    "a { -webkit-mask: none; mask: none }": None,
    "a:focus-visible { text-wrap: balance; aspect-ratio: 1; inset: 0 }": None,
}
MARKUP = {
    "<nav popover></nav>": "popover",
    '<td title="{{ a|yesno:"b,c" }}" {% if a > b %}inert{% endif %}>': "inert",
    "<dialog></dialog>": "dialog",
    "<search></search>": "search",
    '<script type="importmap"></script>': "importmap",
    '<details name="one"></details>': "details.name",
    '{# <dialog> #}<details open><input type="date"></details>': None,
}
SCRIPTS = {
    "[1].at(-1);": "Array.at",
    "[1].findLast(Boolean);": "Array.findLast",
    "[1].toSorted();": "Array.toSorted",
    'JSON.parse("[]").toReversed();': "toReversed",
    "new Map().keys().toArray();": "toArray",
    'Object.hasOwn({}, "a");': "Object.hasOwn",
    "structuredClone({});": "structuredClone",
    "window.requestIdleCallback(alert);": "requestIdleCallback",
    "document.forms[0].requestSubmit();": "requestSubmit",
    "document.body.inert = true;": "inert",
    "AbortSignal.timeout(1);": "timeout_static",
    'new BroadcastChannel("a");': "BroadcastChannel",
    "const { locks } = navigator;": "Navigator.locks",
    "crypto.randomUUID();": "randomUUID",
    "/(?<=a)b/.test(name);": "lookbehind_assertion",
    "class A { static { alert(); } }": "initialization_blocks",
    'document.querySelector("a:has(b)");': "has",
    'document.createElement("dialog");': "dialog",
    'addEventListener("scrollend", alert);': "scrollend_event",
    '({ at: () => 1 }).at(); "a".replaceAll("a", "b"); new WebSocket("").close();': None,
}


def test_new_features_are_refused_and_fallbacks_pass(tmp_path):
    if not (shutil.which("node") and (ROOT / "node_modules" / "@mdn").exists()):
        pytest.skip("the checks' npm packages are not installed")
    files = {"frontend/a.css": STYLES, "games/a.html": MARKUP, "games/a.js": SCRIPTS}
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    options = json.loads((ROOT / "tsconfig.json").read_text(encoding="utf-8"))["compilerOptions"]
    project = {"compilerOptions": options, "include": ["games"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(project), encoding="utf-8")

    command = ["node", ROOT / "lint" / "browsers" / "index.js"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert result.returncode == 1
    wrong = {}
    for name, lines in files.items():
        for number, (line, feature) in enumerate(lines.items(), start=1):
            found = re.findall(rf"^{name}:{number}: (\S+) is not in", result.stderr, re.MULTILINE)
            if not (any(each.endswith(feature) for each in found) if feature else found == []):
                wrong[line] = found
    assert wrong == {}, result.stderr
