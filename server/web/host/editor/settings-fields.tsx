import type { JSX } from 'preact';
import type { Moderation } from 'tallyroom-client';
import { CheckField, SelectField, TextField } from '../ui/fields.tsx';
import { RESULTS } from '../wording.ts';
import { type PollForm, withResults } from './form.ts';
import type { Problems } from './problems.ts';

const MODERATION: Record<Moderation, string> = {
  none: 'Appears at once',
  approve: 'Waits for my approval',
  private: 'Is for hosts only',
};

type Typed = 'seconds' | 'maxChoices' | 'min' | 'max' | 'minLabel' | 'maxLabel' | 'maxWords' | 'points' | 'speedPoints';

interface Props {
  form: PollForm;
  problems: Problems;
  onChange(form: PollForm): void;
}

/** The settings of the form's kind, then those of every kind. */
export function SettingsFields({ form, problems, onChange }: Props): JSX.Element {
  const { kind } = form;
  const bind = <Field extends keyof PollForm>(field: Field) => ({
    value: form[field],
    onChange: (value: PollForm[Field]) => onChange({ ...form, [field]: value }),
  });
  const typed = (field: Typed, label: string, hint?: string): JSX.Element => (
    <TextField
      label={label}
      hint={hint}
      type={field.endsWith('Label') ? 'text' : 'number'}
      problem={problems[field]}
      {...bind(field)}
    />
  );
  const stars = form.style === 'stars';
  const { live: _live, 'after-vote': _afterVote, ...secretResults } = RESULTS;

  return (
    <>
      {kind === 'scale' && (
        <div class="field-grid">
          <SelectField
            label="People answer with"
            choices={{ numbers: 'A number', stars: 'Stars' }}
            {...bind('style')}
          />
          {stars ? (
            typed('max', 'Number of stars')
          ) : (
            <div class="field-pair">
              {typed('min', 'From')}
              {typed('max', 'To')}
            </div>
          )}
          {typed('minLabel', 'Label for the low end', 'Optional, such as “Not at all”.')}
          {typed('maxLabel', 'Label for the high end', 'Optional, such as “Very much”.')}
        </div>
      )}
      <div class="field-grid">
        {kind === 'choice' && typed('maxChoices', 'Options each person may pick')}
        {kind === 'quiz' && (
          <>
            {typed('points', 'Points for being right')}
            {typed('speedPoints', 'Extra points for speed', 'They run out with the countdown, or in 30 seconds.')}
            {typed('maxChoices', 'Options each person may pick', 'Above 1, they must pick exactly the right ones.')}
          </>
        )}
        {kind === 'words' && typed('maxWords', 'Entries for each person')}
        {(kind === 'words' || kind === 'text' || kind === 'board') && (
          <SelectField label="What people write" choices={MODERATION} {...bind('moderation')} />
        )}
        <SelectField
          label="The audience sees results"
          choices={kind === 'quiz' ? secretResults : RESULTS}
          value={form.results}
          onChange={(results) => onChange(withResults(form, results))}
        />
        {typed('seconds', 'Countdown in seconds', 'Leave it empty to close voting yourself.')}
      </div>
      {kind === 'board' && (
        <CheckField
          label="People may add their own items"
          hint="You can add yours once the board is saved."
          {...bind('audienceItems')}
        />
      )}
      <CheckField
        label={kind === 'board' ? 'People may take back an upvote' : 'People may change their answer'}
        {...bind('allowChange')}
      />
    </>
  );
}
