import type { JSX } from 'preact';
import type { NewPoll } from 'tallyroom-client';
import { COMMON_SETTINGS } from '../../../model/polls.ts';
import { hostViewOf, kindName } from '../../kinds/host-view.tsx';
import './imported-poll.css';

/** A poll as an import has understood it. `repeated`: the room has one with this title already. */
export function ImportedPoll({ poll, repeated }: { poll: NewPoll; repeated: boolean }): JSX.Element {
  const right = 'options' in poll && 'correct' in poll ? poll.correct : [];
  const facts = [
    kindName(poll),
    ...(hostViewOf(poll).facts?.(poll) ?? []),
    poll.seconds && `${poll.seconds} s`,
    poll.results &&
      `results: ${COMMON_SETTINGS.results.choices[poll.results].replace(/^./, (first) => first.toLowerCase())}`,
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
