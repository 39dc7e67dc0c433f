/** Reproducing a forfeit from its record. */

import { InputError } from '../core/errors.js';
import { findAgent } from '../loading/agent-source.js';
import type { AgentSpec } from '../loading/agent-spec.js';
import { findGame } from '../loading/game-source.js';
import type { Hosting } from '../match/plan.js';
import type { CheckedRecord } from '../records/reader.js';
import { WorkerFailure } from '../workers/pool/pool.js';
import { AgentClient } from './agent-client.js';
import type { Retraced } from './retrace.js';

export interface Reproduction extends Retraced {
  readonly outcome: 'same fault' | 'other fault' | 'gets through' | 'departs';
}

export interface ReproduceOptions extends Hosting {
  readonly agent: AgentSpec;
  /** A built-in game's name, or the path of a module. */
  readonly game: string;
  readonly moveTimeout: number;
}

/** A timeout is the same fault under any limit. */
function essence(cause: string): string {
  return cause.startsWith('timeout:') ? 'timeout' : cause;
}

export async function reproduce(
  { record, variant, deal }: CheckedRecord,
  { agent, game, ...limits }: ReproduceOptions,
): Promise<Reproduction> {
  const { forfeit, agentSeeds, moves } = record;
  if (forfeit === undefined || agentSeeds === undefined)
    throw new InputError('--agent needs a record with "forfeit" and "agentSeeds", as in forfeits.jsonl.');
  const { seat } = forfeit;
  const source = await findGame(game, process.cwd());
  const client = new AgentClient([await findAgent(agent, process.cwd())], { workers: 1, ...limits });
  return client.during(async () => {
    const setup = client.setupFor({ source, variant });
    await client.identify(setup, 0);
    const found = await client
      .run(setup, 'retrace', { deal, moves, seat, seed: agentSeeds[seat] })
      .catch((error: unknown): Retraced => {
        if (!(error instanceof WorkerFailure) || error.place.busy !== seat) throw error;
        return { played: error.place.choices.length, cause: error.message };
      });
    const atEnd = found.played === moves.length;
    if (found.cause === undefined) return { outcome: atEnd ? 'gets through' : 'departs', ...found };
    const same = atEnd && essence(found.cause) === essence(forfeit.cause);
    return { outcome: same ? 'same fault' : 'other fault', ...found };
  });
}
