import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type ArrivalStep, LIMITS } from 'tallyroom-client';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { Entry } from '../ui/panel.tsx';
import { type Fetched, useFetched } from '../ui/use-fetched.ts';
import { useKept } from '../use-kept.ts';
import { findSurge, type Seen, stillIn } from './surge.ts';
import './access.css';

const NOTICE_PAUSE_MS = 3000;
const DIALOG_PAUSE_MS = 1000;
/** A longer wait between two steps is drawn as a break. */
const BREAK_MS = 60_000;
const TIME = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });

function useArrivals(pauseMs: number): Fetched<ArrivalStep[]> {
  const { client, room, state } = useHost();
  // A script may leave as fast as it comes, so the head count alone would miss it.
  const activity = [
    room.version,
    state.present,
    state.playersVersion,
    ...state.polls.map(({ id }) => state.results[id]?.version),
  ];
  return useFetched(client.listArrivals, room.code, activity.join(), pauseMs);
}

function timeOf(at: number): string {
  return DAY.format(at) === DAY.format(Date.now()) ? TIME.format(at) : `${DAY.format(at)}, ${TIME.format(at)}`;
}

/** Oldest first, so that new steps move no row. */
function Steps(props: { steps: ArrivalStep[]; since: number | undefined; onPick(since: number): void }): JSX.Element {
  const { steps, since = Infinity, onPick } = props;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), []);
  const most = Math.max(...steps.map(({ voters }) => voters));
  return (
    <div ref={list} class="arrival-steps" role="radiogroup" aria-label="Shut out all who came since">
      {steps.map(({ at, voters, shutOut }, index) => (
        <label key={at} data-picked={at >= since} data-break={at - (steps[index - 1]?.at ?? at) > BREAK_MS}>
          <input type="radio" name="since" required checked={at === since} onChange={() => onPick(at)} />
          <span>{timeOf(at)}</span>
          <span class="arrival-bar" data-out={shutOut === voters} style={{ width: `${(100 * voters) / most}%` }} />
          <span>
            {voters.toLocaleString('en')}
            {shutOut > 0 && <span class="hint">{shutOut < voters && `, ${shutOut.toLocaleString('en')}`} out</span>}
          </span>
        </label>
      ))}
    </div>
  );
}

function ArrivalsDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { client, say } = useHost();
  const { value: steps, error } = useArrivals(DIALOG_PAUSE_MS);
  // Nothing is picked for the host: a real audience looks just like a script.
  const [since, setSince] = useState<number>();

  async function shutOut(): Promise<void> {
    const { voters } = await client.shutOut({ since: since as number });
    say(`${count(voters, 'voter')} shut out. The door is locked.`);
  }

  const going = stillIn(steps?.filter(({ at }) => at >= (since ?? Infinity)) ?? []);
  return (
    <Dialog
      title="Arrivals"
      confirm="Shut out"
      danger
      onConfirm={steps?.length ? shutOut : undefined}
      onClose={onClose}
    >
      <p>
        New voters in each {LIMITS.arrivalStepSeconds} seconds. If some are not your audience, pick when they began to
        come.
      </p>
      {steps?.length ? (
        <Steps steps={steps} since={since} onPick={setSince} />
      ) : (
        <p class="arrival-steps empty">{steps ? 'No arrivals yet.' : 'Loading…'}</p>
      )}
      <Failure error={error} />
      <p class="arrival-outcome" role="status">
        {since === undefined && 'No moment is picked.'}
        {since !== undefined && going === 0 && `All who came at ${timeOf(since)} or later are already shut out.`}
        {since !== undefined && going > 0 && (
          <>
            This shuts out <b>{count(going, 'voter')}</b> who came at {timeOf(since)} or later, real people too.
          </>
        )}
      </p>
      <p class="hint">
        Their text and their votes in open polls are removed, and the door is locked. Closed polls keep their counts.
        This cannot be undone.
      </p>
    </Dialog>
  );
}

/** For the Share tab of an open room. */
export function ArrivalsEntry(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <Entry title="Arrivals" hint="See when voters came. If a script has flooded the room, shut out all who came since.">
      <button type="button" class="button" onClick={() => setOpen(true)}>
        See arrivals
      </button>
      {open && <ArrivalsDialog onClose={() => setOpen(false)} />}
    </Entry>
  );
}

/** For every tab of an open room. It comes in at the bottom, where it moves nothing that the host is about to press. */
export function SurgeNotice(): JSX.Element {
  const { value: steps } = useArrivals(NOTICE_PAUSE_MS);
  const [seen, setSeen] = useKept<Seen>('seen-arrivals', { at: 0, voters: 0 });
  const [open, setOpen] = useState(false);
  const surge = useMemo(() => steps && findSurge(steps, seen), [steps, seen]);
  return (
    <div class="surge" aria-live="polite">
      {surge && (
        <div class="notice row">
          <p>
            <b>{count(surge.voters, 'new voter')}</b> came in a short time, from {timeOf(surge.at)}. If that is your
            audience, all is well.
          </p>
          <button type="button" class="button small" onClick={() => setOpen(true)}>
            Review
          </button>
          <button type="button" class="button small quiet" onClick={() => setSeen((before) => steps?.at(-1) ?? before)}>
            Dismiss
          </button>
        </div>
      )}
      {open && <ArrivalsDialog onClose={() => setOpen(false)} />}
    </div>
  );
}
