import { PAGE_SECONDS } from '../../charts/stage.ts';

export type Method = 'runoff' | 'borda' | 'pairwise';

export interface Slide {
  method: Method;
  /** The runoff's round, or the table's page, from 0. */
  step: number;
  /** How long a stage shows it. */
  seconds: number;
}

const ALL_ROUNDS_SECONDS = 30;

/** Everything that there is to show of a ranking, in the order in which a stage goes through it. */
export function slidesOf(rounds: number, tablePages: number): Slide[] {
  const roundSeconds = Math.min(5, Math.max(2, ALL_ROUNDS_SECONDS / rounds));
  const steps = (method: Method, length: number, seconds: (step: number) => number): Slide[] =>
    Array.from({ length }, (_, step) => ({ method, step, seconds: seconds(step) }));
  return [
    ...steps('runoff', rounds, (step) => (step === rounds - 1 ? PAGE_SECONDS : roundSeconds)),
    ...steps('borda', 1, () => PAGE_SECONDS * 2),
    ...steps('pairwise', tablePages, () => PAGE_SECONDS),
  ];
}
