import type { Figure } from '../measure/sheet.ts';
import type { Report } from './report.ts';
import { conditions, formatNumber } from './text.ts';

const WIDTH = 760;
const ROW = 26;
const BARS = { left: 200, width: 470 };
const STYLE =
  'text{font:14px system-ui,sans-serif;fill:#1f2933}.head{font-weight:600}.note{font-size:12px;fill:#52606d}';

function text(x: number, y: number, content: string, attributes = ''): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

function bar({ subject, median, min, max }: Figure, y: number, longest: number): string {
  const contender = subject.split(': ')[1] ?? '';
  const x = (rate: number): number => Math.round(BARS.left + (rate / longest) * BARS.width);
  const colour = contender === 'Tallyroom' ? '#2563eb' : contender.startsWith('bare') ? '#cbd2d9' : '#7b8794';
  return [
    text(BARS.left - 10, y, contender, 'text-anchor="end"'),
    `<rect x="${BARS.left}" y="${y - 14}" width="${Math.max(1, x(median) - BARS.left)}" height="18" fill="${colour}"/>`,
    `<path d="M${x(min)} ${y - 5}H${x(max)}" stroke="#1f2933"/>`,
    text(x(max) + 8, y, formatNumber(median)),
  ].join('');
}

/** The rates of the `throughput` scenario, as an SVG bar chart. */
export function chart(report: Report): string {
  const figures = report.scenarios.find(({ name }) => name === 'throughput')?.figures ?? [];
  const rates = figures.filter(({ name }) => name === 'rate');
  if (rates.length === 0) throw new Error('The report has no figures of the throughput scenario.');
  const longest = Math.max(...rates.map(({ max }) => max));

  const parts: string[] = [];
  let y = 0;
  const down = (rows: number): number => {
    y += Math.round(rows * ROW);
    return y;
  };
  for (const workload of new Set(rates.map(({ subject }) => subject.split(': ')[0] as string))) {
    parts.push(text(16, down(1.3), `Acknowledged ${workload} a second, on one poll`, 'class="head"'));
    for (const rate of rates) if (rate.subject.startsWith(workload)) parts.push(bar(rate, down(1), longest));
  }
  down(0.5);
  for (const line of conditions(report)) parts.push(text(16, down(0.7), line, 'class="note"'));

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${down(0.6)}" width="${WIDTH}" role="img">`,
    `<title>Votes a second on one poll</title><style>${STYLE}</style><rect width="100%" height="100%" fill="#fff"/>`,
    ...parts,
    '</svg>\n',
  ].join('\n');
}
