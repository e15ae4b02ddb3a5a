/**
 * Fails if a template, a stylesheet or a script needs what one of the oldest browsers lacks.
 * It checks the project in the current folder. docs/browsers.md says what to do about a failure.
 */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { describe, lacking } from "./data.js";
import { usesInMarkup } from "./markup.js";
import { usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";

const FOLDERS = ["frontend", "games", "tests/toy_game"];
const { enhancements, guarded } = JSON.parse(readFileSync(new URL("policy.json", import.meta.url)));

function* usesByFile() {
  for (const folder of FOLDERS.filter(existsSync)) {
    for (const name of readdirSync(folder, { recursive: true }).sort()) {
      const path = `${folder}/${name.replaceAll(sep, "/")}`;
      if (name.endsWith(".css")) yield [path, usesInStyles(readFileSync(path, "utf8"))];
      if (name.endsWith(".html")) yield [path, usesInMarkup(readFileSync(path, "utf8"))];
    }
  }
  for (const [path, uses] of usesInScripts(resolve("tsconfig.json"))) {
    yield [relative("", path).replaceAll(sep, "/"), uses];
  }
}

function isAllowed(feature, path) {
  const listed = [...Object.values(enhancements).flat(), ...(guarded[path] ?? [])];
  return listed.some((each) => `${feature}.`.startsWith(`${each}.`));
}

const faults = new Set();
for (const [path, uses] of usesByFile()) {
  for (const { feature, line, isVital } of uses) {
    const browsers = lacking(feature);
    if (browsers.length && (isVital || !isAllowed(feature, path))) {
      faults.add(`${path}:${line}: ${feature} is not in ${describe(browsers)}`);
    }
  }
}
for (const fault of faults) console.error(fault);
if (faults.size) console.error("docs/browsers.md says what to do about these.");
process.exitCode = faults.size ? 1 : 0;
