import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Kind, Poll } from 'tallyroom-client';
import { hasBallotPerItem } from '../../../model/kinds/index.ts';
import { AnswerPreview } from '../../kinds/answer-preview.tsx';
import { kindName } from '../../kinds/host-view.tsx';
import { VIEWS } from '../../kinds/index.ts';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { SelectField, TextField } from '../ui/fields.tsx';
import { previewOf, problemsOf } from './check-form.ts';
import { OptionsField } from './options-field.tsx';
import { OtherHostsEdit } from './other-hosts-edit.tsx';
import { hasOptions, hasTicks, type PollForm, withKind } from './poll-form.ts';
import { fieldNames, SettingFields } from './settings.tsx';
import { useSaving } from './use-saving.ts';
import type { Edit } from './use-unsaved.ts';

const KIND_NAMES = Object.fromEntries((Object.keys(VIEWS) as Kind[]).map((kind) => [kind, kindName({ kind })]));

interface Props {
  /** Undefined for a new poll, and for one that was deleted during the edit. */
  poll: Poll | undefined;
  isNew: boolean;
  edit: Edit;
  onChange(form: PollForm): void;
  onSaved(poll: Poll): void;
  onDiscard(): void;
}

export function Editor({ poll, isNew, edit, onChange, onSaved, onDiscard }: Props): JSX.Element {
  const { form } = edit;
  const element = useRef<HTMLFormElement>(null);
  const [tries, setTries] = useState(0);
  const saving = useSaving(poll, edit, onSaved);
  const [asking, setAsking] = useState(false);
  const results = useHost().state.results[poll?.id ?? ''];
  const itemsAtStake =
    results?.kind && 'total' in results && hasBallotPerItem(results) && results.kind !== form.kind
      ? results.total + (results.moderation?.hidden ?? 0)
      : 0;
  const problems = tries > 0 ? problemsOf(form) : {};
  const preview = useMemo(() => previewOf(form), [form]);

  useLayoutEffect(() => {
    element.current?.querySelector<HTMLElement>(tries > 0 ? '[aria-invalid=true]' : 'textarea')?.focus();
  }, [tries]);

  const checked = (action: () => void) => (event: Event) => {
    event.preventDefault();
    if (Object.keys(problemsOf(form)).length > 0) setTries(tries + 1);
    else action();
  };

  return (
    <div class="editor">
      <form
        ref={element}
        class="card stack"
        noValidate
        onSubmit={checked(itemsAtStake > 0 ? () => setAsking(true) : saving.save)}
      >
        <div class="row spread">
          <h2>{isNew ? 'New poll' : 'Edit poll'}</h2>
          {(!poll || poll.status === 'draft') && (
            <SelectField<Kind>
              label="Kind"
              choices={KIND_NAMES}
              value={form.kind}
              onChange={(kind) => onChange(withKind(form, kind))}
            />
          )}
        </div>
        {results && results.voters > 0 && (
          <p class="notice accent small">
            People have voted. A correction to the wording{poll?.scored && ' or the right answer'} keeps their votes,
            and leaves a trace that the audience, the report and exports show. To ask something else, duplicate the
            poll.
          </p>
        )}
        <TextField
          label="Question"
          type="lines"
          placeholder="What would you like to ask?"
          value={form.title}
          problem={problems.title}
          onChange={(title) => onChange({ ...form, title })}
        />
        {hasOptions(form) && (
          <OptionsField
            rows={form.options}
            scored={hasTicks(form)}
            problem={problems.options}
            onChange={(options) => onChange({ ...form, options })}
          />
        )}
        <SettingFields form={form} problems={problems} onChange={onChange} />
        <div class="save-bar stack">
          <div role="status" class="notice warn">
            {!poll && !isNew && 'This poll has been deleted. Saving adds it again, as a draft.'}
            {poll && !saving.busy && <OtherHostsEdit poll={poll} edit={edit} onSaveOver={checked(saving.saveOver)} />}
          </div>
          <Failure error={saving.error} names={fieldNames(form)} />
          {saving.refused && (
            <div class="row">
              <button type="button" class="button primary" onClick={checked(saving.runAgain)}>
                Run again with these changes
              </button>
              <button type="button" class="button" onClick={checked(saving.saveAsNew)}>
                Save as a new draft
              </button>
            </div>
          )}
          <div class="row">
            <button type="submit" class={`button ${saving.refused ? '' : 'primary'}`} aria-disabled={saving.busy}>
              Save
            </button>
            <button type="button" class="button quiet" onClick={onDiscard}>
              Discard
            </button>
          </div>
        </div>
      </form>
      {asking && (
        <Dialog
          title="Delete the board’s items?"
          confirm="Delete them and save"
          danger
          onConfirm={async () => saving.save()}
          onClose={() => setAsking(false)}
        >
          <p>
            Only a board has items, so changing its kind deletes the {count(itemsAtStake, 'item')} on it. To keep them,
            leave this a board and write a new poll.
          </p>
        </Dialog>
      )}
      <section class="preview" aria-label="Preview">
        <p class="hint">On a phone. Try it: nothing is sent.</p>
        <div class="phone stack">
          <h3 dir="auto">{preview.title}</h3>
          <AnswerPreview poll={preview} />
        </div>
      </section>
    </div>
  );
}
