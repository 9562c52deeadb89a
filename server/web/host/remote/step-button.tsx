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

export function StepButton({ step, steps }: { step: PollStep; steps: Steps }): JSX.Element {
  const leading = step.action === 'open' || step.action === 'close';
  return (
    <button type="button" class={`button ${leading ? 'primary' : ''}`} onClick={() => steps.take(step)}>
      {STEP_NAMES[step.action]}
    </button>
  );
}
