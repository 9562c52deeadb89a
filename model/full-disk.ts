/** The system's, and MongoDB's OutOfDiskSpace. */
const CODES: unknown[] = ['ENOSPC', 'EDQUOT', 14031];
/** As other programs pass it on. The last is Atlas's. */
const WORDS = /no space left on device|disk quota exceeded|not enough space on the disk|over your space quota/i;

/** Whether an error, or a program's output, tells of a full disk. */
export function tellsOfFullDisk(report: unknown): boolean {
  if (!(report instanceof Error)) return typeof report === 'string' && WORDS.test(report);
  return ('code' in report && CODES.includes(report.code)) || WORDS.test(report.message);
}
