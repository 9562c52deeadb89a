import type { JSX } from 'preact';
import { currentPoll, type Screen } from 'tallyroom-client';
import { Icon } from '../../parts/icon.tsx';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { CheckField, Segments } from '../ui/fields.tsx';
import { useKept } from '../use-kept.ts';
import { SHORTCUTS } from './keys.ts';
import { STEP_NAMES } from './step-button.tsx';
import { nextStep, previousStep, type Step, stepFor } from './steps.ts';
import { useKeys } from './use-keys.ts';
import type { Steps } from './use-steps.ts';

const SCREENS: Record<Screen, string> = { join: 'Join code', poll: 'Poll', leaderboard: 'Scores', blank: 'Blank' };
const STATUS = { draft: 'Not open yet', open: 'Voting is open', closed: 'Voting is closed' };

function nameOf(step: Step): string {
  if (step.action !== 'screen') return STEP_NAMES[step.action];
  return step.screen === 'leaderboard' ? 'Show leaderboard' : 'Show the display again';
}

/** The bar that runs the talk. It says what "next" will do before it is pressed. */
export function Remote({ steps }: { steps: Steps }): JSX.Element {
  const { room, state } = useHost();
  const [keysOn, setKeysOn] = useKept('shortcuts', true);
  const talk = { room, polls: state.polls };
  const [current, next, previous] = [currentPoll(state), nextStep(talk), previousStep(talk)];
  useKeys(room.code, keysOn, (command) => steps.take(stepFor(command, talk)));

  return (
    <section class="remote" aria-label="Run the talk" aria-busy={steps.busy}>
      <div class="remote-now" role="status">
        <p class="hint">
          {current ? `Poll ${state.polls.indexOf(current) + 1} · ${STATUS[current.status]}` : 'Display'}
        </p>
        <p class="one-line" dir="auto">
          {current?.title ?? 'No poll so far'}
        </p>
      </div>
      <Segments
        label="The display shows"
        choices={SCREENS}
        value={room.screen}
        onChange={(screen) => steps.take({ action: 'screen', screen })}
      />
      <button
        type="button"
        class="button remote-back"
        aria-label="Go back"
        aria-disabled={!previous}
        onClick={() => steps.take(previous)}
      >
        <Icon name="previous" />
      </button>
      <button type="button" class="button primary remote-next" aria-disabled={!next} onClick={() => steps.take(next)}>
        <span>
          <span class="one-line">
            {next ? `Next: ${nameOf(next)}` : current ? 'End of the polls' : 'Nothing to run'}
          </span>{' '}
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
          talk.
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
