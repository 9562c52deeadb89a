import { z } from 'zod';
import { isRightAnswer, LIMITS } from '../index.ts';
import { list } from '../input/list.ts';
import { invalid } from '../input/parse.ts';
import type { PollKind } from './kind.ts';
import { checkMaxChoices, countsByOption, idsOf, labelsOf, optionLabels, parseOptionSet } from './options.ts';

/** Without a countdown, the points for speed run out over this long. */
const UNTIMED_SECONDS = 30;
const pointsField = z.int().min(0).max(LIMITS.quizPoints).optional();

export const quiz: PollKind<'quiz'> = {
  fields: z.object({
    options: optionLabels(LIMITS.options),
    correct: list(z.int().min(0), 1, LIMITS.options),
    maxChoices: z.int().min(1).optional(),
    points: pointsField,
    speedPoints: pointsField,
  }),

  define({ correct: positions, maxChoices = 1, points = 500, speedPoints = 500 }, options) {
    const correct = options.filter((_, position) => positions.includes(position)).map((option) => option.id);
    if (correct.length !== positions.length) {
      throw invalid('correct', `Must list different positions of options, from 0 to ${options.length - 1}`);
    }
    if (maxChoices > 1 && maxChoices < correct.length) {
      throw invalid('maxChoices', `Too few to pick all ${correct.length} right options`);
    }
    return { correct, maxChoices: checkMaxChoices(maxChoices, options), points, speedPoints };
  },

  describe: ({ options, settings }) => ({
    ...settings,
    options: labelsOf(options),
    correct: settings.correct.map((id) => options.findIndex((option) => option.id === id)),
  }),

  meaning: ({ options, settings: { correct: _, ...rules }, seconds }) => [idsOf(options), rules, seconds],
  correctable: ['correct'],
  parse: ({ options, settings }, input) => parseOptionSet(options, settings.maxChoices, input),
  count: (poll, answer) =>
    [...answer, ...(isRightAnswer(poll.settings, answer) ? ['right'] : [])].map((counter) => [counter, 1]),
  present: ({ options }, counters) => ({ counts: countsByOption(options, counters), right: counters.right ?? 0 }),

  score: {
    withoutSolution: ({ maxChoices, points, speedPoints }) => ({ maxChoices, points, speedPoints }),
    points(poll, answer, elapsedMs) {
      if (!isRightAnswer(poll.settings, answer)) return 0;
      const timeLeft = Math.max(0, 1 - elapsedMs / ((poll.seconds ?? UNTIMED_SECONDS) * 1000));
      return poll.settings.points + Math.round(poll.settings.speedPoints * timeLeft);
    },
  },
};
