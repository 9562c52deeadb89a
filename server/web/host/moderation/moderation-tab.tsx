import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useHost } from '../host-context.ts';
import { Segments } from '../ui/fields.tsx';
import { Paged } from '../ui/paged.tsx';
import { Panel } from '../ui/panel.tsx';
import { useRequest } from '../ui/use-request.ts';
import { ItemRows, PlayerRows } from './text-rows.tsx';
import type { Waiting } from './use-waiting.ts';

export function ModerationTab({ waiting }: { waiting: Waiting }): JSX.Element {
  const { client } = useHost();
  const players = waiting.nicknames?.players ?? [];
  return (
    <div class="panels">
      {waiting.total === 0 && (
        <Panel title="Nothing is waiting">
          <p class="muted">
            Text that needs your approval arrives here from every poll. To hide something that is already out, choose
            its poll under Polls.
          </p>
        </Panel>
      )}
      {waiting.polls.map(({ poll, pending, queue }) => (
        <Panel key={poll.id} title={poll.title}>
          <ApproveAll
            note={`${pending.toLocaleString('en')} waiting, oldest first`}
            approvals={queue.map((item) => () => client.updateItem(poll, item, { state: 'visible' }))}
          />
          <ItemRows poll={poll} items={queue} />
        </Panel>
      ))}
      {players.length > 0 && (
        <Panel title="New nicknames">
          <ApproveAll
            note={`${players.length}${waiting.nicknames?.next ? ' and more' : ''} waiting`}
            approvals={players.map((player) => () => client.updatePlayer(player, { state: 'visible' }))}
          />
          <PlayerRows players={players} />
        </Panel>
      )}
      <Nicknames />
    </div>
  );
}

/** Approves only those in view at the click, never one that arrives afterwards. */
function ApproveAll({ note, approvals }: { note: string; approvals: Array<() => Promise<unknown>> }): JSX.Element {
  const { attempt } = useHost();
  const { busy, run } = useRequest();
  async function approve(): Promise<void> {
    for (const approval of approvals) await approval();
  }
  return (
    <div class="row spread approve-all">
      <p class="hint">{note}</p>
      {approvals.length > 1 && (
        <button
          type="button"
          class="button quiet small"
          aria-disabled={busy}
          onClick={() => run(() => attempt(approve))}
        >
          Approve these {approvals.length}
        </button>
      )}
    </div>
  );
}

function Nicknames(): JSX.Element {
  const { client, state } = useHost();
  const [shown, setShown] = useState<'visible' | 'hidden'>('visible');
  const empty = shown === 'visible' ? 'No nicknames so far. People choose one in a quiz.' : 'No nickname is hidden.';
  return (
    <Panel title="Nicknames">
      <div class="row">
        <Segments label="Show" choices={{ visible: 'Accepted', hidden: 'Hidden' }} value={shown} onChange={setShown} />
      </div>
      <Paged key={shown} load={(after) => client.listPlayers({ state: shown, after })} version={state.playersVersion}>
        {({ players }) => (players.length > 0 ? <PlayerRows players={players} /> : <p class="empty">{empty}</p>)}
      </Paged>
    </Panel>
  );
}
