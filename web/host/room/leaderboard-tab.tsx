import type { JSX } from 'preact';
import { LeaderboardChart } from '../../charts/leaderboard.tsx';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import type { Steps } from '../remote/use-steps.ts';
import { Panel } from '../ui/panel.tsx';

export function LeaderboardTab({ steps }: { steps: Steps }): JSX.Element {
  const { state, room } = useHost();
  const shown = room.screen === 'leaderboard';
  return (
    <div class="panels">
      <Panel title="Leaderboard">
        {state.leaderboard ? (
          <>
            <p class="hint">The best ten, after {count(state.leaderboard.questions, 'question')}.</p>
            <LeaderboardChart leaderboard={state.leaderboard} />
            <div class="row">
              <button type="button" class="button" onClick={() => steps.showScreen(shown ? 'poll' : 'leaderboard')}>
                {shown ? 'Take off the display' : 'Show on display'}
              </button>
            </div>
          </>
        ) : (
          <p class="empty">The leaderboard appears once the answer to a quiz question has been shown.</p>
        )}
      </Panel>
    </div>
  );
}
