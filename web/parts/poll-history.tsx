import type { JSX } from 'preact';
import type { Change, Poll } from 'tallyroom-client';
import { type Translator, useTranslator } from '../i18n/translator.ts';

function describeChange(t: Translator, poll: Poll, change: Change): string {
  const labels = (ids: string[]): string =>
    t.list(poll.options.filter(({ id }) => ids.includes(id)).map(({ label }) => label));
  switch (change.what) {
    case 'reopened':
      return t('wasReopened');
    case 'correct':
      return t('correctChanged', { from: labels(change.from), to: labels(change.to) });
    case 'title':
    case 'option':
      return t(`${change.what}Changed`, { from: change.from, to: change.to });
    case 'minLabel':
    case 'maxLabel': {
      const { min, max } = poll as Poll<'scale'>;
      return t('labelChanged', { n: change.what === 'minLabel' ? min : max, from: change.from, to: change.to });
    }
  }
}

/** What was changed after people had voted, and from what, oldest first. */
export function PollHistory({ poll }: { poll: Poll }): JSX.Element | null {
  const t = useTranslator();
  if (poll.history.length === 0) return null;
  return (
    <div class="poll-history notice warn small">
      <b>{t('history')}</b>
      <ol>
        {poll.history.map((change, index) => (
          <li key={index}>{describeChange(t, poll, change)}</li>
        ))}
      </ol>
    </div>
  );
}
