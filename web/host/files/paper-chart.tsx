import type { ComponentChildren, JSX } from 'preact';
import type { Poll, Results, ShownResults } from 'tallyroom-client';
import { ItemCard } from '../../items/item-card.tsx';
import { PairwiseTable } from '../../kinds/ranking/pairwise-table.tsx';
import { BordaBars, RunoffBars } from '../../kinds/ranking/ranking-bars.tsx';
import { Winner } from '../../kinds/ranking/winner.tsx';
import { ResultsChart } from '../../kinds/results-chart.tsx';
import { count } from '../wording.ts';

/** More options than this make a pairwise table wider than a page, and a runoff longer than one. */
const FITS_A_PAGE = 10;
const CLOUD_WORDS = 100;

/** Paper has no tabs or pagers, so the charts that have them are laid out flat. */
export function PaperChart({ poll, results }: { poll: Poll; results: Results | undefined }): JSX.Element {
  if (poll.kind === 'ranking' && results?.kind === 'ranking' && results.voters > 0) {
    return <FlatRanking poll={poll} results={results} />;
  }
  if ((results?.kind === 'board' || results?.kind === 'text') && results.total > 0) {
    return (
      <ol class="item-list">
        {results.items.map((item) => (
          <li key={item.id}>
            <ItemCard item={item}>{poll.kind === 'board' && <b>{count(item.votes ?? 0, 'upvote')}</b>}</ItemCard>
          </li>
        ))}
      </ol>
    );
  }
  if (results?.kind === 'words' && results.total > 0) {
    return (
      <>
        <ResultsChart poll={poll} results={{ ...results, items: results.items.slice(0, CLOUD_WORDS) }} />
        <ol class="report-words">
          {results.items.map(({ id, text, votes = 0 }) => (
            <li key={id}>
              <bdi>{text}</bdi> <b>{votes.toLocaleString('en')}</b>
            </li>
          ))}
        </ol>
      </>
    );
  }
  return <ResultsChart poll={poll} results={results} />;
}

function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="chart">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function FlatRanking(chart: { poll: Poll<'ranking'>; results: ShownResults<'ranking'> }): JSX.Element {
  const { length } = chart.poll.options;
  const all = chart.results.runoff?.rounds ?? [];
  const rounds = [...all.keys()].filter((round) => length <= FITS_A_PAGE || round === 0 || round === all.length - 1);
  const tieBreaks = [...all.keys()].filter((round) => all[round]?.tieBreak && !rounds.includes(round));
  return (
    <div class="chart report-parts">
      {rounds.map((round) => (
        <Part key={round} title={`Instant runoff, round ${round + 1}`}>
          <RunoffBars {...chart} round={round} />
          {round === all.length - 1 && <Winner {...chart} method="runoff" />}
        </Part>
      ))}
      <Part title="Head to head">
        {length <= FITS_A_PAGE && <PairwiseTable {...chart} from={0} rows={length} />}
        <Winner {...chart} method="pairwise" />
      </Part>
      <Part title="Borda points">
        <BordaBars {...chart} />
      </Part>
      {tieBreaks.length > 0 && (
        <p class="tie-break">
          Runoff rounds not shown here in which a tie-break decided who went out:{' '}
          {tieBreaks.map((round) => round + 1).join(', ')}.
        </p>
      )}
      {length > FITS_A_PAGE && <p class="hint">The export has every runoff round and the head-to-head table.</p>}
    </div>
  );
}
