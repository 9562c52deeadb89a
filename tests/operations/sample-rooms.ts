// The rooms in a dump, made through the API and the socket. Each function returns a room and its voters.
import { createRoom, optionIds } from '../support/api.ts';
import { enter } from './room-state.ts';

const browsers = (count: number) => Array.from({ length: count }, (_, index) => ({ voter: `a-voter-secret-${index}` }));

/** Lets the voters in, runs `story` with a way for each to send events, and lets them out. */
async function attend(room, voters, story) {
  const sockets = await Promise.all(voters.map(async (voter) => (await enter(room, voter)).socket));
  let seq = 0;
  const people = sockets.map((socket) => {
    async function send(event: string, payload: object) {
      const reply = await socket.emitWithAck(event, payload);
      if (!reply.ok) throw new Error(`${event} was refused: ${reply.message}`);
      return reply;
    }
    return { send, vote: (poll, answer, item?) => send('vote', { poll: poll.id, answer, item, seq: ++seq }) };
  });
  await story(people).finally(() => sockets.map((socket) => socket.close()));
  return { room, voters };
}

async function voteOnce(room, people) {
  const poll = await room.open();
  for (const [index, person] of people.entries()) await person.vote(poll, [optionIds(poll)[index % 3]]);
  return poll;
}

async function countedKinds(room, [ann, bo, cy]) {
  const choice = await voteOnce(room, [ann, bo, cy]);
  await bo.vote(choice, [optionIds(choice)[0]]);
  await cy.vote(choice, null);

  const ranking = await room.open({ kind: 'ranking', options: ['Oslo', 'Lima', 'Pune'] });
  const [oslo, lima, pune] = optionIds(ranking);
  await ann.vote(ranking, [oslo, lima, pune]);
  await bo.vote(ranking, [lima, oslo]);
  await cy.vote(ranking, [pune, lima]);
  await room.act(ranking, 'close');

  const scale = await room.open({ kind: 'scale', results: 'host' });
  await ann.vote(scale, 5);
  await bo.vote(scale, 2);
  await cy.vote(await room.act(scale, 'rerun'), 3);

  const quiz = await room.open({ kind: 'quiz', options: ['Six', 'Seven'], correct: [1], seconds: 600 });
  for (const [index, player] of [ann, bo, cy].entries()) {
    const reply = await player.send('nickname', { name: ['Ánn', '博', 'Rude'][index] });
    await player.vote(quiz, [optionIds(quiz)[index === 1 ? 0 : 1]]);
    if (player === cy) await room.send('PATCH', `/players/${reply.player.id}`, { state: 'hidden' });
  }
  await room.act(quiz, 'close');
  await room.draft();
}

async function writtenKinds(room, [ann, bo, cy]) {
  const itemsOf = async (poll, state = 'visible') =>
    (await room.send('GET', `/polls/${poll.id}/items?state=${state}`)).items;
  const moderate = (poll, item, change) => room.send('PATCH', `/polls/${poll.id}/items/${item.id}`, change);

  const words = await room.open({ kind: 'words' });
  await ann.vote(words, ['Café', 'مرحبا', '👩‍👩‍👧']);
  await bo.vote(words, ['café ', 'C++']);
  await cy.vote(words, ['spam']);
  await moderate(
    words,
    (await itemsOf(words)).find(({ text }) => text === 'spam'),
    { state: 'hidden' },
  );

  const text = await room.open({ kind: 'text', moderation: 'approve' });
  await ann.vote(text, 'Approved');
  await moderate(text, (await itemsOf(text, 'pending'))[0], { state: 'visible' });
  await bo.vote(text, 'Still pending');
  await cy.vote(text, 'Taken back');
  await cy.vote(text, null);

  const board = await room.open({ kind: 'board' });
  const fromHost = await room.send('POST', `/polls/${board.id}/items`, { text: 'From the host', key: 'agenda' });
  const { item } = await ann.send('submit', { poll: board.id, key: 'first', text: 'From a voter' });
  for (const voter of [ann, bo, cy]) await voter.vote(board, true, item.id);
  await bo.vote(board, true, fromHost.id);
  await cy.vote(board, null, item.id);
  await moderate(board, fromHost, { pinned: true, answered: true });
}

export async function everyKind(url: string) {
  const room = await createRoom(url, { title: 'Every kind' });
  return attend(room, browsers(3), async (people) => {
    await countedKinds(room, people);
    await writtenKinds(room, people);
  });
}

export async function invited(url: string) {
  const room = await createRoom(url, { title: 'Invited', identity: 'invite' });
  const { invites } = await room.send('POST', '/invites', { labels: ['Seat 1', 'Seat 2', 'Seat 3'] });
  const [revoked, ...voters] = invites.map(({ token }) => ({ invite: token }));
  await attend(room, [revoked, ...voters], (people) => voteOnce(room, people));
  await room.send('POST', `/invites/${invites[0].id}/revoke`);
  return { room, voters, refused: { auth: revoked, reason: 'invite_revoked' } };
}

export async function signedIn(url: string) {
  const room = await createRoom(url, { title: 'Signed in', identity: 'jwt' });
  return attend(room, [{ sub: 'user-1' }, { sub: 'user-2' }], (people) => voteOnce(room, people));
}

export async function locked(url: string) {
  const room = await createRoom(url, { title: 'Locked' });
  const [newcomer, ...voters] = browsers(3);
  // The second gets in, and does not vote.
  await attend(room, voters, ([first]) => voteOnce(room, [first]));
  await room.send('PATCH', '', { locked: true });
  return { room, voters, refused: { auth: newcomer, reason: 'locked' } };
}
