import type { JSX } from 'preact';
import { currentPoll, type Poll, type Screen } from 'tallyroom-client';
import { Icon } from '../../parts/icon.tsx';
import { useHost } from '../host-context.ts';
import { isQuestionBoard } from '../poll-facts.ts';
import { Ask } from '../ui/dialog.tsx';
import { CheckField, Segments } from '../ui/fields.tsx';
import { useKept } from '../use-kept.ts';
import { SHORTCUTS } from './keys.ts';
import { nameOf } from './step-button.tsx';
import { nextStep, previousStep, stepFor } from './steps.ts';
import { useKeys } from './use-keys.ts';
import type { Steps } from './use-steps.ts';

const SCREENS: Record<Screen, string> = { join: 'Join code', poll: 'Poll', leaderboard: 'Leaderboard', blank: 'Blank' };

function statusOf(poll: Poll): string {
  if (poll.status === 'draft') return 'Not open yet';
  return `${isQuestionBoard(poll) ? 'The Q&A' : 'Voting'} is ${poll.status}`;
}

/** The bar that runs the talk. It says what "next" will do before it is pressed. */
export function Remote({ steps, presenting }: { steps: Steps; presenting: boolean }): JSX.Element {
  const { room, state } = useHost();
  const [keysOn, setKeysOn] = useKept('shortcuts', true);
  const talk = { room, polls: state.polls };
  const [current, next, previous] = [currentPoll(state), nextStep(talk), previousStep(talk)];
  const nextName = next ? `Next: ${nameOf(next)}` : state.polls.length > 0 ? 'End of the polls' : 'Nothing to run';

  useKeys({ room: room.code, enabled: keysOn, presenting }, (command) => {
    const step = stepFor(command, talk);
    if (command in SCREENS && step?.action === 'screen') steps.showScreen(step.screen);
    else steps.take(step);
  });

  return (
    <section class="remote" aria-label="Run the talk" aria-busy={steps.busy}>
      <div class="remote-now" role="status">
        {steps.slow && <p class="visually-hidden">The server has not answered yet.</p>}
        <p class="hint">{current ? `Poll ${state.polls.indexOf(current) + 1} · ${statusOf(current)}` : 'Display'}</p>
        <p class="one-line" dir="auto">
          {current?.title ?? 'No poll so far'}
        </p>
      </div>
      <Segments label="The display shows" choices={SCREENS} value={room.screen} onChange={steps.showScreen} />
      <button
        type="button"
        class="button remote-back"
        aria-label="Go back"
        aria-disabled={!previous || steps.slow}
        onClick={() => steps.take(previous)}
      >
        <Icon name="previous" />
      </button>
      <button type="button" class="button primary remote-next" aria-disabled={!next} onClick={() => steps.take(next)}>
        <span>
          <span class="one-line">{steps.slow ? 'Waiting for the server…' : nextName}</span>{' '}
          {next && 'poll' in next && (
            <span class="one-line remote-subject" dir="auto">
              {next.poll.title}
            </span>
          )}
        </span>
        <Icon name="next" />
      </button>
      <Ask label={<Icon name="keyboard" />} name="Keyboard and clicker" look="quiet" title="Keyboard and clicker">
        <p class="muted">
          A clicker works in this window, and in the one that “Open display” opens. Its “next” button can run the whole
          talk. Here, the keys that scroll a page run the talk only while Polls shows the current poll.
        </p>
        <dl class="shortcuts">
          {SHORTCUTS.map(({ command, shown, does }) => (
            <div key={command}>
              <dt>{does}</dt>
              <dd>
                {shown.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
        <CheckField label="Use these keys in this room" value={keysOn} onChange={(on) => setKeysOn(() => on)} />
      </Ask>
    </section>
  );
}
