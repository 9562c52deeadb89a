import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type ImportOptions, type ImportPreview, type KeyNotation, pollOf, TallyroomError } from 'tallyroom-client';
import { count } from '../count.ts';
import { useHost } from '../host-context.ts';
import { Failure } from '../ui/failure.tsx';
import { SelectField } from '../ui/fields.tsx';
import { useRequest } from '../ui/use-request.ts';
import { ImportedPoll } from './imported-poll.tsx';

const NOTATIONS: Record<KeyNotation, string> = {
  text: 'The option’s text',
  'from-1': 'Numbers, counted from 1',
  'from-0': 'Numbers, counted from 0',
  letters: 'Letters, from A',
};
const NOT_CHOSEN = { '': 'Choose…' };

/** What the server made of the file under these options. */
interface Reading {
  options: ImportOptions;
  preview?: ImportPreview;
  refusal?: TallyroomError;
}

interface Props {
  file: File;
  onImported(): void;
  onCancel(): void;
}

/** The polls in a chosen file, the ways to read it differently, and the button that adds them. */
export function FilePreview({ file, onImported, onCancel }: Props): JSX.Element {
  const { client, state, until, say } = useHost();
  const adding = useRequest();
  const [options, setOptions] = useState<ImportOptions>({});
  const [reading, setReading] = useState<Reading>();
  const [sheets, setSheets] = useState<string[]>([]);
  const shown = useRef(true);
  // Read once, so that what is imported is what was previewed, even if the file is saved again meanwhile.
  const bytes = useMemo(() => file.arrayBuffer(), [file]);

  useEffect(() => {
    let wanted = true;
    const show = (outcome: Omit<Reading, 'options'>, sheetNames: string[] | undefined): void => {
      if (!wanted) return;
      setReading({ options, ...outcome });
      if (sheetNames) setSheets(sheetNames);
    };
    bytes
      .then((content) => client.previewImport(content, options))
      .then((preview) => show({ preview }, preview.sheets))
      .catch((error) => {
        const unreadable = { code: 'invalid', message: 'The file could not be opened. Choose it again.' } as const;
        const refusal = error instanceof TallyroomError ? error : new TallyroomError(unreadable);
        show({ refusal }, refusal.field === 'sheet' ? refusal.choices : undefined);
      });
    return () => {
      wanted = false;
    };
  }, [client, bytes, options]);

  useEffect(
    () => () => {
      shown.current = false;
    },
    [],
  );

  async function add(): Promise<void> {
    const { polls } = await client.importPolls(await bytes, options);
    await until((now) => polls.every(({ id }) => pollOf(now, id)));
    say(`Imported ${count(polls.length, 'poll')}.`);
    // The host may have gone on to something else meanwhile.
    if (shown.current) onImported();
  }

  const { preview, refusal } = reading?.options === options ? reading : ({} as Partial<Reading>);
  const correctAs = options.correctAs ?? preview?.correctAs;
  const change = (next: ImportOptions): void => setOptions(adding.busy ? options : next);
  const titles = new Set(adding.busy ? [] : state.polls.map(({ title }) => title));
  const repeats = preview?.polls.filter(({ title }) => titles.has(title)).length ?? 0;

  return (
    <>
      <p role="status">
        <bdi>{file.name}</bdi>:{' '}
        {preview ? count(preview.polls.length, 'poll') : refusal ? 'nothing imported' : 'reading…'}
      </p>
      {sheets.length > 1 && (
        <SelectField<string>
          label="Sheet to read"
          choices={{ ...(!options.sheet && NOT_CHOSEN), ...Object.fromEntries(sheets.map((name) => [name, name])) }}
          value={options.sheet ?? ''}
          onChange={(sheet) => change({ sheet })}
        />
      )}
      {(correctAs || refusal?.field === 'correctAs') && (
        <SelectField<string>
          label="Right answers are written as"
          choices={{ ...(!correctAs && NOT_CHOSEN), ...NOTATIONS }}
          value={correctAs ?? ''}
          onChange={(notation) => change({ ...options, correctAs: notation as KeyNotation })}
        />
      )}
      <Failure error={refusal} />
      {refusal?.temporary && (
        <div class="row">
          <button type="button" class="button" onClick={() => change({ ...options })}>
            Try again
          </button>
        </div>
      )}
      {preview && (
        <>
          {preview.notes.length > 0 && (
            <div class="notice warn">
              {preview.notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
            </div>
          )}
          <div class="row">
            <button type="button" class="button primary" aria-disabled={adding.busy} onClick={() => adding.run(add)}>
              Add {count(preview.polls.length, 'draft')}
            </button>
            <button
              type="button"
              class="button quiet"
              aria-disabled={adding.busy}
              onClick={() => adding.busy || onCancel()}
            >
              Cancel
            </button>
          </div>
          <Failure error={adding.error} />
          {repeats > 0 && (
            <p class="notice warn">
              This room already has {count(repeats, 'poll')} with the same {repeats > 1 ? 'titles' : 'title'}.
            </p>
          )}
          <ol class="text-rows">
            {preview.polls.map((poll, index) => (
              <ImportedPoll key={index} poll={poll} repeated={titles.has(poll.title)} />
            ))}
          </ol>
        </>
      )}
    </>
  );
}
