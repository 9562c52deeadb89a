import { createRequire } from 'node:module';
import { BROWSERS } from '../setup/browsers.js';

/** @import { BrowserName, CompatData, Identifier, SimpleSupportStatement } from '@mdn/browser-compat-data' */

/**
 * A feature that a file uses.
 * @typedef {object} Use
 * @property {string} file
 * @property {number} line
 * @property {string} name
 * @property {Identifier | undefined} feature Its entry in MDN's data, if it has one.
 */

/** @type {CompatData} */
export const mdn = createRequire(import.meta.url)('@mdn/browser-compat-data');

/**
 * Those of our browsers that lack a feature.
 * @param {Identifier | undefined} feature
 * @returns {string[]}
 */
export function lacking(feature) {
  return Object.entries(BROWSERS)
    .filter(([browser, version]) => {
      const support = feature?.__compat?.support[/** @type {BrowserName} */ (browser)];
      return support && ![support].flat().some((statement) => holdsIn(version, statement));
    })
    .map(([browser, version]) => `${mdn.browsers[/** @type {BrowserName} */ (browser)].name} ${version}`);
}

/**
 * @param {string} version
 * @param {SimpleSupportStatement} statement
 * @returns {boolean}
 */
function holdsIn(version, { version_added, version_removed, flags, prefix, alternative_name }) {
  /** @type {(release: string | false | undefined) => boolean} */
  const reached = (release) =>
    !!release && release.replace('≤', '').localeCompare(version, 'en', { numeric: true }) <= 0;
  // The build adds the prefixes of CSS, which alone start with a dash.
  const renamed = alternative_name || (prefix && !prefix.startsWith('-'));
  return reached(version_added) && !reached(version_removed) && !flags && !renamed;
}
