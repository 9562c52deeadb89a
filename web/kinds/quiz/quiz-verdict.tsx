import type { JSX } from 'preact';
import { ballotOf, isRightAnswer } from 'tallyroom-client';
import { useTranslator } from '../../i18n/translator.ts';
import { Icon } from '../../parts/icon.tsx';
import type { FormProps } from '../kind-view.ts';

/** Right or wrong, with the points won and the rank reached, once the answer is out. */
export function QuizVerdict({ poll, voter: { state } }: FormProps<'quiz'>): JSX.Element | null {
  const t = useTranslator();
  const { correct, maxChoices } = poll;
  const answer = ballotOf(state, poll)?.stored?.answer;
  if (!correct || !answer) return null;

  const right = isRightAnswer({ correct, maxChoices }, answer);
  const { me, players = 0 } = state.leaderboard ?? {};
  const points = me?.points[poll.id];
  return (
    <div class={`verdict notice ${right ? 'good' : 'bad'}`} role="status">
      <Icon name={right ? 'check' : 'cross'} />
      <div>
        <strong>{t(right ? 'right' : 'wrong')}</strong>
        <p>
          {me &&
            points !== undefined &&
            `${t('points', { n: points })} · ${t('yourRank', { n: me.rank, total: players })}`}
        </p>
      </div>
    </div>
  );
}
