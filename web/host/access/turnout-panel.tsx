import type { JSX } from 'preact';
import { percentages, pollOf } from 'tallyroom-client';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { Failure } from '../ui/failure.tsx';
import { Panel } from '../ui/panel.tsx';
import { useFetched } from '../ui/use-fetched.ts';

/** Both sides of each fraction come from one reply. With the socket's newer count of voters, it could pass 100%. */
export function TurnoutPanel(): JSX.Element {
  const { client, room, state } = useHost();
  const votes = state.polls.map(({ id, version }) => `${id} ${version} ${state.results[id]?.voters}`);
  const { value: turnout, error } = useFetched(client.getTurnout, room.code, `${state.invitesVersion} ${votes}`);
  return (
    <Panel title="Turnout">
      <Failure error={error} />
      {turnout && (
        <p class="muted">
          {count(turnout.invited, 'invite')}
          {turnout.revoked > 0 && `, ${turnout.revoked.toLocaleString('en')} of them revoked`}. Turnout shows how many
          have voted, never who. A revoked invite counts only where it voted, and a closed poll’s figure stays as it
          was.
        </p>
      )}
      <ul class="text-rows">
        {turnout?.polls.map(({ poll: id, voters, eligible }) => {
          const poll = pollOf(state, id);
          if (!poll || eligible === 0) return null;
          return (
            <li key={id} class="text-row">
              <div>
                <p dir="auto">{poll.round > 1 ? `${poll.title} (round ${poll.round})` : poll.title}</p>
              </div>
              <b>
                {voters.toLocaleString('en')} of {eligible.toLocaleString('en')} (
                {percentages([voters], eligible)[0]?.text})
              </b>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
