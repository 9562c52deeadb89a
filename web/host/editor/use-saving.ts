import { useState } from 'preact/hooks';
import { type Poll, pollOf, TallyroomError } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { type Request, useRequest } from '../ui/use-request.ts';
import { changesOf, newPollOf } from './definition.ts';
import type { Edit } from './use-unsaved.ts';

export interface Saving extends Omit<Request, 'run'> {
  /** Whether the server refused the edit because of what the audience has already done or seen. */
  refused: boolean;
  save(): void;
  saveAsNew(): void;
  /** Opens a fresh round and applies the edit to that. */
  runAgain(): void;
}

export function useSaving(poll: Poll | undefined, { base, form }: Edit, onSaved: (poll: Poll) => void): Saving {
  const { client, until } = useHost();
  const { busy, error, run } = useRequest();
  // If the round opened and the edit then failed, a second try must not open a third.
  const [round, setRound] = useState<Poll>();

  const finish = (work: () => Promise<Poll>) => (): void =>
    void run(async () => {
      const saved = await work();
      await until((state) => (pollOf(state, saved.id)?.version ?? 0) >= saved.version);
      onSaved(saved);
    });
  const create = (): Promise<Poll> => client.createPoll(newPollOf(form));
  const update = (target: Poll): Promise<Poll> =>
    client.updatePoll(target, target.kind === form.kind ? changesOf(base, form) : newPollOf(form));

  return {
    busy,
    error,
    refused: poll !== undefined && error instanceof TallyroomError && error.code === 'conflict',
    save: finish(() => (poll ? update(round ?? poll) : create())),
    saveAsNew: finish(create),
    runAgain: finish(async () => {
      const fresh = await client.rerunPoll(round ?? (poll as Poll));
      setRound(fresh);
      return update(fresh);
    }),
  };
}
