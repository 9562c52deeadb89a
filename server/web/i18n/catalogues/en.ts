export default {
  joinHeading: 'Join a room',
  joinCode: 'Room code',
  joinButton: 'Join',
  noSuchRoom: 'There is no room with this code. Check it and try again.',
  errorUnavailable: 'The server cannot be reached. Try again.',
  errorRateLimited: 'Too fast. Try again in a moment.',
};
