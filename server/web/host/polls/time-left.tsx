import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Poll, timeLeft } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { Icon } from '../ui/icon.tsx';

function clock(seconds: number): string {
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${lead}:${two(seconds)}`;
}

/** The running countdown, or on a draft the one that will start. */
export function TimeLeft({ poll }: { poll: Poll }): JSX.Element | null {
  const { state } = useHost();
  const [, setNow] = useState(0);
  const left = timeLeft(state, poll);
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => setNow(Date.now()), (left % 1000) + 20);
    return () => clearTimeout(timer);
  });
  const seconds = left === null ? (poll.status === 'draft' ? poll.seconds : null) : Math.ceil(left / 1000);
  if (seconds === null) return null;
  return (
    <span class={`time-left ${left === null ? 'muted' : ''}`} role="timer" aria-label="Countdown">
      <Icon name="clock" /> {clock(seconds)}
    </span>
  );
}
