import type { JSX } from 'preact';
import { EXPORT_FORMATS, type ExportContent, type ExportFormat } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { Entry, Panel } from '../ui/panel.tsx';
import { useRequest } from '../ui/use-request.ts';
import { download } from './download.ts';

const FORMATS: Record<ExportFormat, string> = { csv: 'CSV', xlsx: 'Excel', json: 'JSON' };

const CONTENTS: Array<[ExportContent, title: string, hint: string]> = [
  ['results', 'Results', 'The totals of every poll.'],
  ['ballots', 'Ballots', 'Each answer on its own row, with nothing that says who gave it.'],
  ['scores', 'Quiz scores', 'Each player’s answers and points, by nickname.'],
  ['polls', 'Polls', 'The questions and settings, ready to import into another room.'],
  ['all', 'Everything', 'All of these in one file.'],
];

export function ExportPanel({ onReport }: { onReport(): void }): JSX.Element {
  const { client, state, attempt, say } = useHost();
  const { busy, run } = useRequest();
  const hasQuiz = state.polls.some((poll) => poll.scored);

  async function save(content: ExportContent, format: ExportFormat): Promise<void> {
    say('Preparing the file…');
    const file = await client.exportFile({ content, format });
    download(file);
    say(`Downloaded ${file.name}`);
  }

  return (
    <Panel title="Export">
      <Entry title="Report" hint="Every poll’s chart, to print or save as a PDF.">
        <button type="button" class="button small" onClick={onReport}>
          Open the report
        </button>
      </Entry>
      {CONTENTS.filter(([content]) => hasQuiz || content !== 'scores').map(([content, title, hint]) => (
        <Entry key={content} title={title} hint={hint}>
          {EXPORT_FORMATS.filter((format) => content !== 'all' || format !== 'csv').map((format) => (
            <button
              key={format}
              type="button"
              class="button small"
              aria-label={`${title} as ${FORMATS[format]}`}
              aria-disabled={busy}
              onClick={() => run(() => attempt(() => save(content, format)))}
            >
              {FORMATS[format]}
            </button>
          ))}
        </Entry>
      ))}
    </Panel>
  );
}
