import type { Kind, NewPoll } from '../../../model/index.ts';

const EXAMPLES: { [K in Kind]: NewPoll<K> } = {
  choice: { kind: 'choice', title: 'What shall we have for lunch?', options: ['Soup', 'Salad', 'Pizza'] },
  ranking: {
    kind: 'ranking',
    title: 'What matters most next year?',
    options: ['Speed', 'Quality', 'Price', 'Support'],
    results: 'after-close',
  },
  scale: {
    kind: 'scale',
    title: 'How was the talk?',
    min: 1,
    max: 5,
    minLabel: 'Poor',
    maxLabel: 'Great',
    style: 'stars',
  },
  words: { kind: 'words', title: 'Describe today in a word or two', maxWords: 2 },
  text: { kind: 'text', title: 'What should we change?', moderation: 'approve', allowChange: false },
  board: { kind: 'board', title: 'Questions for the speaker', audienceItems: true },
  quiz: {
    kind: 'quiz',
    title: 'Which of these planets have rings?',
    options: ['Mars', 'Saturn', 'Venus', 'Uranus'],
    correct: [1, 3],
    maxChoices: 2,
    seconds: 20,
    points: 500,
    speedPoints: 500,
  },
};

export const TEMPLATE_POLLS: NewPoll[] = Object.values(EXAMPLES);
