import type { KindView } from '../kind-view.ts';
import { WordCloud } from './word-cloud.tsx';
import { WordsForm } from './words-form.tsx';

export const words: KindView<'words'> = { Form: WordsForm, Chart: WordCloud, describe: (_poll, answer) => answer };
