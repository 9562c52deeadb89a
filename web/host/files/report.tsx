import type { JSX } from 'preact';
import { LeaderboardChart } from '../../charts/leaderboard.tsx';
import { Icon } from '../../parts/icon.tsx';
import { useHost } from '../host-context.ts';
import { count, KINDS, secrecyOf } from '../wording.ts';
import { PaperChart } from './paper-chart.tsx';

/** Every poll that has been opened, with its chart, laid out for paper. */
export function Report({ onBack }: { onBack(): void }): JSX.Element {
  const { room, state } = useHost();
  const polls = state.polls.filter((poll) => poll.status !== 'draft');
  const now = new Date().toLocaleString('en', { dateStyle: 'long', timeStyle: 'short' });
  return (
    <main class="report">
      <div class="row spread report-tools">
        <button type="button" class="button quiet" onClick={onBack}>
          <Icon name="previous" /> Back to the room
        </button>
        <button type="button" class="button primary" onClick={() => print()}>
          Print or save as PDF
        </button>
      </div>
      <h1 dir="auto">{room.title}</h1>
      <p class="muted">
        Room {room.code} · {count(polls.length, 'poll')} · {now}
      </p>
      {polls.length === 0 && <p class="empty">No poll has been opened so far.</p>}
      {polls.map((poll) => {
        const results = state.results[poll.id];
        const cut = results?.kind && 'total' in results && results.total > results.items.length;
        const facts = [
          KINDS[poll.kind].name,
          poll.round > 1 && `round ${poll.round}`,
          count(results?.voters ?? 0, 'voter'),
          poll.status === 'open' && 'still open',
          secrecyOf(poll) && 'not shown to the whole audience',
          cut && `${results.items.length} of ${count(results.total, 'entry', 'entries')}; the export has them all`,
        ];
        return (
          <section key={poll.id} class="report-poll">
            <h2 dir="auto">{poll.title}</h2>
            <p class="hint">{facts.filter(Boolean).join(' · ')}</p>
            <PaperChart poll={poll} results={results} />
          </section>
        );
      })}
      {state.leaderboard && (
        <section class="report-poll">
          <h2>Leaderboard</h2>
          <LeaderboardChart leaderboard={state.leaderboard} />
        </section>
      )}
    </main>
  );
}
