import { readFileSync } from 'node:fs';
import postcss from 'postcss';
import { mdn } from './support.js';

/** @import { Identifier } from '@mdn/browser-compat-data' */
/** @import { Use } from './support.js' */

const { properties, selectors, types, 'at-rules': atRules } = mdn.css;

/** A page works, and reads the same, where these are ignored. */
const OPTIONAL = [
  '-webkit-tap-highlight-color',
  'align-content',
  'cursor',
  'forced-color-adjust',
  'print-color-adjust',
  'resize',
  'scrollbar-width',
  'text-size-adjust',
  'text-wrap',
];

/** MDN files units in groups. */
const UNITS = [
  { pattern: /\d[dsl]v(h|w|i|b|min|max)\b/, feature: types?.length?.viewport_percentage_units_dynamic },
  { pattern: /\dcq(h|w|i|b|min|max)\b/, feature: types?.length?.container_query_length_units },
  { pattern: /\dlh\b/, feature: types?.length?.lh },
];

/**
 * The at-rules, pseudo-classes, properties, keywords, functions and units that a style sheet uses.
 * @param {string} file
 * @returns {Use[]}
 */
export function usesInStyles(file) {
  /** @type {Use[]} */
  const uses = [];
  postcss.parse(readFileSync(file, 'utf8'), { from: file }).walk((node) => {
    const line = node.source?.start?.line ?? 1;
    for (const [name, feature] of featuresOf(node)) uses.push({ file, line, name, feature });
  });
  return uses;
}

/**
 * @param {postcss.ChildNode} node
 * @returns {Generator<[string, Identifier | undefined]>}
 */
function* featuresOf(node) {
  if (node.type === 'atrule') yield [`@${node.name}`, atRules?.[node.name]];
  if (node.type === 'rule') {
    for (const [pseudo, name = ''] of node.selector.matchAll(/::?([\w-]+)/g)) yield [pseudo, selectors?.[name]];
  }
  if (node.type !== 'decl') return;
  const { prop, value } = node;
  if (OPTIONAL.includes(prop)) return;
  yield [prop, properties?.[prop]];
  yield [`${prop}: ${value}`, properties?.[prop]?.[value]];
  for (const [, name = ''] of value.matchAll(/([\w-]+)\(/g)) yield [`${name}()`, types?.[name] ?? types?.color?.[name]];
  for (const { pattern, feature } of UNITS) if (pattern.test(value)) yield [`The unit in ${value}`, feature];
}
