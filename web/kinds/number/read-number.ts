const GROUP_MARKS = /[\s'’٬]/g;
const MINUS = /[−‒–—ー﹣]/g;
/** Keyboards and `Intl` put these around numbers in right-to-left text. */
const DIRECTION_MARKS = /\p{Cf}/gu;
/** In threes, or as in India: 12,34,567. Here `_` stands for any mark between groups. */
const GROUPED = /^(\d*|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3})$/;

/** Unicode has the ten digits of every script in a row, from 0. */
function latinDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function inLatinCharacters(typed: string): string {
  return typed
    .replace(DIRECTION_MARKS, '')
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\p{Nd}/gu, latinDigit)
    .replace(MINUS, '-')
    .replace(/[،、]/g, ',')
    .replace(/。/g, '.');
}

function decimalMarkOf(locale: string): string | undefined {
  try {
    return new Intl.NumberFormat(locale).formatToParts(0.5).find(({ type }) => type === 'decimal')?.value;
  } catch {
    // WebKit passes on the system's locale, even one such as "C" that names no language.
    return undefined;
  }
}

/** The digits without their group marks, and with a point, if they are a number with this decimal mark. */
function readWith(decimalMark: string, digits: string): string | undefined {
  const [whole = '', fraction = '', ...more] = digits.split(decimalMark);
  const marks = new Set(whole.replace(GROUP_MARKS, ' ').match(/\D/g));
  const groups = whole.replace(GROUP_MARKS, '_').replace(/[.,]/g, '_');
  const isNumber = more.length === 0 && marks.size <= 1 && GROUPED.test(groups) && /^\d*$/.test(fraction);
  return isNumber ? `${groups.replaceAll('_', '')}.${fraction}` : undefined;
}

/**
 * What a typed text can mean: no number, one, or two. Either a point or a comma may mark decimals, since a phone's
 * keypad often has only one of them. Where both readings work, as in 1,234, the mark is taken for decimals only if
 * all the voter's `locales` write them so.
 */
export function readNumber(typed: string, locales: string[], unit = ''): number[] {
  const hasUnit = /^[\p{L}\p{S}%]/u.test(unit) && typed.trim().endsWith(unit);
  const text = inLatinCharacters(hasUnit ? typed.trim().slice(0, -unit.length) : typed).trim();
  const [, sign, digits, power = ''] = /^([+-]?) ?([\d\s.,'’٫٬]+)(e[+-]?\d+)?$/i.exec(text) ?? [];
  if (!digits) return [];

  const reading = (mark: string): number => Number(`${sign}${readWith(mark, digits)}${power}`) + 0;
  const readings = [...new Set(['.', ',', '٫'].map(reading).filter(Number.isFinite))].sort((a, b) => a - b);
  const usual = [...'.,'].find((mark) => locales.every((locale) => decimalMarkOf(locale) === mark));
  return readings.length > 1 && usual && digits.includes(usual) ? [reading(usual)] : readings;
}
