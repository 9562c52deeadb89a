import { TallyroomError } from 'tallyroom-client';

/** What the host and start pages call each field of the API. `#` stands for a position in a list. */
const NAMES: Record<string, string> = {
  title: 'The name',
  options: 'The list of options',
  'options.#': 'Option #',
  correct: 'The right answer',
  text: 'The text',
  labels: 'The list of names',
  'labels.#': 'Name #',
  count: '“How many”',
  heldWords: 'The list of words',
  'heldWords.#': 'Word #',
  jwt: 'The key',
  secret: 'The key',
  publicKey: 'The key',
  algorithm: 'The key',
  sheet: 'The sheet',
};

/** How the server's causes begin, and how each goes on after a field's name. */
const VERBS: Array<[RegExp, string]> = [
  [/^Must /, ' must '],
  [/^Holds /, ' holds '],
  [/^Not /, ' is not '],
  [/^Too (long|many)/, ' is too long'],
  [/^Too (short|few)/, ' is too short'],
  [/^/, ': '],
];

const FIELD_PATH = /^([a-z]\w*)(?:\.(\d+))?(?:\.|$)/;

/** The sentence that a host reads for any error. A field is named as on the page, and a list is counted from 1. */
export function wordFailure(error: unknown, names: Record<string, string> = {}): string {
  if (!(error instanceof TallyroomError)) return 'Something went wrong on this page. Reload it, and try again.';
  const { code, field = '', message, reason } = error;
  if (reason === 'disk_full') return message;
  if (code === 'unavailable' || code === 'closed') {
    return 'The server cannot be reached, or did not reply. Try again: nothing will be done twice.';
  }
  const [, key, position] = FIELD_PATH.exec(field) ?? [];
  if (code !== 'invalid' || !key || !message.startsWith(`${field}: `)) return message;

  const known = { ...NAMES, ...names };
  const entry = position && known[`${key}.#`]?.replace('#', String(Number(position) + 1));
  const cause = message.slice(field.length + 2).replace(/\.$/, '');
  const [start, verb] = VERBS.find(([pattern]) => pattern.test(cause)) as [RegExp, string];
  return `${entry || known[key] || 'One of the settings'}${cause.replace(start, verb)}.`;
}
