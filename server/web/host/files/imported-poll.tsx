import type { JSX } from 'preact';
import type { NewPoll } from 'tallyroom-client';
import { KINDS, RESULTS } from '../wording.ts';

/** A poll as an import has understood it. */
export function ImportedPoll({ poll }: { poll: NewPoll }): JSX.Element {
  const right = poll.kind === 'quiz' ? poll.correct : [];
  const facts = [
    KINDS[poll.kind].name,
    poll.kind === 'scale' && `${poll.min} to ${poll.max}`,
    poll.seconds && `${poll.seconds} s`,
    poll.results && `results: ${RESULTS[poll.results].toLowerCase()}`,
  ];
  return (
    <li class="text-row">
      <div>
        <b dir="auto">{poll.title}</b>
        <p class="hint">{facts.filter(Boolean).join(' · ')}</p>
        <p class="row">
          {('options' in poll ? poll.options : []).map((label, position) => (
            <bdi key={label} class={`badge ${right.includes(position) ? 'good' : ''}`}>
              {label}
              {right.includes(position) && ' (right)'}
            </bdi>
          ))}
        </p>
      </div>
    </li>
  );
}
