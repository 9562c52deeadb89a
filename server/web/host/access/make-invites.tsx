import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useHost } from '../host-context.ts';
import { Ask } from '../ui/dialog.tsx';
import { Segments, TextField } from '../ui/fields.tsx';
import { count } from '../wording.ts';

export function MakeInvites({ onMade }: { onMade(): void }): JSX.Element {
  const { client, say } = useHost();
  const [way, setWay] = useState<'names' | 'number'>('names');
  const [names, setNames] = useState('');
  const [number, setNumber] = useState('30');

  async function make(): Promise<void> {
    const labels = names.split('\n').filter((line) => line.trim() !== '');
    const made = await client.createInvites(way === 'names' ? { labels } : { count: Number(number) });
    if (way === 'names') setNames('');
    say(`Made ${count(made.length, 'invite')}.`);
    onMade();
  }

  return (
    <Ask label="Make invites" look="primary" title="Make invites" confirm="Make them" onConfirm={make}>
      <Segments label="How" choices={{ names: 'With names', number: 'Without names' }} value={way} onChange={setWay} />
      {way === 'names' ? (
        <TextField
          label="Names"
          hint="One on each line. A column from a spreadsheet can be pasted."
          type="lines"
          required
          value={names}
          onChange={setNames}
        />
      ) : (
        <TextField label="How many" type="number" required value={number} onChange={setNumber} />
      )}
    </Ask>
  );
}
