import type { NewPoll } from 'tallyroom-client';

export const DEMO_TITLE = 'Demo, with a simulated audience';

export const DEMO_POLLS: NewPoll[] = [
  {
    kind: 'choice',
    title: 'Where should the next offsite be?',
    options: ['By the sea', 'In the mountains', 'In a big city', 'On a night train'],
  },
  { kind: 'words', title: 'What makes a talk worth staying awake for?' },
  {
    kind: 'ranking',
    title: 'Rank what we should build next',
    options: ['Offline mode', 'Faster search', 'A public API', 'Dark theme', 'Calendar sync'],
  },
  { kind: 'scale', title: 'How was your week?', min: 0, max: 10, minLabel: 'Rough', maxLabel: 'Splendid' },
  { kind: 'text', title: 'What is one thing that we should change?' },
  { kind: 'board', title: 'Questions for the speaker' },
  {
    kind: 'quiz',
    title: 'Which planet takes longest to turn on its axis?',
    options: ['Mercury', 'Venus', 'Mars', 'Neptune'],
    correct: [1],
  },
];

// What the simulated voters say. Entries near the front come up more often.

export const WORDS: string[] = (
  'stories,live demos,humour,honesty,pace,pictures,real numbers,surprise,brevity,questions,coffee,energy,mistakes,' +
  'a clear point,examples,curiosity,big fonts,no bullet points,claridad,好奇心,شغف,🎉'
).split(',');

export const OPINIONS: string[] = [
  'Fewer meetings, and shorter ones',
  'Write decisions down where everyone can find them',
  'One quiet afternoon a week',
  'Show unfinished work sooner',
  'Let new people fix the setup guide in their first week',
  'Retire one old feature for each new one',
  'More time with customers',
  'Better chairs',
];

export const QUESTIONS: string[] = [
  'What would you do differently if you started again today?',
  'Which part took far longer than you expected?',
  'How do you decide what not to build?',
  'Will the slides be shared afterwards?',
  'What is the smallest team that this would work for?',
  'What broke first when it grew?',
];
