/** About how many letters wide a text is. CJK and emoji are twice as wide as other letters. */
export function widthInLetters(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);
}

/** About how many lines a text takes, with its own line breaks, where `perLine` letters fit on one. */
export function linesTaken(text: string, perLine: number): number {
  return text.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(widthInLetters(line) / perLine)), 0);
}
