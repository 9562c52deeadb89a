import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type ImportPreview, pollOf } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { Failure } from '../ui/failure.tsx';
import { TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/panel.tsx';
import { useRequest } from '../ui/use-request.ts';
import { count } from '../wording.ts';
import { download } from './download.ts';
import { ImportedPoll } from './imported-poll.tsx';

export function ImportPanel({ onImported }: { onImported(): void }): JSX.Element {
  const { client, attempt, until, say } = useHost();
  const { busy, error, run } = useRequest();
  const [file, setFile] = useState<File>();
  const [sheet, setSheet] = useState('');
  const [preview, setPreview] = useState<ImportPreview>();

  function check(chosen: File, sheetName: string): void {
    void run(async () => {
      setFile(chosen);
      setSheet(sheetName);
      setPreview(undefined);
      // A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile.
      const copy = new File([await chosen.arrayBuffer()], chosen.name);
      setFile(copy);
      setPreview(await client.previewImport(copy, { sheet: sheetName || undefined }));
    });
  }

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.[0]) check(input.files[0], '');
    // Or choosing the same file again, once it is mended, would do nothing.
    input.value = '';
  }

  async function add(chosen: File): Promise<void> {
    const { polls } = await client.importPolls(chosen, { sheet: sheet || undefined });
    await until((state) => polls.every(({ id }) => pollOf(state, id)));
    say(`Imported ${count(polls.length, 'poll')}.`);
    onImported();
  }

  const template = (format: 'csv' | 'xlsx', name: string): JSX.Element => (
    <button
      type="button"
      class="button quiet small"
      onClick={() => attempt(() => client.getImportTemplate(format).then(download))}
    >
      {name} template
    </button>
  );

  return (
    <Panel title="Import polls">
      <div class="row spread">
        <p class="muted">One row is one poll. You see them before anything is added.</p>
        <div>
          {template('xlsx', 'Excel')}
          {template('csv', 'CSV')}
        </div>
      </div>
      <label class="field">
        A CSV, Excel (.xlsx) or JSON file
        <input class="input" type="file" accept=".csv,.tsv,.txt,.xlsx,.json" onChange={choose} />
      </label>
      {file && (
        <p role="status">
          <bdi>{file.name}</bdi>:{' '}
          {preview ? count(preview.polls.length, 'poll') : busy ? 'reading…' : 'nothing imported'}
        </p>
      )}
      <Failure error={error} />
      {file && !preview && !busy && /\.xlsx$/i.test(file.name) && /sheet/i.test(error?.message ?? '') && (
        <div class="inline-form">
          <TextField label="Name of the sheet to read" value={sheet} onChange={setSheet} />
          <button type="button" class="button" onClick={() => check(file, sheet)}>
            Read it
          </button>
        </div>
      )}
      {file && preview && (
        <>
          {preview.notes.map((note) => (
            <p key={note} class="notice warn">
              {note}
            </p>
          ))}
          <div class="row">
            <button type="button" class="button primary" aria-disabled={busy} onClick={() => run(() => add(file))}>
              Add {count(preview.polls.length, 'draft')}
            </button>
            <button type="button" class="button quiet" onClick={() => setFile(undefined)}>
              Cancel
            </button>
          </div>
          <ol class="text-rows">
            {preview.polls.map((poll, index) => (
              <ImportedPoll key={index} poll={poll} />
            ))}
          </ol>
        </>
      )}
    </Panel>
  );
}
