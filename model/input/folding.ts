// When two texts count as the same.

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Invisible marks that keyboards add. Joiners and tags stay: they tell emoji, flags and Persian words apart. */
const STRAY_MARKS = /(?!\u200c|\u200d|[\u{e0020}-\u{e007f}])\p{Default_Ignorable_Code_Point}/gu;
/** A full stop in front stays, as in ".NET", and so do the signs of "C++" and "C#". */
const OPENING_PUNCTUATION = /^[ ¡¿"'“”„«»「『]+/;
const CLOSING_PUNCTUATION = /(^|[^ .,;:!?"'“”«»」』。、،؟])[ .,;:!?"'“”«»」』。、،؟]+$/;

export function tidySpaces(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** What is left of a text without its case, spacing and Unicode form. */
export function foldCase(text: string): string {
  const lower = tidySpaces(text.replace(STRAY_MARKS, '').normalize('NFKC')).toLowerCase();
  // Going through upper case joins ß with ss and ς with σ. It would also join Turkish ı with i, another letter.
  return lower.replace(/[^ı]+/g, (run) => run.toUpperCase().toLowerCase()).normalize();
}

/** Also without the dot of a Turkish İ, the shape of its apostrophes, and the punctuation around it. */
export function foldWords(text: string): string {
  const folded = foldCase(text.replace(/[‘’ʼ`´]/g, "'")).replace(/i\u0307/g, 'i');
  const bare = folded.replace(OPENING_PUNCTUATION, '').replace(CLOSING_PUNCTUATION, '$1');
  return bare || folded;
}

/** Also without anything invisible: what a reader cannot tell apart. */
export function foldAsRead(text: string): string {
  return foldWords(text.replace(INVISIBLE, ''));
}
