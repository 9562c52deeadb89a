import { checkAcknowledged, checkRefused, checkSubmitted } from './ballots.ts';
import type { History, Stored, Violation } from './history.ts';
import { checkConverged, checkVersions } from './screens.ts';
import { checkClosed, checkRecount } from './tallies.ts';

/** Holds what the clients sent and saw against what is stored, once nothing is on its way any more. */
export function check(history: History, stored: Stored): Violation[] {
  return [
    ...checkAcknowledged(history.sends, stored),
    ...checkRefused(history.sends, stored),
    ...checkSubmitted(history.submits ?? [], stored),
    ...checkRecount(stored),
    ...checkClosed(history.closes, stored),
    ...checkVersions(history.screens),
    ...checkConverged(history, stored),
  ];
}
