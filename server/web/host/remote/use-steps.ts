import type { HostApi } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { useRequest } from '../ui/use-request.ts';
import { hasLanded, type Step } from './steps.ts';

export interface Steps {
  busy: boolean;
  take(step: Step | undefined): void;
}

function send(api: HostApi, step: Step): Promise<unknown> {
  if (step.action === 'screen') return api.updateRoom({ screen: step.screen });
  if (step.action === 'show') return api.updateRoom({ current: step.poll.id, screen: 'poll' });
  return api[`${step.action}Poll`](step.poll);
}

/** One step at a time. A press during a step is dropped: if it were queued, impatience would close a poll just opened. */
export function useSteps(): Steps {
  const { client, attempt, until } = useHost();
  const { busy, run } = useRequest();

  async function perform(step: Step): Promise<void> {
    await send(client, step);
    await until(({ room, polls }) => room !== null && hasLanded(step, { room, polls }));
  }

  return { busy, take: (step) => step && void run(() => attempt(() => perform(step))) };
}
