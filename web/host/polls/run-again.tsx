import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Poll } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { Dialog } from '../ui/dialog.tsx';

/** Only running this one again is sure to open a round. For an earlier one, the server returns any later, open round. */
export function newestRound(polls: readonly Poll[], poll: Poll): Poll {
  return polls.reduce(
    (newest, each) => (each.series === poll.series && each.round > newest.round ? each : newest),
    poll,
  );
}

export function RunAgain({ poll, onOpened }: { poll: Poll; onOpened(round: Poll): Promise<void> }): JSX.Element {
  const { client, state } = useHost();
  // As it was when the dialog opened, so that a second try, or a co-host doing the same, opens no further round.
  const [last, setLast] = useState<Poll>();
  return (
    <>
      <button type="button" class="button" onClick={() => setLast(newestRound(state.polls, poll))}>
        Run again
      </button>
      {last && (
        <Dialog
          title="Run this poll again?"
          confirm="Open a new round"
          onConfirm={() => client.rerunPoll(last).then(onOpened)}
          onClose={() => setLast(undefined)}
        >
          <p>
            Round {last.round + 1} opens now, with no votes{last.round > 1 && ', in the newest wording'}. Round{' '}
            {last.round} is {last.status === 'open' && 'closed and '}kept, and you see both side by side.
          </p>
        </Dialog>
      )}
    </>
  );
}
