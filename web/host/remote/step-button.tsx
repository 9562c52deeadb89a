import type { JSX } from 'preact';
import { isQuestionBoard } from '../poll-facts.ts';
import type { Step } from './steps.ts';
import type { Steps } from './use-steps.ts';

const VERBS = { open: 'Open', close: 'Close', reopen: 'Reopen' };

export function nameOf(step: Step): string {
  if (step.action === 'screen') return step.screen === 'leaderboard' ? 'Show leaderboard' : 'Show the display again';
  if (step.action === 'show') return 'Show on display';
  if (step.action === 'reveal') return 'Reveal results';
  return `${VERBS[step.action]} ${isQuestionBoard(step.poll) ? 'the Q&A' : 'voting'}`;
}

export function StepButton({ step, steps }: { step: Step; steps: Steps }): JSX.Element {
  const leading = step.action === 'open' || step.action === 'close';
  return (
    <button
      type="button"
      class={`button ${leading ? 'primary' : ''}`}
      aria-disabled={steps.slow}
      onClick={() => steps.take(step)}
    >
      {nameOf(step)}
    </button>
  );
}
