/** What both sides of docs/protocol.md must agree on. */

import { Fault } from '../../core/fault.js';
import type { Game, Move } from '../../core/game.js';

export const PROTOCOL_VERSION = 1;

export const LIMITS = {
  lineBytes: 1 << 20,
  /** Of our messages, written but not yet read by the bot. */
  unreadBytes: 64 << 20,
  /** Held at one time. */
  states: 100_000,
  /** In one request. */
  playouts: 1_000_000,
} as const;

export interface Message {
  readonly type: string;
  readonly [key: string]: unknown;
}

/** A fault whose `evidence`, the bot's own words, may differ between runs and so stays out of the cause. */
export class BotFault extends Fault {
  constructor(
    kind: Fault['kind'],
    message: string,
    readonly evidence: string = '',
  ) {
    super(kind, message);
  }
}

export function parseMessage(line: string): Message {
  let value: Partial<Message> | null;
  try {
    value = JSON.parse(line);
  } catch {
    throw new BotFault('garbage', 'wrote a line that is not JSON', line);
  }
  if (typeof value?.type === 'string') return value as Message;
  throw new BotFault('garbage', 'wrote JSON that is not an object with a "type"', line);
}

/** The move among `legal` that the text names. */
export function findMove(game: Game, legal: readonly Move[], text: string): Move | undefined {
  const move = game.parseMove(text);
  return move !== undefined && legal.includes(move) ? move : undefined;
}
