import type { KindView } from '../kind-view.ts';
import { labelsOf, OptionList } from '../options.tsx';
import { RankingChart } from './ranking-chart.tsx';
import { RankingForm } from './ranking-form.tsx';

export const ranking: KindView<'ranking'> = {
  Form: RankingForm,
  Chart: RankingChart,
  HiddenChart: OptionList,
  describe: (poll, answer, t) => labelsOf(poll, answer).map((label, index) => `${t.number(index + 1)}. ${label}`),
};
