import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { currentPoll, pollOf } from 'tallyroom-client';
import { Icon } from '../../parts/icon.tsx';
import { Editor } from '../editor/editor.tsx';
import { blankForm, formOf, type PollForm } from '../editor/form.ts';
import { KindPicker } from '../editor/kind-picker.tsx';
import { isChanged, NEW, type Unsaved } from '../editor/use-unsaved.ts';
import { useHost } from '../host-context.ts';
import type { Steps } from '../remote/use-steps.ts';
import { parkFocus } from '../ui/park-focus.ts';
import type { View } from '../use-view.ts';
import { PollDetail } from './poll-detail.tsx';
import { PollList } from './poll-list.tsx';

interface Props {
  view: View;
  go(view: View): void;
  unsaved: Unsaved;
  steps: Steps;
}

/** The running order, and beside it one poll. A phone shows one or the other. */
export function PollsTab({ view, go, unsaved, steps }: Props): JSX.Element {
  const { state, say } = useHost();
  const pane = useRef<HTMLDivElement>(null);
  const id = view.poll ?? '';
  const edit = view.editing ? unsaved.edits[id] : undefined;
  const chosen = pollOf(state, id);
  const poll = chosen ?? (edit || id === NEW ? undefined : (currentPoll(state) ?? state.polls[0]));
  const show = (next?: string): void => go({ tab: 'polls', poll: next, editing: isChanged(unsaved.edits[next ?? '']) });

  function beginEdit(of: string, base: PollForm): void {
    if (!isChanged(unsaved.edits[of])) unsaved.set(of, { base, form: base });
    go({ tab: 'polls', poll: of, editing: true });
  }

  function endEdit(next: string | undefined): void {
    parkFocus(pane.current);
    unsaved.set(id, undefined);
    go({ tab: 'polls', poll: next });
  }

  const inDetail = edit || chosen || id === NEW || state.polls.length === 0;
  return (
    <div class={`polls-tab ${inDetail ? 'in-detail' : ''}`}>
      <PollList selected={poll?.id ?? id} edits={unsaved.edits} onSelect={show} />
      <div ref={pane} class="poll-pane stack">
        {state.polls.length > 0 && (
          <button type="button" class="button quiet small to-list" onClick={() => show()}>
            <Icon name="previous" /> All polls
          </button>
        )}
        {edit ? (
          <Editor
            key={id}
            poll={chosen}
            isNew={id === NEW}
            edit={edit}
            onChange={(form) => unsaved.set(id, { ...edit, form })}
            onDiscard={() => endEdit(chosen?.id)}
            onSaved={(saved) => {
              endEdit(saved.id);
              say('Saved.');
            }}
          />
        ) : poll ? (
          <PollDetail
            key={poll.id}
            poll={poll}
            steps={steps}
            onEdit={() => beginEdit(poll.id, formOf(poll))}
            onShow={show}
          />
        ) : (
          <KindPicker first={state.polls.length === 0} onPick={(kind) => beginEdit(NEW, blankForm(kind))} />
        )}
      </div>
    </div>
  );
}
