import type { JSX } from 'preact';
import type { VoterClient } from 'tallyroom-client';
import type { Voter } from '../answering/voter.ts';
import { LeaderboardChart } from '../charts/leaderboard.tsx';
import { useTranslator } from '../i18n/translator.ts';

export interface LiveVoter extends Voter {
  client: VoterClient;
}

/** The voter's own place, and the leaderboard. */
export function Standings({ voter }: { voter: LiveVoter }): JSX.Element {
  const t = useTranslator();
  const { leaderboard } = voter.state;
  return (
    <section class="card stack voter-results">
      <div class="voter-results-heading">
        <h2>{t('leaderboard')}</h2>
      </div>
      {leaderboard?.me && (
        <p class="notice accent voter-rank">
          <b>{t('yourRank', { n: leaderboard.me.rank, total: leaderboard.players })}</b>{' '}
          <span>{t('points', { n: leaderboard.me.score })}</span>
          {leaderboard.me.name && <span>{t('shownAs', { name: leaderboard.me.name })}</span>}
        </p>
      )}
      <LeaderboardChart leaderboard={leaderboard} />
    </section>
  );
}
