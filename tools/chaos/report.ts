import { isInDoubt, voteOf } from './checker/ballots.ts';
import type { Send } from './checker/history.ts';
import type { RoundReport } from './suite.ts';

const SHOWN_FAILURES = 6;
const NOTES: Record<string, string> = {
  Refused: 'on purpose: a closed poll, or one that allows no change',
  Sends: 'with retries',
  'Sends left in doubt': 'no reply, or "unavailable"',
};

export function describeRound({ round, evidence, failures, violations, convergedMs }: RoundReport): string {
  const checks = [...new Set(violations.map(({ check }) => check))];
  const more = failures.length - SHOWN_FAILURES;
  return [
    `${failures.length > 0 ? 'FAIL' : 'ok  '} ${round.join('+')}: final results ${convergedMs} ms after recovery`,
    ...evidence.map((text) => `       ${text}`),
    ...failures.slice(0, SHOWN_FAILURES).map((text) => `     ! ${text}`),
    ...(more > 0 ? [`     ! and ${more} more`] : []),
    ...(checks.length > 0 ? [`     ! checks that failed: ${checks.join(', ')}`] : []),
  ].join('\n');
}

export function describeRun(reports: RoundReport[], sends: Send[]): string {
  const votes = (wanted: (send: Send) => boolean): number =>
    new Set(sends.filter(wanted).map((send) => voteOf(send))).size;
  // Each round checks the whole run so far, so a fault that stays would be counted again in a sum.
  const worst = (kind: 'lost' | 'doubled'): number =>
    Math.max(0, ...reports.map(({ violations }) => violations.reduce((sum, each) => sum + (each[kind] ?? 0), 0)));
  return Object.entries({
    Rounds: reports.length,
    'Rounds failed': reports.filter(({ failures }) => failures.length > 0).length,
    Faults: reports.flatMap(({ round }) => round).length,
    Votes: votes(() => true),
    Acknowledged: votes(({ reply }) => reply === 'ok'),
    Refused: votes((send) => send.reply !== 'ok' && !isInDoubt(send)),
    Sends: sends.length,
    'Sends left in doubt': sends.filter(isInDoubt).length,
    Lost: worst('lost'),
    Doubled: worst('doubled'),
    'Slowest recovery, ms': Math.max(0, ...reports.map(({ convergedMs }) => convergedMs)),
  })
    .map(([name, count]) => `${name.padEnd(22)}${String(count).padEnd(8)}${NOTES[name] ?? ''}`.trimEnd())
    .join('\n');
}
