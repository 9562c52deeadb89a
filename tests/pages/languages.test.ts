import { expect, it } from 'vitest';
import english from '../../web/i18n/catalogues/en.ts';
import { loadTranslator } from '../../web/i18n/languages.ts';

const slotsOf = (message) => (message.other ?? message).match(/\{\w+\}/g)?.sort() ?? [];
const shapeOf = (catalogue) => Object.fromEntries(Object.entries(catalogue).map(([key, text]) => [key, slotsOf(text)]));

it.each(['es', 'fr', 'de', 'pt', 'ja', 'zh', 'ar'])('has every text, slot and plural form in %s', async (language) => {
  const { default: catalogue } = await import(`../../web/i18n/catalogues/${language}.ts`);
  expect(shapeOf(catalogue)).toEqual(shapeOf(english));
  expect((await loadTranslator([language]))('counted')).toBe(catalogue.counted);

  const rules = new Intl.PluralRules(language);
  const forms = [...new Set(Array.from({ length: 200 }, (_, n) => rules.select(n)))].sort();
  for (const message of Object.values(catalogue)) {
    if (typeof message === 'object') expect(Object.keys(message).sort()).toEqual(forms);
    else expect(message).toMatch(/\S/);
  }
});

it("takes the browser's first language that it has, with that region's numbers, or else English", async () => {
  expect((await loadTranslator(['nl', 'de-DE', 'en']))('votes', { n: 1234 })).toBe('1.234 Stimmen');
  expect((await loadTranslator(['ar']))('votes', { n: 2 })).toBe('صوتان');
  expect((await loadTranslator(['nl']))('votes', { n: 1 })).toBe('1 vote');
});
