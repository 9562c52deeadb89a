import type { JSX } from 'preact';
import type { Step } from './steps.ts';
import type { Steps } from './use-steps.ts';

type PollStep = Exclude<Step, { action: 'screen' }>;

export const STEP_NAMES: Record<PollStep['action'], string> = {
  open: 'Open voting',
  close: 'Close voting',
  reopen: 'Reopen voting',
  reveal: 'Reveal results',
  show: 'Show on display',
};

/** The second half of a double click would land on the following step, and close what the first half opened. */
export const isFirstClick = (event: MouseEvent): boolean => event.detail < 2;

export function StepButton({ step, steps }: { step: PollStep; steps: Steps }): JSX.Element {
  const leading = step.action === 'open' || step.action === 'close';
  return (
    <button
      type="button"
      class={`button ${leading ? 'primary' : ''}`}
      onClick={(event) => isFirstClick(event) && steps.take(step)}
    >
      {STEP_NAMES[step.action]}
    </button>
  );
}
