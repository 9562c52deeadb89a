import type { Figure } from '../measure/sheet.ts';
import type { Target } from '../measure/target.ts';
import type { Report, ScenarioReport } from './report.ts';

export function formatNumber(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/** What belongs beside any figure of the report. */
export function conditions({ machine, mongodb, url, runs, scale, profiled }: Report): string[] {
  const { cores, cpu, memoryGiB, system, node } = machine;
  const hardware = `${cores} cores (${cpu}), ${memoryGiB} GiB, ${system}, Node ${node}`;
  const execution = mongodb?.execution === 'unknown' ? 'not known whether emulated' : mongodb?.execution;
  return [
    mongodb ? `${hardware}; MongoDB ${mongodb.version} (${execution})` : `${url}, with load from ${hardware}`,
    runs === 1 ? 'One run' : `Medians of ${runs} runs, with the lowest and the highest`,
    ...(scale === 1 ? [] : [`At ${scale} of the full scale. The headings and the targets are for the full scale`]),
    ...(profiled ? ['With the profiler on, which slows Tallyroom'] : []),
  ];
}

function figureLine({ name, median, min, max, unit, runs }: Figure): string {
  const spread = runs.length > 1 ? `${formatNumber(min)} to ${formatNumber(max)}` : '';
  return `    ${name.padEnd(38)}${formatNumber(median).padStart(9)} ${unit.padEnd(13)}${spread}`.trimEnd();
}

function targetLine({ name, measured, relation, bound, met }: Target): string {
  const wanted = `${relation} ${formatNumber(bound)}`;
  if (measured === null) return `  ?       ${name}: not measured (${wanted})`;
  return `  ${met ? 'met   ' : 'MISSED'}  ${name}: ${formatNumber(measured)} (${wanted})`;
}

function scenarioText({ name, summary, seconds, error, figures, targets }: ScenarioReport): string {
  const subjects = [...new Set(figures.map((figure) => figure.subject))];
  return [
    `${name}: ${summary} (took ${Math.round(seconds)} s)`,
    ...(error === null ? [] : [`  FAILED  ${error}`]),
    ...subjects.flatMap((subject) => [`  ${subject}`, ...figures.filter((f) => f.subject === subject).map(figureLine)]),
    ...targets.map(targetLine),
  ].join('\n');
}

function overview({ name, error, targets }: ScenarioReport): string {
  const met = targets.filter((target) => target.met).length;
  return `${name.padEnd(12)}${error === null ? `met ${met} of ${targets.length} targets` : 'FAILED'}`;
}

export function reportText(report: Report): string {
  const load = `Load average at the start: ${formatNumber(report.machine.loadAverage)}`;
  const { scenarios } = report;
  const head = [...conditions(report), load].join('\n');
  return [head, ...scenarios.map(scenarioText), scenarios.map(overview).join('\n')].join('\n\n');
}
