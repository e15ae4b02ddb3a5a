/** What MDN's compatibility data says of the oldest browsers. A feature is a path into that data. */

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { oldest } = require("./policy.json");

export const data = require("@mdn/browser-compat-data");

export function entry(feature) {
  return feature.split(".").reduce((node, key) => {
    return node && Object.hasOwn(node, key) ? node[key] : undefined;
  }, data);
}

/** The oldest browsers that lack a feature. None does if the data has never heard of it. */
export function lacking(feature, prefix = undefined) {
  const support = entry(feature)?.__compat?.support ?? {};
  return Object.keys(oldest).filter((browser) => {
    const statements = [support[browser] ?? []].flat();
    const covers = (statement) => applies(statement, oldest[browser], prefix);
    return statements.length > 0 && !statements.some(covers);
  });
}

export function describe(browsers) {
  return browsers.map((each) => `${data.browsers[each].name} ${oldest[each]}`).join(", ");
}

function applies(statement, version, prefix) {
  if (statement.flags || statement.alternative_name || statement.prefix !== prefix) return false;
  // MDN calls much that works partial, for a flaw in some corner. Not so if it does nothing.
  const isHollow = /no effect|any effect|never fire|always (throws|returns)/.test(statement.notes);
  if (statement.partial_implementation && isHollow) return false;
  return reached(statement.version_added, version) && !reached(statement.version_removed, version);
}

function reached(release, version) {
  if (!release || release === "preview") return false;
  return release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
}
