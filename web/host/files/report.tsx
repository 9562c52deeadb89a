import type { JSX } from 'preact';
import type { Poll, Results } from 'tallyroom-client';
import { LeaderboardChart } from '../../charts/leaderboard.tsx';
import { hostViewOf, kindName } from '../../kinds/host-view.tsx';
import { ResultsChart } from '../../kinds/results-chart.tsx';
import { Icon } from '../../parts/icon.tsx';
import { PollHistory } from '../../parts/poll-history.tsx';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { gatheredBy, secrecyOf } from '../poll-facts.ts';
import { isCut, useWholeResults } from './use-whole-results.ts';

/** The line under a poll's title. */
function factsOf(poll: Poll, results: Results | undefined): string {
  const items = results?.kind && 'total' in results ? results : undefined;
  const waiting = items?.moderation?.pending ?? 0;
  const secret = secrecyOf(poll) || poll.withheld || items?.items.some((item) => item.private);
  const facts = [
    kindName(poll),
    poll.round > 1 && `round ${poll.round}`,
    gatheredBy(poll, results),
    poll.status === 'open' && 'still open',
    secret && 'not shown to the whole audience',
    waiting > 0 && `${count(waiting, 'entry', 'entries')} waiting for approval, not printed`,
    isCut(results) && `only ${results.items.length} of ${count(results.total, 'entry', 'entries')} have loaded`,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Paper has no tabs or pagers, so the charts that have them are laid out flat. */
function ChartOnPaper({ poll, results }: { poll: Poll; results: Results | undefined }): JSX.Element {
  const { PaperChart } = hostViewOf(poll);
  const hasAnswers = results?.kind === poll.kind && ('total' in results ? results.total : results.voters) > 0;
  return PaperChart && hasAnswers ? (
    <PaperChart poll={poll} results={results} />
  ) : (
    <ResultsChart poll={poll} results={results} />
  );
}

/** Every poll that has been opened, with its chart, laid out for paper. */
export function Report({ onBack }: { onBack(): void }): JSX.Element {
  const { room, state } = useHost();
  const { results, loading } = useWholeResults();
  const polls = state.polls.filter((poll) => poll.status !== 'draft');
  const now = new Date().toLocaleString('en', { dateStyle: 'long', timeStyle: 'short' });
  return (
    <main class="report">
      <div class="row spread report-tools">
        <button type="button" class="button quiet" onClick={onBack}>
          <Icon name="previous" /> Back to the room
        </button>
        <button type="button" class="button primary" disabled={loading} onClick={() => print()}>
          Print or save as PDF
        </button>
      </div>
      <h1 dir="auto">{room.title}</h1>
      <p class="muted">
        Room {room.code} · {count(polls.length, 'poll')} · {now}
      </p>
      {polls.length === 0 && <p class="empty">No poll has been opened so far.</p>}
      {polls.map((poll) => (
        <section key={poll.id} class="report-poll">
          <h2 dir="auto">{poll.title}</h2>
          <p class="hint">{factsOf(poll, results[poll.id])}</p>
          <ChartOnPaper poll={poll} results={results[poll.id]} />
          <PollHistory poll={poll} />
        </section>
      ))}
      {state.leaderboard && (
        <section class="report-poll">
          <h2>Leaderboard</h2>
          <LeaderboardChart leaderboard={state.leaderboard} />
        </section>
      )}
    </main>
  );
}
