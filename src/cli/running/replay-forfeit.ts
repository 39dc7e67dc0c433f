/** `replay --agent`: one forfeit, played again. */

import { type Reproduction, reproduce } from '../../analysis/reproduce.js';
import { InputError, oneLine } from '../../core/errors.js';
import { counted } from '../../core/words.js';
import { parseAgentSpec } from '../../loading/agent-spec.js';
import type { Hosting } from '../../match/plan.js';
import type { RecordInFile } from '../../records/reader.js';
import type { GameRecord } from '../../records/record.js';
import { readHosting, readNumbers } from '../../runs/settings.js';
import { print, printJson } from '../format/output.js';

interface Flags extends Hosting {
  readonly file: string;
  readonly agent: string;
  readonly index?: number;
  readonly game?: string;
  readonly moveTimeout?: number;
  readonly json?: boolean;
}

/** The first forfeit by an agent of this name, or else the first by any. */
async function firstForfeit(
  entries: AsyncIterable<RecordInFile>,
  name: string,
): Promise<RecordInFile | undefined> {
  let first: RecordInFile | undefined;
  for await (const entry of entries) {
    const { forfeit, agents } = entry.record;
    if (forfeit === undefined) continue;
    if (agents?.[forfeit.seat] === name) return entry;
    first ??= entry;
  }
  return first;
}

function finding({ outcome, played, move, cause }: Reproduction, { moves }: GameRecord): string {
  switch (outcome) {
    case 'same fault':
      return `The same fault again: ${cause}`;
    case 'other fault':
      return `Another fault, after ${counted(played, 'move')}: ${cause}`;
    case 'gets through':
      return `The agent now gets through${move === undefined ? '' : `, and plays ${move}`}.`;
    case 'departs':
      return `The agent departs from the record at move ${played + 1}: it plays ${move}, not ${moves[played]}.`;
  }
}

export async function replayForfeit(entries: AsyncIterable<RecordInFile>, flags: Flags): Promise<void> {
  const agent = parseAgentSpec(flags.agent);
  const { moveTimeout } = readNumbers(flags);
  const entry = await firstForfeit(entries, agent.name);
  if (entry?.record.forfeit === undefined) {
    const what = flags.index === undefined ? `${flags.file} holds no` : `game ${flags.index} is not a`;
    throw new InputError(`--agent reproduces a forfeit, but ${what} forfeit.`);
  }
  const { record, line } = entry;
  const { seat, cause } = entry.record.forfeit;
  const found = await reproduce(entry, {
    agent,
    game: flags.game ?? record.game,
    moveTimeout,
    ...readHosting(flags),
  });
  if (flags.json) return printJson({ index: record.index, forfeit: record.forfeit, ...found });
  const which = record.index === undefined ? `Line ${line}` : `Game ${record.index}`;
  print(
    `${which}: seat ${seat} forfeited after ${counted(record.moves.length, 'move')}, by ${oneLine(cause)}`,
  );
  print([finding(found, record), ...(found.trace ?? []).map((frame) => `    at ${frame}`)].join('\n'));
}
