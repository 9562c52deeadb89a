import type { Translator } from '../../i18n/translator.ts';

const ALL_DIGITS = 17;

/** Four digits stay together, since 1969 may be a year. Very large and very small numbers get an exponent. */
export function writeNumber({ locale }: Translator, value: number, digits = ALL_DIGITS): string {
  const size = Math.abs(value);
  return value.toLocaleString(locale, {
    maximumSignificantDigits: digits,
    useGrouping: size >= 10_000,
    notation: size >= 1e15 || (size > 0 && size < 1e-9) ? 'scientific' : 'standard',
  });
}

/** So that nobody can read it another way: without groups, and with a 0 after exactly three decimals. */
export function writePlainly({ locale }: Translator, value: number): string {
  const minimumSignificantDigits = /^-?[1-9]\d{0,2}\.\d{3}$/.test(String(value)) ? String(Math.abs(value)).length : 1;
  return value.toLocaleString(locale, {
    minimumSignificantDigits,
    maximumSignificantDigits: ALL_DIGITS,
    useGrouping: false,
  });
}

/** Rounded, but never a year to its decade. One wild answer can make it huge, and then it is cut short: 40B. */
export function writeMean(t: Translator, mean: number): string {
  const size = Math.abs(mean);
  if (size >= 1e7 && size < 1e15)
    return mean.toLocaleString(t.locale, { notation: 'compact', maximumSignificantDigits: 4 });
  return writeNumber(t, mean, size >= 1000 && size < 1e7 ? Math.max(5, size.toFixed().length) : 4);
}

export function withUnit(text: string, { unit }: { unit: string }): string {
  return unit ? `${text} \u2068${unit}\u2069` : text;
}
