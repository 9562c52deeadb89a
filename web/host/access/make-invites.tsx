import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TallyroomError } from 'tallyroom-client';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { CheckField, Segments, TextField } from '../ui/fields.tsx';

export function MakeInvites(): JSX.Element {
  const { client, state, say } = useHost();
  const [way, setWay] = useState<'names' | 'number'>('names');
  const [names, setNames] = useState('');
  const [number, setNumber] = useState('30');
  const [repeats, setRepeats] = useState<{ among: string; allowed: boolean }>();
  // The host allows the repeats that they were shown. After an edit, or a co-host's invites, there may be others.
  const among = `${state.invitesVersion} ${names}`;
  const shown = repeats?.among === among ? repeats : undefined;

  async function make(): Promise<void> {
    const labels = names.split('\n').filter((line) => line.trim() !== '');
    const wanted = way === 'names' ? { labels, allowRepeats: shown?.allowed } : { count: Number(number) };
    const made = await client.createInvites(wanted).catch((error: TallyroomError) => {
      if (error.reason === 'repeated') setRepeats({ among, allowed: false });
      throw error;
    });
    if (way === 'names') setNames('');
    say(`Made ${count(made.length, 'invite')}.`);
  }

  return (
    <Ask label="Make invites" look="primary" title="Make invites" confirm="Make them" onConfirm={make}>
      <Segments label="How" choices={{ names: 'With names', number: 'Without names' }} value={way} onChange={setWay} />
      {way === 'names' ? (
        <TextField
          label="Names"
          hint="One on each line. A column from a spreadsheet can be pasted. Each person sees their own."
          type="lines"
          required
          value={names}
          onChange={setNames}
        />
      ) : (
        <TextField label="How many" type="number" required value={number} onChange={setNumber} />
      )}
      {way === 'names' && shown && (
        <CheckField
          label="These are different people with the same name"
          hint="Each gets a vote. For someone who lost their link, use Replace link instead."
          value={shown.allowed}
          onChange={(allowed) => setRepeats({ among, allowed })}
        />
      )}
    </Ask>
  );
}
