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
  const all = [...(chart.results.runoff?.rounds.keys() ?? [])];
  const rounds = length <= FITS_A_PAGE ? all : all.filter((round) => round === 0 || round === all.length - 1);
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
      {length > FITS_A_PAGE && <p class="hint">The export has every runoff round and the head-to-head table.</p>}
    </div>
  );
}
