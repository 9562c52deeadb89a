import type { JSX } from 'preact';
import type { Leaderboard } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import type { Steps } from '../remote/use-steps.ts';
import { Panel } from '../ui/panel.tsx';
import { count } from '../wording.ts';

export function LeaderboardTab({ steps }: { steps: Steps }): JSX.Element {
  const { state, room } = useHost();
  const shown = room.screen === 'leaderboard';
  return (
    <div class="panels">
      <Panel title="Leaderboard">
        {state.leaderboard ? (
          <>
            <Standings leaderboard={state.leaderboard} />
            <div class="row">
              <button
                type="button"
                class="button"
                onClick={() => steps.take({ action: 'screen', screen: shown ? 'poll' : 'leaderboard' })}
              >
                {shown ? 'Take off the display' : 'Show on display'}
              </button>
            </div>
          </>
        ) : (
          <p class="empty">Scores appear once the answer to a quiz question has been shown.</p>
        )}
      </Panel>
    </div>
  );
}

export function Standings({ leaderboard: { leaders, players, questions } }: { leaderboard: Leaderboard }): JSX.Element {
  return (
    <table class="score-table">
      <caption class="hint">
        {count(players, 'player')}, after {count(questions, 'question')}
      </caption>
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Player</th>
          <th scope="col">Points</th>
        </tr>
      </thead>
      <tbody>
        {leaders.map(({ rank, name, score }, index) => (
          <tr key={index}>
            <td>{rank}</td>
            <td>{name === null ? <span class="muted">No nickname</span> : <bdi>{name}</bdi>}</td>
            <td>{score.toLocaleString('en')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
