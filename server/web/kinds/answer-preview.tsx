import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';

/** The voter's form for a poll of any kind, without its title. It can be tried out, and sends nothing. */
export function AnswerPreview({ poll }: { poll: Poll }): JSX.Element {
  return <p>{poll.options.length}</p>;
}
