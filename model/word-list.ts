import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import type { RoomDoc } from './documents.ts';
import { foldAsRead } from './input/folding.ts';

/** Parts of everyday words, most from the pages' other languages, in which the library finds an English insult. */
const HARMLESS = [
  ...['analis', 'anális', 'analiz', 'analit', 'analít', 'análog', 'analph', 'assez', 'cumpl', 'cumpr', 'en retard'],
  ...['cockpit', 'cum laude', 'cumin', 'dickinson', 'fukuoka', 'fukushima', 'retardant', 'shiitake'],
];
const { blacklistedTerms, whitelistedTerms = [] } = englishDataset.build();
const ENGLISH = new RegExpMatcher({
  blacklistedTerms,
  whitelistedTerms: [...whitelistedTerms, ...HARMLESS],
  ...englishRecommendedTransformers,
});
/** Where no space ends a word: scripts that write none, and emoji. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]|^[^\p{L}\p{N}]+$/u;

function wholeWords(folded: string): string {
  return ` ${folded.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim()} `;
}

/** Makes the test of whether a text holds a word that the room wants its host to see first. */
export function wordCheck({ wordList, heldWords }: Pick<RoomDoc, 'wordList' | 'heldWords'>): (text: string) => boolean {
  const own = heldWords.map(foldAsRead);
  const anywhere = own.filter((word) => UNSPACED.test(word));
  const standingAlone = own.filter((word) => !UNSPACED.test(word)).map(wholeWords);
  return (text) => {
    const folded = foldAsRead(text);
    const words = wholeWords(folded);
    if (anywhere.some((word) => folded.includes(word)) || standingAlone.some((word) => words.includes(word)))
      return true;
    return wordList && ENGLISH.hasMatch(folded);
  };
}
