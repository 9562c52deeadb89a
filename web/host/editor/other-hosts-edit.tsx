import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';
import { kindName } from '../../kinds/host-view.tsx';
import { changedFields, clashingFields } from './changes.ts';
import { formOf, settingsOf } from './poll-form.ts';
import type { Edit } from './use-unsaved.ts';

/** What another host has done to the poll since this edit began. */
export function OtherHostsEdit(props: { poll: Poll; edit: Edit; onSaveOver(event: Event): void }): JSX.Element | null {
  const { poll, edit } = props;
  const theirs = formOf(poll);
  if (changedFields(edit.base, theirs).length === 0) return null;
  const clashes = clashingFields(edit.base, edit.form, theirs);
  if (clashes.length === 0) return <p>Another host has edited this poll. Saving keeps their changes and yours.</p>;

  const quoted = (texts: string[]): string => texts.map((text) => `“${text}”`).join(', ');
  const described: Record<string, string> = {
    kind: `Kind: ${kindName(poll)}`,
    title: `Question: ${quoted([poll.title])}`,
    options: `Options: ${quoted(poll.options.map(({ label }) => label))}`,
    correct: `Right: ${quoted(theirs.options.filter((row) => row.correct).map(({ label }) => label))}`,
  };
  return (
    <div class="stack">
      <p>Another host has changed what you are changing. Your version is not saved yet. Theirs differs in:</p>
      <ul>
        {clashes.map((field) => (
          <li key={field}>{settingsOf(poll)[field]?.label ?? described[field]}</li>
        ))}
      </ul>
      <div class="row">
        <button type="button" class="button small" onClick={props.onSaveOver}>
          Replace theirs with mine
        </button>
      </div>
    </div>
  );
}
