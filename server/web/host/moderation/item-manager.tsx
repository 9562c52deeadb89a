import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ItemResults, Poll, ResultsBase, TextState } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { Segments } from '../ui/fields.tsx';
import { Paged } from '../ui/paged.tsx';
import { Panel } from '../ui/panel.tsx';
import { AddItem } from './add-item.tsx';
import { ItemRows } from './text-rows.tsx';

const EMPTY = { visible: 'Nothing so far.', pending: 'Nothing is waiting.', hidden: 'Nothing is hidden.' };

/** Every word, open answer or board item of one poll, in any state. */
export function ItemManager({ poll }: { poll: Poll }): JSX.Element {
  const { client, state } = useHost();
  const [shown, setShown] = useState<TextState>('visible');
  const [sort, setSort] = useState<'votes' | 'time'>(poll.kind === 'text' ? 'time' : 'votes');
  const results = state.results[poll.id] as Partial<ResultsBase & ItemResults> | undefined;
  const tally = (name: string, number = 0): string => `${name} ${number.toLocaleString('en')}`;
  const states = {
    visible: tally('Accepted', results?.total),
    pending: tally('Waiting', results?.moderation?.pending),
    hidden: tally('Hidden', results?.moderation?.hidden),
  };

  return (
    <Panel title={poll.kind === 'board' ? 'On the board' : poll.kind === 'words' ? 'Words' : 'Answers'}>
      {poll.kind === 'board' && poll.status !== 'closed' && <AddItem poll={poll} />}
      <div class="row spread">
        <Segments label="Show" choices={states} value={shown} onChange={setShown} />
        {poll.kind !== 'text' && (
          <Segments label="Sort" choices={{ votes: 'Top', time: 'Newest' }} value={sort} onChange={setSort} />
        )}
      </div>
      <Paged
        key={`${shown} ${sort}`}
        load={(after) => client.listItems(poll, { state: shown, sort, after })}
        version={results?.version}
      >
        {({ items }) =>
          items.length > 0 ? <ItemRows poll={poll} items={items} /> : <p class="empty">{EMPTY[shown]}</p>
        }
      </Paged>
    </Panel>
  );
}
