// A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first. Text that already has
// apostrophes there gets one more, so that taking one off always gives the text back.
const LIKE_FORMULA = /^'*[=+\-@＝＋－＠\t\r]/;

/**
 * @param {string} text
 * @returns {string}
 */
export function guardFormula(text) {
  return LIKE_FORMULA.test(text) ? `'${text}` : text;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function unguardFormula(text) {
  return text.startsWith("'") && LIKE_FORMULA.test(text) ? text.slice(1) : text;
}
