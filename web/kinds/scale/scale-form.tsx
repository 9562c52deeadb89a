import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';
import { BallotBar } from '../../answering/ballot-bar.tsx';
import { Hint } from '../../answering/hint.tsx';
import { type Answering, useAnswer } from '../../answering/use-answer.ts';
import { type Translator, useTranslator } from '../../i18n/translator.ts';
import { Icon } from '../../parts/icon.tsx';
import type { FormProps } from '../kind-view.ts';
import { ScaleEnds } from './scale-ends.tsx';

const MOST_BUTTONS = 12;
const MOST_IN_A_ROW = 7;

interface ControlProps {
  poll: Poll<'scale'>;
  answering: Answering<'scale'>;
}

export function nameOfValue(t: Translator, poll: Poll<'scale'>, n: number): string {
  return poll.style === 'stars' ? t('stars', { n }) : t.number(n);
}

function Steps({ poll, answering: { value: chosen, locked, cast } }: ControlProps): JSX.Element {
  const t = useTranslator();
  const values = Array.from({ length: poll.max - poll.min + 1 }, (_, index) => poll.min + index);
  const across = values.length > MOST_IN_A_ROW ? Math.ceil(values.length / 2) : values.length;
  return (
    <div class="scale-steps" data-style={poll.style} style={{ '--across': across }}>
      {values.map((value) => (
        <button
          key={value}
          type="button"
          class="pick"
          aria-label={nameOfValue(t, poll, value)}
          aria-pressed={value === chosen}
          aria-disabled={locked}
          data-lit={chosen !== null && value <= chosen}
          onClick={() => value !== chosen && cast(value)}
        >
          {poll.style === 'stars' && <Icon name="star" />}
          {t.number(value)}
        </button>
      ))}
    </div>
  );
}

function Slider({ poll: { min, max }, answering: { value, locked, edit } }: ControlProps): JSX.Element {
  const t = useTranslator();
  const take = (event: Event): void => edit((event.currentTarget as HTMLInputElement).valueAsNumber);
  return (
    <div class="scale-slider" data-unset={value === null}>
      <b aria-hidden="true">{value === null ? `${t.number(min)}–${t.number(max)}` : t.number(value)}</b>
      <input
        type="range"
        aria-label={t('yourAnswer')}
        min={min}
        max={max}
        value={value ?? Math.round((min + max) / 2)}
        disabled={locked}
        onInput={take}
        // Choosing the value at which the thumb starts moves nothing.
        onClick={take}
      />
    </div>
  );
}

/** A short scale is a row of buttons, where a tap is the vote. A long one is a slider. */
export function ScaleForm({ poll, voter }: FormProps<'scale'>): JSX.Element {
  const answering = useAnswer<'scale'>(voter, poll);
  const short = poll.max - poll.min < MOST_BUTTONS;
  const Control = short ? Steps : Slider;
  return (
    <form class="answer-form">
      <Hint what="answer" poll={poll} />
      <Control poll={poll} answering={answering} />
      <ScaleEnds poll={poll} />
      <BallotBar answering={answering} ready={short ? undefined : answering.value} />
    </form>
  );
}
