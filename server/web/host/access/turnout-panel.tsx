import type { JSX } from 'preact';
import { useHost } from '../host-context.ts';
import { Failure } from '../ui/failure.tsx';
import { Panel } from '../ui/panel.tsx';
import { useFetched } from '../ui/use-fetched.ts';
import { count } from '../wording.ts';

/** The voters come live from the socket. Only the number of invites is fetched. */
export function TurnoutPanel({ version }: { version: number }): JSX.Element {
  const { client, room, state } = useHost();
  const { value: turnout, error } = useFetched(client.getTurnout, room.code, version);
  const { invited = 0, revoked = 0 } = turnout ?? {};
  const polls = invited > 0 ? state.polls.filter((poll) => poll.status !== 'draft') : [];
  return (
    <Panel title="Turnout">
      <Failure error={error} />
      {turnout && (
        <p class="muted">
          {count(invited, 'invite')}
          {revoked > 0 && `, ${revoked.toLocaleString('en')} of them revoked`}. Turnout shows how many have voted, never
          who.
        </p>
      )}
      <ul class="text-rows">
        {polls.map(({ id, title, round }) => {
          const voters = state.results[id]?.voters ?? 0;
          return (
            <li key={id} class="text-row">
              <div>
                <p dir="auto">{round > 1 ? `${title} (round ${round})` : title}</p>
              </div>
              <b>
                {voters.toLocaleString('en')} of {invited.toLocaleString('en')} ({Math.floor((100 * voters) / invited)}
                %)
              </b>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
