// Draws the chart of docs/operator/performance.md from what `npm run bench -- --json` printed, and prints that report as text.
import { readFileSync, writeFileSync } from 'node:fs';
import { chart } from './report/chart.ts';
import { reportText } from './report/text.ts';

const [source, destination] = process.argv.slice(2);
if (!source || !destination) {
  console.error('Usage: npm run bench:chart -- REPORT.json CHART.svg');
  process.exit(2);
}
try {
  const report = JSON.parse(readFileSync(source, 'utf8'));
  console.log(reportText(report));
  writeFileSync(destination, chart(report));
} catch (error) {
  console.error(`Could not draw ${source}: ${(error as Error).message}`);
  process.exitCode = 1;
}
