import { describe } from 'vitest';
import { useStage } from './stage.ts';
import { boardStories } from './stories/boards.ts';
import { browserStories } from './stories/browser.ts';
import { connectionStories } from './stories/connection.ts';
import { exitStories } from './stories/exit.ts';
import { httpStories } from './stories/http.ts';
import { votingStories } from './stories/voting.ts';

// One file, so that they share one server and one database.
const stage = useStage();

describe('a vote', () => votingStories(stage));
describe('a board', () => boardStories(stage));
describe('over HTTP', () => httpStories(stage));
describe('in Chromium, on plain HTTP', () => browserStories(stage));
describe('Node', () => exitStories(stage));
describe('a connection', () => connectionStories(stage));
