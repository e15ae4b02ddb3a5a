/** The features that a stylesheet uses with no fallback. */

import { parse, walk } from "css-tree";
import { data, entry, lacking } from "./data.js";

/** Units and selectors that the data files under another name. */
const UNITS = [
  [/^dv(h|w|i|b|min|max)$/, "viewport_percentage_units_dynamic"],
  [/^lv(h|w|i|b|min|max)$/, "viewport_percentage_units_large"],
  [/^sv(h|w|i|b|min|max)$/, "viewport_percentage_units_small"],
  [/^cq(h|w|i|b|min|max)$/, "container_query_length_units"],
];
const KINDS_OF_FUNCTION = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function."];
const NESTING = "css.selectors.nesting";

/** @returns {{feature: string, line: number, isVital: boolean}[]} */
export function usesInStyles(source) {
  const sheet = parse(source, {
    positions: true,
    parseCustomProperty: true,
    onParseError(error) {
      throw error;
    },
  });
  return [...usesInBlock(sheet, [], false)];
}

/** The features of a selector that a script passes to the browser. */
export function featuresOfSelector(text) {
  return featuresIn(parse(text, { context: "selectorList" }), "");
}

/** `tested` holds what the `@supports` rules around the block have asked for. */
function* usesInBlock(block, tested, isInRule, atRule = undefined) {
  const children = block.children.toArray();
  for (const node of children) {
    let features = [];
    let inside = tested;
    if (node.type === "Declaration") {
      features = atRule ? [`${atRule}.${node.property}`] : unguarded(node, children);
    } else if (node.type === "Rule") {
      features = [...featuresIn(node.prelude, ""), ...(isInRule ? [NESTING] : [])];
    } else if (node.type === "Atrule") {
      const asked = node.prelude ? featuresIn(node.prelude, "") : [];
      if (node.name !== "supports") features = [`css.at-rules.${node.name}`, ...asked];
      else if (!isNegated(node.prelude)) inside = [...tested, ...asked];
      if (isInRule) features.push(NESTING);
    }
    // A browser drops a whole rule for one selector that it cannot read.
    const isVital = node.type === "Rule" && node.prelude.children.size > 1;
    for (const feature of features) {
      if (!tested.includes(feature)) yield { feature, line: node.loc.start.line, isVital };
    }
    if (node.block) {
      const isRule = isInRule || node.type === "Rule";
      const owner = node.type === "Atrule" && !isRule ? `css.at-rules.${node.name}` : undefined;
      yield* usesInBlock(node.block, inside, isRule, owner);
    }
  }
}

function isNegated(condition) {
  return nodesIn(condition).some(({ type, name }) => type === "Identifier" && name === "not");
}

/** A browser drops a declaration that it cannot read, and so keeps the one before. */
function unguarded(declaration, siblings) {
  const { property, value } = declaration;
  const features = featuresIn(declaration, property);
  const earlier = siblings.slice(0, siblings.indexOf(declaration));
  const own = `css.properties.${property}`;
  const has = (name) => earlier.some((each) => each.property === name);
  const withPrefix = lacking(own, "-webkit-");
  if (has(`-webkit-${property}`) && !lacking(own).some((each) => withPrefix.includes(each))) {
    return features.filter((feature) => feature !== own);
  }
  // These are read only after they have replaced the earlier declaration.
  const isReadLate = property.startsWith("--") || nodesIn(value).some(({ name }) => name === "var");
  return has(property) && !isReadLate ? features.filter((feature) => feature === own) : features;
}

function nodesIn(tree) {
  const nodes = [];
  walk(tree, (node) => {
    nodes.push(node);
  });
  return nodes;
}

function featuresIn(tree, property) {
  let current = property;
  return nodesIn(tree).flatMap((node) => {
    if (node.type === "Declaration") current = node.property;
    return featuresOf(node, current).filter(entry);
  });
}

function featuresOf(node, property) {
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return [`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`];
    case "Function":
      return featuresOfFunction(node, property);
    case "Dimension":
      return [`css.types.length.${UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`].filter(() => !node.name.startsWith("-"));
    case "NestingSelector":
      return [NESTING];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return node.kind === "media" ? ["css.at-rules.media.range_syntax"] : [];
    case "Layer":
      return ["css.at-rules.layer"];
    default:
      return [];
  }
}

function featuresOfFunction({ name, children }, property) {
  const features = KINDS_OF_FUNCTION.map((kind) => `css.types.${kind}${name}`);
  if (name in data.css.types.color && children.first?.name === "from") {
    features.push(`css.types.color.${name}.relative_syntax`);
  }
  return [...features, `css.properties.${property}.${name}`];
}
