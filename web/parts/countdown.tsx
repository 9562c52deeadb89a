import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Poll, type RoomState, timeLeft } from 'tallyroom-client';
import { type Translator, useTranslator } from '../i18n/translator.ts';

const URGENT_SECONDS = 5;

function clockFace(t: Translator, seconds: number): string {
  const units = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return units
    .slice(seconds < 3600 ? 1 : 0)
    .map((unit, index) => t.number(unit).padStart(index ? 2 : 1, t.number(0)))
    .join(':');
}

/** The time that an open poll has left, by the server's clock. */
export function Countdown({ state, poll }: { state: RoomState; poll: Poll }): JSX.Element | null {
  const t = useTranslator();
  const [, setTick] = useState(0);
  const left = timeLeft(state, poll);
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => setTick((tick) => tick + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  if (left === null) return null;

  const seconds = Math.ceil(left / 1000);
  return (
    <span class="countdown" role="timer" aria-label={t('timeLeft')} data-urgent={seconds <= URGENT_SECONDS}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="9" />
        <circle cx="12" cy="12" r="9" pathLength="1" style={{ strokeDashoffset: 1 - seconds / (poll.seconds ?? 1) }} />
      </svg>
      <span dir="ltr">{clockFace(t, seconds)}</span>
    </span>
  );
}
