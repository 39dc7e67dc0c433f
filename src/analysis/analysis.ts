/** Going through the records of a file with an agent: one position of each, or every decision. */

import { Episode } from '../core/episode.js';
import { InputError, messageOf, quote } from '../core/errors.js';
import { isFile } from '../io/hash.js';
import type { AgentSource } from '../loading/agent-source.js';
import { type GameSource, loadGame } from '../loading/game-source.js';
import type { Setup } from '../match/plan.js';
import type { RecordInFile } from '../records/reader.js';
import { selectRecords } from '../records/selection.js';
import { AgentClient, type ClientOptions } from './agent-client.js';
import { inOrder } from './in-order.js';
import type { Verdict } from './task.js';

export interface AnalysisOptions extends ClientOptions {
  readonly agent: AgentSource;
  /** The game of the records, if it is not built in. */
  readonly game?: GameSource;
  readonly seed: number;
  readonly index?: number;
  /** The position before this move, counted from 1. Default: where the record stops. */
  readonly move?: number;
  /** Instead of one position, every one at which the record's mover had a choice, with that move's cost. */
  readonly everyDecision?: boolean;
}

export interface AnalysisListeners {
  readonly signal: AbortSignal;
  onProgress(done: number, total: number): void;
  /** Gets the records in the file's order. */
  onRecord(analyzed: AnalyzedRecord): Promise<void>;
}

/** The position before a move, counted from 1. */
interface Turn {
  readonly number: number;
  readonly player: number;
}

export interface Finding extends Turn, Verdict {}

export interface AnalyzedRecord {
  readonly entry: RecordInFile;
  /** In the order of the moves. None if the game is over, or had no decision. */
  readonly findings: Finding[];
}

function turnsOf(
  { variant: { game }, deal, moves, line }: RecordInFile,
  path: string,
  options: AnalysisOptions,
): Turn[] {
  const { move: wanted = moves.length + 1, everyDecision } = options;
  if (wanted > moves.length + 1) {
    throw new InputError(
      `${path}, line ${line}: --move can be at most ${moves.length + 1}, which is where this record stops, not ${wanted}.`,
    );
  }
  const episode = Episode.of(game, deal);
  const decisions: Turn[] = [];
  for (const _ of episode.walk(moves.slice(0, wanted - 1)))
    if (episode.legalMoves.length > 1)
      decisions.push({ number: episode.history.length + 1, player: episode.toMove });
  if (everyDecision) return decisions;
  return episode.isOver ? [] : [{ number: wanted, player: episode.toMove }];
}

async function find(
  client: AgentClient,
  setup: Setup,
  entry: RecordInFile,
  turn: Turn,
  options: AnalysisOptions,
): Promise<Finding> {
  const { agent, seed, everyDecision } = options;
  const { deal, line, record } = entry;
  const moves = record.moves.slice(0, turn.number - 1);
  const played = everyDecision ? record.moves[turn.number - 1] : undefined;
  const verdict = await client
    .run(setup, 'consult', { deal, moves, seed, played })
    .catch((error: unknown) => {
      throw new InputError(
        `agent ${quote(agent.name)} failed at move ${turn.number} of the record on line ${line}: ${messageOf(error)}`,
      );
    });
  if (!everyDecision || verdict.cost !== undefined) return { ...turn, ...verdict };
  throw new InputError(
    `--blunders needs the values of moves, and agent ${quote(agent.name)} gives none. Use mcts, or an agent whose analyze() gives them.`,
  );
}

/**
 * Checks the whole file against the options, so that bad input costs no search and shows nothing. It returns the
 * analysis itself, which an agent's fault rejects with an `InputError`.
 */
export async function prepareAnalysis(
  path: string,
  options: AnalysisOptions,
): Promise<(listeners: AnalysisListeners) => Promise<void>> {
  const selection = { index: options.index, game: options.game && (await loadGame(options.game)) };
  // A pipe cannot be read twice, so its records are held.
  const held: RecordInFile[] | undefined = isFile(path) ? undefined : [];
  let total = 0;
  for await (const entry of selectRecords(path, selection)) {
    total += turnsOf(entry, path, options).length;
    held?.push(entry);
  }

  /** Each record's findings, and then the record itself to mark their end. */
  async function* jobs(client: AgentClient): AsyncGenerator<() => Promise<Finding | RecordInFile>> {
    const checked = new Set<string>();
    for await (const entry of held ?? selectRecords(path, selection)) {
      const setup = client.setupFor({
        source: options.game ?? { text: entry.record.game },
        variant: entry.variant,
      });
      if (!checked.has(setup.id)) await client.identify(setup, 0);
      checked.add(setup.id);
      for (const turn of turnsOf(entry, path, options)) yield () => find(client, setup, entry, turn, options);
      yield async () => entry;
    }
  }

  return ({ signal, onProgress, onRecord }) => {
    const workers = Math.max(1, Math.min(options.workers, total));
    const client = new AgentClient([options.agent], { ...options, workers, signal });
    return client.during(async () => {
      const findings: Finding[] = [];
      let done = 0;
      for await (const step of inOrder<Finding | RecordInFile>(jobs(client), client.width)) {
        signal.throwIfAborted();
        if ('opinions' in step) {
          findings.push(step);
          onProgress(++done, total);
        } else await onRecord({ entry: step, findings: findings.splice(0) });
      }
    });
  };
}
