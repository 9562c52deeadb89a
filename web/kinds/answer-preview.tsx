import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Answer, type BallotState, INITIAL_STATE, memoryStorage, type Poll } from 'tallyroom-client';
import type { Voter } from '../answering/voter.ts';
import { AnswerForm } from './answer-form.tsx';

function Trial({ poll }: { poll: Poll }): JSX.Element {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const drafts = useMemo(memoryStorage, []);
  const ballot: BallotState = { status: 'counted', answer, stored: null, tap: null, error: null };

  /** Nothing is sent, so no reply comes. */
  function pretend(given: Answer | null): Promise<never> {
    setAnswer(given);
    return new Promise(() => {});
  }

  const voter: Voter = {
    state: { ...INITIAL_STATE, ballots: answer === null ? {} : { [poll.id]: { '': ballot } } },
    client: { vote: (_poll, given) => pretend(given), retract: () => pretend(null), submit: () => pretend(null) },
    drafts,
    preview: true,
  };
  return <AnswerForm poll={{ ...poll, status: 'open' }} voter={voter} />;
}

/** The voter's form for a poll of any kind, without its title. It can be tried out, and sends nothing. */
export function AnswerPreview({ poll }: { poll: Poll }): JSX.Element {
  // A trial answer may not suit an edited poll, so each edit starts afresh.
  return <Trial key={JSON.stringify({ ...poll, version: 0 })} poll={poll} />;
}
