/** A share, rounded for people to read. */
export interface Percentage {
  /** From 0 to 100, such as 99.5. */
  value: number;
  /** Such as "99.5%". */
  text: string;
}

/** How percentages are worded. */
export interface PercentageOptions {
  /** The language of `text`. Default `en`. */
  locale?: string;
  /** Round to at least this many decimals. Default 0. */
  decimals?: number;
}

/** Enough to tell apart any two counts of up to a thousand million. */
const MOST_DECIMALS = 8;

/**
 * Each of `counts` as a percentage of `whole`, and 0% of nothing. They are whole percents, unless that would mislead:
 * then all get as many decimals as it takes for different counts to look different, and for 0%, 50% and 100% to mean
 * exactly none, half and all. Pass together the counts that are shown together.
 */
export function percentages(
  counts: readonly number[],
  whole: number,
  { locale = 'en', decimals = 0 }: PercentageOptions = {},
): Percentage[] {
  const rounded = (count: number): number => (whole ? Math.round((count * 100 * 10 ** decimals) / whole) : 0);
  const distinct = [...new Set([0, whole / 2, whole, ...counts])];
  if (whole > 0 && decimals < MOST_DECIMALS && new Set(distinct.map(rounded)).size < distinct.length) {
    return percentages(counts, whole, { locale, decimals: decimals + 1 });
  }
  const { format } = new Intl.NumberFormat(locale, { style: 'percent', maximumFractionDigits: decimals });
  return counts.map((count) => {
    const value = rounded(count) / 10 ** decimals;
    return { value, text: format(value / 100) };
  });
}

/** A mean to two decimals, or more where it would look like a whole number: 4.998 stars are not 5 from everyone. */
export function roundMean(mean: number): number {
  for (let decimals = 2; decimals <= MOST_DECIMALS; decimals++) {
    const rounded = Number(mean.toFixed(decimals));
    if (!Number.isInteger(rounded)) return rounded;
  }
  return mean;
}
