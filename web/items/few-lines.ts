const MOST_LINES = 6;

/** Audience text without blank lines. More than a few lines run on as one, so that line breaks cannot fill a screen. */
export function withFewLines(text: string): string {
  const lines = text.split(/[\n\u2028\u2029]/).filter((line) => line.trim() !== '');
  return lines.join(lines.length > MOST_LINES ? ' ' : '\n');
}
