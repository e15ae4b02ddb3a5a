/** The elements and attributes that a template uses. */

import { parseFragment } from "parse5";
import { entry } from "./data.js";

const COMMENTS = /\{#.*?#\}|\{% comment\b[\s\S]*?\{% endcomment %\}/g;
const TAGS = /\{%.*?%\}|\{\{.*?\}\}/g;
// A part of a page is read by itself, and a parser drops some elements that are out of place.
const START_TAGS = /<[a-z](?:"[^"]*"|'[^']*'|[^"'>])*>/gi;

/** @returns {{feature: string, line: number}[]} */
export function usesInMarkup(source) {
  const blank = (text) => text.replace(/[^\n]+/g, " ");
  const plain = source.replace(COMMENTS, blank).replace(TAGS, blank);
  return [...plain.matchAll(START_TAGS)].flatMap(({ 0: tag, index }) => {
    const name = tag.match(/[\w-]+/)[0].toLowerCase();
    const [{ attrs }] = parseFragment(tag.replace(/[\w-]+/, "div")).childNodes;
    const line = plain.slice(0, index).split("\n").length;
    return featuresOfElement(name, attrs).map((feature) => ({ feature, line }));
  });
}

/** @param {{name: string, value: string}[]} attributes */
export function featuresOfElement(tag, attributes) {
  const element = entry(`html.elements.${tag}`) ? `html.elements.${tag}` : `svg.elements.${tag}`;
  const features = attributes.flatMap(({ name, value }) => [
    `${element}.${name}`,
    `html.global_attributes.${name}`,
    ...value
      .split(" ")
      .flatMap((word) => [`${element}.${name}.${word}`, `${element}.${name}_${word}`]),
  ]);
  return [element, ...features].filter(entry);
}
