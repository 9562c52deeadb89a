/**
 * Counts Vitest's results. A file that fails outside its tests counts as one failure, and so does a failed run that
 * blames no file.
 * @param {{status: string, assertionResults: {status: string}[]}[]} files
 * @param {number} exitCode
 * @returns {string}
 */
export function summaryLine(files, exitCode) {
  let passed = 0;
  let failed = 0;
  for (const { status, assertionResults: tests } of files) {
    passed += tests.filter((test) => test.status === 'passed').length;
    failed += Math.max(tests.filter((test) => test.status === 'failed').length, status === 'failed' ? 1 : 0);
  }
  return `${passed} passed, ${Math.max(failed, exitCode === 0 ? 0 : 1)} failed`;
}
