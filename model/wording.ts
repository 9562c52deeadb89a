/** A poll's title or option as it is stored: trimmed, but the first of several lines keeps its indentation, as the others do. */
export function trimWording(text: string): string {
  const trimmed = text.trim();
  if (!/[\r\n]/.test(trimmed)) return trimmed;
  const before = text.slice(0, text.length - text.trimStart().length);
  return before.split(/[^ \t]/).pop() + trimmed;
}
