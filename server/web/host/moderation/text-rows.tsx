import type { ComponentChildren, JSX } from 'preact';
import type { Item, ItemChanges, Player, Poll, TextState } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { parkFocus } from '../ui/park-focus.ts';
import { count } from '../wording.ts';

interface RowProps {
  text: string;
  state: TextState;
  facts?: ComponentChildren;
  onState(state: 'visible' | 'hidden'): void;
  children?: ComponentChildren;
}

function TextRow({ text, state, facts, onState, children }: RowProps): JSX.Element {
  const decide = (to: 'visible' | 'hidden') => (event: Event) => {
    parkFocus((event.target as Element).closest('section'));
    onState(to);
  };
  return (
    <li class="text-row">
      <div>
        <p dir="auto">{text}</p>
        <p class="hint row">{facts}</p>
      </div>
      <div class="row">
        {children}
        {state !== 'visible' && (
          <button type="button" class="button small primary" onClick={decide('visible')}>
            {state === 'pending' ? 'Approve' : 'Unhide'}
          </button>
        )}
        {state !== 'hidden' && (
          <button type="button" class="button small" onClick={decide('hidden')}>
            Hide
          </button>
        )}
      </div>
    </li>
  );
}

export function ItemRows({ poll, items }: { poll: Poll; items: Item[] }): JSX.Element {
  const { client, attempt } = useHost();
  const change = (item: Item, changes: ItemChanges): void => void attempt(() => client.updateItem(poll, item, changes));
  return (
    <ul class="text-rows">
      {items.map((item) => (
        <TextRow
          key={item.id}
          text={item.text}
          state={item.state}
          onState={(state) => change(item, { state })}
          facts={
            <>
              {poll.kind === 'words' && <span>{count(item.votes ?? 0, 'voter')}</span>}
              {poll.kind === 'board' && item.state !== 'pending' && <b>{count(item.votes ?? 0, 'upvote')}</b>}
              {item.name && <bdi>{item.name}</bdi>}
              {item.pinned && <span class="badge accent">Pinned</span>}
              {item.answered && <span class="badge good">Answered</span>}
            </>
          }
        >
          {poll.kind === 'board' && item.state === 'visible' && (
            <>
              <button type="button" class="button small" onClick={() => change(item, { pinned: !item.pinned })}>
                {item.pinned ? 'Unpin' : 'Pin'}
              </button>
              <button type="button" class="button small" onClick={() => change(item, { answered: !item.answered })}>
                {item.answered ? 'Mark unanswered' : 'Mark answered'}
              </button>
            </>
          )}
        </TextRow>
      ))}
    </ul>
  );
}

export function PlayerRows({ players }: { players: Player[] }): JSX.Element {
  const { client, attempt } = useHost();
  return (
    <ul class="text-rows">
      {players.map((player) => (
        <TextRow
          key={player.id}
          text={player.name}
          state={player.state}
          onState={(state) => attempt(() => client.updatePlayer(player, { state }))}
        />
      ))}
    </ul>
  );
}
