import type { JSX } from 'preact';
import type { NewPoll } from 'tallyroom-client';
import { KINDS, RESULTS } from '../wording.ts';
import './imported-poll.css';

/** A poll as an import has understood it. `repeated`: the room has one with this title already. */
export function ImportedPoll({ poll, repeated }: { poll: NewPoll; repeated: boolean }): JSX.Element {
  const right = poll.kind === 'quiz' ? poll.correct : [];
  const facts = [
    KINDS[poll.kind].name,
    poll.kind === 'scale' && `${poll.min} to ${poll.max}`,
    'maxChoices' in poll && poll.maxChoices !== 1 && `pick up to ${poll.maxChoices}`,
    poll.seconds && `${poll.seconds} s`,
    poll.results && `results: ${RESULTS[poll.results].replace(/^./, (first) => first.toLowerCase())}`,
    repeated && 'already in this room',
  ];
  return (
    <li class="text-row imported-poll">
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
