/** Going through the records of a file with an agent: one position of each, or every decision. */

import { stat } from 'node:fs/promises';
import { Episode } from '../core/episode.js';
import { InputError, quote } from '../core/errors.js';
import { loadGame } from '../loading/game-source.js';
import type { RecordInFile } from '../records/reader.js';
import { selectRecords } from '../records/selection.js';
import { Analyst, type AnalystSettings } from './analyst.js';
import { inOrder } from './in-order.js';
import type { Verdict } from './task.js';

/** Tasks in hand for each thread, so that one slow position does not leave the other threads idle. */
const TASKS_PER_WORKER = 4;

export interface AnalysisOptions extends AnalystSettings {
  readonly index?: number;
  /** The position before this move, counted from 1. Default: where the record stops. */
  readonly move?: number;
  /** Instead of one position, every one at which the record's mover had a choice, with that move's cost. */
  readonly everyDecision?: boolean;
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

type Records = AsyncIterable<RecordInFile> | Iterable<RecordInFile>;

export class Analysis {
  /** How many positions the agent will be asked about. */
  private total = 0;

  private constructor(
    private readonly path: string,
    private readonly records: () => Records,
    private readonly options: AnalysisOptions,
  ) {}

  /** Checks the whole file against the options, so that bad input costs no search and shows nothing. */
  static async of(path: string, options: AnalysisOptions): Promise<Analysis> {
    const selection = { index: options.index, game: options.game && (await loadGame(options.game)) };
    // A pipe cannot be read twice, so its records are held.
    const held: RecordInFile[] | undefined = (await stat(path).catch(() => undefined))?.isFile()
      ? undefined
      : [];
    const analysis = new Analysis(path, () => held ?? selectRecords(path, selection), options);
    for await (const entry of selectRecords(path, selection)) {
      analysis.total += analysis.turnsOf(entry).length;
      held?.push(entry);
    }
    return analysis;
  }

  /** The records in the file's order. An agent's fault rejects with an `InputError`. */
  async *run(
    signal: AbortSignal,
    onProgress: (done: number, total: number) => void,
  ): AsyncGenerator<AnalyzedRecord> {
    const { options, total } = this;
    const workers = Math.max(1, Math.min(options.workers, total));
    const analyst = new Analyst({ ...options, workers });
    const close = (): void => void analyst.close();
    signal.addEventListener('abort', close);
    try {
      let findings: Finding[] = [];
      let done = 0;
      for await (const step of inOrder(this.jobs(analyst), TASKS_PER_WORKER * workers)) {
        signal.throwIfAborted();
        if ('opinions' in step) {
          findings.push(step);
          onProgress(++done, total);
        } else {
          yield { entry: step, findings };
          findings = [];
        }
      }
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      signal.removeEventListener('abort', close);
      await analyst.close();
    }
  }

  /** Each record's findings, and then the record itself to mark their end. */
  private async *jobs(analyst: Analyst): AsyncGenerator<() => Promise<Finding | RecordInFile>> {
    for await (const entry of this.records()) {
      await analyst.turnTo(entry.variant);
      for (const turn of this.turnsOf(entry)) yield () => this.find(analyst, entry, turn);
      yield async () => entry;
    }
  }

  private async find(analyst: Analyst, entry: RecordInFile, turn: Turn): Promise<Finding> {
    const { agent, everyDecision = false } = this.options;
    const verdict = await analyst.ask(entry, turn.number, everyDecision);
    if (!everyDecision || verdict.cost !== undefined) return { ...turn, ...verdict };
    throw new InputError(
      `--blunders needs the values of moves, and agent ${quote(agent.name)} gives none. Use mcts, or an agent whose analyze() gives them.`,
    );
  }

  private turnsOf({ variant: { game }, deck, moves, line }: RecordInFile): Turn[] {
    const { move: wanted = moves.length + 1, everyDecision } = this.options;
    if (wanted > moves.length + 1) {
      throw new InputError(
        `${this.path}, line ${line}: --move can be at most ${moves.length + 1}, which is where this record stops, not ${wanted}.`,
      );
    }
    const episode = Episode.of(game, deck);
    const decisions: Turn[] = [];
    for (const _ of episode.walk(moves.slice(0, wanted - 1)))
      if (episode.legalMoves.length > 1)
        decisions.push({ number: episode.history.length + 1, player: episode.toMove });
    if (everyDecision) return decisions;
    return episode.isOver ? [] : [{ number: wanted, player: episode.toMove }];
  }
}
