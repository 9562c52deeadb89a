import { REQUESTS } from '../../../model/events.ts';
import type { Vote, VoteReply } from '../../../model/index.ts';
import { ballotView } from '../../../model/views.ts';
import { isOwn } from '../../../model/visibility.ts';
import { castVote } from '../../rooms/votes/cast-vote.ts';
import { type EventHandler, guestOf, voterOf } from './event.ts';

const REMEMBERED_POLLS = 10;

export const vote: EventHandler<'vote', Omit<Vote, 'answer'> & { answer: unknown }> = {
  schema: REQUESTS.vote,

  async handle(caller, input) {
    const { core, room, socket } = caller;
    const { voter, device } = voterOf(caller);
    const receivedAt = core.store.clock.now();
    const seemsFirst = !caller.votedIn.includes(input.poll);
    if (seemsFirst) caller.votedIn = [...caller.votedIn, input.poll].slice(-REMEMBERED_POLLS);
    const guest = guestOf(caller);
    const reply = await castVote(core, { ...input, room: room.code, voter, device, guest, receivedAt, seemsFirst });
    const { ballot } = reply;
    if (!ballot) return reply;
    // After the acknowledgement, which is what the voter is waiting for.
    if (isOwn(ballot, { device })) setImmediate(() => core.liveRooms.shareBallot(room.code, voter, ballot, socket));
    return { ...reply, ballot: ballotView(ballot, { device }) } as VoteReply;
  },
};
