import { ChoiceChart } from '../choice/choice-chart.tsx';
import { ChoiceForm } from '../choice/choice-form.tsx';
import type { KindView } from '../kind-view.ts';
import { labelsOf, OptionList } from '../options.tsx';
import { QuizVerdict } from './quiz-verdict.tsx';

export const quiz: KindView<'quiz'> = {
  Form: ChoiceForm,
  Chart: ChoiceChart,
  HiddenChart: OptionList,
  Verdict: QuizVerdict,
  describe: labelsOf,
  scored: true,
};
