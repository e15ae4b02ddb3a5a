/** The syntax and the built-in names that scripts use. Types tell whose `at` or `close` is meant. */

import { SyntaxKind as Kind, NodeFlags } from "typescript/ast";
import { API } from "typescript/sync";
import { entry, lacking } from "./data.js";
import { featuresOfElement } from "./markup.js";
import { featuresOfSelector } from "./styles.js";

const SYNTAX = {
  [Kind.ClassStaticBlockDeclaration]: "javascript.classes.static.initialization_blocks",
  [Kind.ImportAttributes]: "javascript.statements.import.import_attributes",
};
const PATTERNS = {
  "javascript.regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "javascript.regular_expressions.modifier": /\(\?[ims-]+:/,
  "javascript.builtins.RegExp.unicodeSets": /\/[a-z]*v[a-z]*$/,
};
const TAKE_A_SELECTOR = ["querySelector", "querySelectorAll", "closest", "matches", "find"];
const TAKE_A_TAG = ["createElement", "html", "svg"];

/** @returns {Map<string, {feature: string, line: number}[]>} The uses in each of a project's files. */
export function usesInScripts(tsconfig) {
  const api = new API();
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [tsconfig] }).getProjects();
    const files = program.getRootFileNames();
    return new Map(files.map((name) => [name, usesInFile(program.getSourceFile(name), checker)]));
  } finally {
    api.close();
  }
}

function usesInFile(file, checker) {
  const uses = [];
  function visit(node) {
    for (const feature of featuresOf(node, checker).filter((each) => each && entry(each))) {
      uses.push({ feature, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
    }
    node.forEachChild(visit);
  }
  visit(file);
  return uses;
}

function featuresOf(node, checker) {
  switch (node.kind) {
    case Kind.Identifier:
      return NEW_NAMES.has(node.text) ? featuresOfName(node, checker) : [];
    case Kind.CallExpression:
    case Kind.NewExpression:
      return featuresOfCall(node);
    case Kind.RegularExpressionLiteral:
      return featuresOfPattern(node.text);
    case Kind.AwaitExpression:
      return isInFunction(node) ? [] : ["javascript.operators.await.top_level"];
    case Kind.VariableDeclarationList:
      return node.flags & NodeFlags.Using ? ["javascript.statements.using"] : [];
    default:
      return [SYNTAX[node.kind]];
  }
}

function isInFunction({ parent }) {
  return Boolean(parent) && (Boolean(parent.parameters) || isInFunction(parent));
}

function featuresOfPattern(text) {
  return Object.keys(PATTERNS).filter((feature) => PATTERNS[feature].test(text));
}

/** What is named in a string: a selector, an element, an event or a pattern. */
function featuresOfCall({ expression, arguments: given }) {
  const [first, second] = given ?? [];
  if (first?.kind !== Kind.StringLiteral) return [];
  const called = (expression.name ?? expression).text;
  if (TAKE_A_SELECTOR.includes(called)) return featuresOfSelector(first.text);
  if (called === "RegExp") return featuresOfPattern(`/${first.text}/${second?.text ?? ""}`);
  if (called === "addEventListener") return ifNewEverywhere(`${first.text}_event`);
  if (!TAKE_A_TAG.includes(called)) return [];
  const attributes = [...(second?.properties ?? [])].map(({ name, initializer }) => {
    return { name: name?.text, value: initializer?.text ?? "" };
  });
  return featuresOfElement(first.text, attributes);
}

function featuresOfName(node, checker) {
  const { parent, text } = node;
  const isRead = parent.kind === Kind.PropertyAccessExpression && parent.name === node;
  const isUnpacked =
    parent.kind === Kind.BindingElement && (parent.propertyName ?? parent.name) === node;
  if (!isRead && !isUnpacked) {
    const isBuiltIn = checker.getSymbolAtLocation(node)?.declarations.some(isInLibrary);
    return isBuiltIn ? featuresOfGlobal(text) : [];
  }
  const type = checker.getNonNullableType(
    checker.getTypeAtLocation(isRead ? parent.expression : parent.parent),
  );
  const member = checker.getPropertyOfType(checker.getApparentType(type), text);
  // Without a type, a field may be anyone's, but a method is seldom the namesake of a new one.
  if (!member) return parent.parent.expression === parent ? ifNewEverywhere(text) : [];
  if (!member.declarations.some(isInLibrary)) return [];
  const owners = [
    type.getSymbol()?.name,
    member.getParent()?.name,
    isRead && parent.expression.text,
  ];
  const found = owners
    .filter(Boolean)
    .flatMap((owner) => featuresOfMember(owner, text))
    .find(entry);
  if (found) return [found];
  return member.getParent() ? ifNewEverywhere(text) : featuresOfGlobal(text);
}

function isInLibrary({ path }) {
  return /\/lib\.[\w.]+\.d\.ts$/.test(path);
}

function featuresOfGlobal(name) {
  return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
}

function featuresOfMember(declaredOwner, name) {
  const owner = declaredOwner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^\w*Iterator(Object)?$/, "Iterator");
  return [
    `api.${owner}.${name}`,
    `api.${owner}.${name}_static`,
    `javascript.builtins.${owner}.${name}`,
    `javascript.builtins.Intl.${owner}.${name}`,
  ];
}

/** For a name whose owner is not known. */
function ifNewEverywhere(name) {
  const features = NAMED.get(name) ?? [];
  const [likeliest] = [...features].sort((a, b) => lacking(a).length - lacking(b).length);
  return features.every((feature) => lacking(feature).length) ? [likeliest] : [];
}

/** Every built-in name, with the features that have it. */
const NAMED = new Map();
for (const root of ["api", "javascript.builtins", "javascript.builtins.Intl"]) {
  for (const owner of Object.keys(entry(root))) {
    for (const path of [
      owner,
      ...Object.keys(entry(root)[owner]).map((key) => `${owner}.${key}`),
    ]) {
      const name = path
        .split(".")
        .pop()
        .replace(/_static$/, "");
      if (!path.includes("__compat"))
        NAMED.set(name, [...(NAMED.get(name) ?? []), `${root}.${path}`]);
    }
  }
}
/** Only these are worth asking the compiler about. */
const NEW_NAMES = new Set(
  [...NAMED.keys()].filter((name) => NAMED.get(name).some((feature) => lacking(feature).length)),
);
