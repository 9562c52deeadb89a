/** A failure to start whose message says what to do. The command line prints it with no stack. */
export class StartError extends Error {}
