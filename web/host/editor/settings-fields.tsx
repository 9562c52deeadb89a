import type { JSX } from 'preact';
import { CheckField, SelectField, TextField } from '../ui/fields.tsx';
import { MODERATION, RESULTS, SETTINGS, STYLES } from '../wording.ts';
import { type PollForm, withResults } from './form.ts';
import type { Problems } from './problems.ts';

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
      type={field.endsWith('Label') ? 'text' : field === 'min' || field === 'max' ? 'signed' : 'number'}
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
          <SelectField label={SETTINGS.style} choices={STYLES} {...bind('style')} />
          {stars ? (
            typed('max', 'Number of stars')
          ) : (
            <div class="field-pair">
              {typed('min', SETTINGS.min)}
              {typed('max', SETTINGS.max)}
            </div>
          )}
          {typed('minLabel', SETTINGS.minLabel, 'Optional, such as “Not at all”.')}
          {typed('maxLabel', SETTINGS.maxLabel, 'Optional, such as “Very much”.')}
        </div>
      )}
      <div class="field-grid">
        {kind === 'choice' && typed('maxChoices', SETTINGS.maxChoices)}
        {kind === 'quiz' && (
          <>
            {typed('points', SETTINGS.points)}
            {typed('speedPoints', SETTINGS.speedPoints, 'They run out with the countdown, or in 30 seconds.')}
            {typed('maxChoices', SETTINGS.maxChoices, 'Above 1, they must pick exactly the right ones.')}
          </>
        )}
        {kind === 'words' && typed('maxWords', SETTINGS.maxWords)}
        {(kind === 'words' || kind === 'text' || kind === 'board') && (
          <SelectField label={SETTINGS.moderation} choices={MODERATION} {...bind('moderation')} />
        )}
        <SelectField
          label={SETTINGS.results}
          choices={kind === 'quiz' ? secretResults : RESULTS}
          value={form.results}
          onChange={(results) => onChange(withResults(form, results))}
        />
        {typed('seconds', SETTINGS.seconds, 'Leave it empty to close it yourself.')}
      </div>
      {kind === 'board' && (
        <CheckField
          label={SETTINGS.audienceItems}
          hint="You can add yours once the board is saved."
          {...bind('audienceItems')}
        />
      )}
      <CheckField
        label={kind === 'board' ? 'People may take back an upvote' : SETTINGS.allowChange}
        {...bind('allowChange')}
      />
    </>
  );
}
