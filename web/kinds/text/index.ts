import { withFewLines } from '../../items/few-lines.ts';
import type { KindView } from '../kind-view.ts';
import { TextForm } from './text-form.tsx';
import { Wall } from './wall.tsx';

export const text: KindView<'text'> = {
  Form: TextForm,
  Chart: Wall,
  describe: (_poll, answer) => [withFewLines(answer)],
};
