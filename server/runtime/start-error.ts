/** A failure to start whose message says what to do. The command line prints it with no stack. */
export class StartError extends Error {}

export class FullDiskError extends StartError {
  constructor(place: string, advice: string) {
    super(`The disk that holds ${place} is full. ${advice}`);
  }
}
