import type { JSX } from 'preact';
import type { Leaderboard } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { type Bar, Bars } from './bars.tsx';
import { Placeholder } from './placeholder.tsx';

interface LeaderboardChartProps {
  leaderboard: Leaderboard | null;
}

/** The best ten. Equal scores share a rank. */
export function LeaderboardChart({ leaderboard }: LeaderboardChartProps): JSX.Element {
  const t = useTranslator();
  if (!leaderboard?.leaders.length) return <Placeholder />;

  const { leaders, me, players } = leaderboard;
  const mine = leaders.findIndex(({ rank, name }) => rank === me?.rank && name === (me.name ?? null));
  const best = leaders[0]?.score || 1;
  const bars = leaders.map(
    ({ rank, name, score }, index): Bar => ({
      id: String(index),
      mark: t.number(rank),
      label: name ?? t('anonymous'),
      share: score / best,
      figure: t.number(score),
      tone: rank === 1 && score > 0 ? 'lead' : undefined,
      badge: index === mine && <span class="badge accent">{t('you')}</span>,
    }),
  );
  return (
    <div class="chart leaderboard">
      <Bars bars={bars} caption={t('players', { n: players })} />
    </div>
  );
}
