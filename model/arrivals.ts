import { z } from 'zod';
import { LIMITS } from './constants.ts';
import { time } from './input/fields.ts';
import { Refusal } from './refusal.ts';

export const STEP_MS = LIMITS.arrivalStepSeconds * 1000;

const step = z.object({
  at: time.describe(`The start of these ${LIMITS.arrivalStepSeconds} seconds`),
  voters: z.int().describe('How many voters first came then'),
  shutOut: z.int().describe('How many of them have been shut out'),
});

export const arrivals = z.object({
  steps: z.array(step).describe('Oldest first. Steps in which nobody came are left out'),
});

export const newShutOut = z.strictObject({
  since: time
    .min(0)
    .refine((since) => since % STEP_MS === 0, `Must be a multiple of ${STEP_MS}, as the \`at\` of a step is`)
    .describe('The `at` of a step of the arrivals'),
});

export const shutOut = z.object({
  voters: z.int().describe('How many who came since then are shut out, by this request or an earlier one'),
});

/** The voters who first came to an open room within a few seconds. */
export type ArrivalStep = z.infer<typeof step>;
/** The moment from which newcomers are to be shut out. */
export type NewShutOut = z.infer<typeof newShutOut>;
/** What a shut-out came to. */
export type ShutOut = z.infer<typeof shutOut>;

/** When a voter first came to an open room. */
export interface Arrival {
  at: number;
  /** How many shut-outs the room had had. They do not apply to this voter, whatever the clocks say. */
  shutOutsBefore: number;
}

/** A room, or a poll with its copy of the room's list. */
export interface WithShutOuts {
  /** Each time that the host shut out all who had come since a moment, oldest first. */
  shutOuts?: Array<{ since: number; at: number }> | undefined;
}

/** The place in the list of the shut-out that a voter fell under, or -1. Only an open room's voters have an arrival. */
export function shutOutBy({ shutOuts }: WithShutOuts, arrival: Arrival | undefined): number {
  if (!shutOuts || !arrival) return -1;
  return shutOuts.findIndex(({ since }, index) => index >= arrival.shutOutsBefore && arrival.at >= since);
}

export function isShutOut(place: WithShutOuts, arrival: Arrival | undefined): boolean {
  return shutOutBy(place, arrival) >= 0;
}

export function shutOutRefusal(): Refusal {
  return new Refusal('forbidden', 'The host has shut out everyone who came when this voter did.', 'shut_out');
}

export function refuseShutOut(place: WithShutOuts, arrival: Arrival | undefined): void {
  if (isShutOut(place, arrival)) throw shutOutRefusal();
}
