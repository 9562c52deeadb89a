import type { KindView } from '../kind-view.ts';
import { BoardChart } from './board-chart.tsx';
import { BoardForm } from './board-form.tsx';

export const board: KindView<'board'> = { Form: BoardForm, Chart: BoardChart, HiddenChart: BoardChart };
