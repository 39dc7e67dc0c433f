import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { teamOf } from '../core/teams.js';
import { fromTextCell, textCell } from '../io/csv.js';
import type { GameResult, GameRow, Plan } from '../match/plan.js';
import type { Schedule } from '../match/schedule.js';
import { dealLabel } from '../match/seeds.js';
import type { RunDirectory } from '../runs/directory.js';
import { FILES } from '../runs/files.js';

/** Each with its comma. `join` is several times slower. */
function cellsOf(numbers: readonly number[]): string {
  let text = '';
  for (const number of numbers) text += `${number},`;
  return text;
}

/** The lines of one run's `games.csv`. */
export class GamesTable {
  readonly header: string;
  readonly #schedule: Schedule;
  readonly #seed: number;
  readonly #seats: number;
  readonly #hasRecords: boolean;
  /** The cells that end each line in a game with teams: the team of each seat. */
  readonly #teams: string;
  // Quoting is slow next to a game between random agents, so each text is quoted once.
  readonly #names: readonly string[];
  readonly #endings = new Map<string, string>();

  constructor({ agents, field, seed, records }: Plan, schedule: Schedule) {
    this.#schedule = schedule;
    this.#seed = seed;
    this.#hasRecords = records;
    this.#seats = field.seats;
    this.#names = agents.map(({ name }) => `${textCell(name)},`);
    const bySeat = (name: string): string[] =>
      Array.from({ length: field.seats }, (_, seat) => `${name}_${seat}`);
    const columns = ['agent', 'score', 'reward'].flatMap(bySeat);
    const teams = field.teams ? bySeat('team') : [];
    this.#teams = teams.map((_, seat) => `,${teamOf(field, seat)}`).join('');
    const outcome = ['moves', 'ending', 'forfeit_seat', 'forfeit_cause'];
    this.header = ['index', 'deal', ...columns, ...outcome, ...teams].join();
  }

  begin(directory: RunDirectory): void {
    const size = statSync(join(directory.path, FILES.games), { throwIfNoEntry: false })?.size;
    if (this.#hasRecords) directory.append(FILES.records, []);
    directory.append(FILES.games, size ? [] : [this.header]);
  }

  /** Records go first: a game counts once its line is in `games.csv`. */
  append(directory: RunDirectory, results: readonly GameResult[]): void {
    const recordsOf = (games: readonly GameResult[]): string[] => games.map(({ record }) => String(record));
    const forfeits = results.filter(({ forfeit }) => forfeit);
    if (forfeits.length > 0) directory.append(FILES.forfeits, recordsOf(forfeits));
    if (this.#hasRecords) directory.append(FILES.records, recordsOf(results));
    directory.append(
      FILES.games,
      results.map((result) => this.format(result)),
    );
  }

  format({ index, scores, rewards, moves, ending, forfeit }: GameRow): string {
    if (!this.#endings.has(ending)) this.#endings.set(ending, textCell(ending));
    const fault = forfeit ? `${forfeit.seat},${textCell(forfeit.cause)}` : ',';
    return `${this.#opening(index)}${cellsOf(scores)}${cellsOf(rewards)}${moves},${this.#endings.get(ending)},${fault}${this.#teams}`;
  }

  /** The game at `index`, if the line is exactly what `format` would have written for it. */
  read(line: string, index: number): GameRow | undefined {
    const seats = this.#seats;
    const rest = line.slice(this.#opening(index).length);
    const cells: string[] = rest.includes('"')
      ? (parse(rest, { skip_records_with_error: true })[0] ?? [])
      : rest.split(',');
    const numbers = cells.slice(0, 2 * seats + 1).map(Number);
    const [ending, seat, cause] = cells.slice(2 * seats + 1);
    if (cause === undefined || !numbers.every(Number.isFinite)) return undefined;
    if (seat !== '' && !(/^\d+$/.test(seat) && Number(seat) < seats)) return undefined;
    const row = {
      index,
      scores: numbers.slice(0, seats),
      rewards: numbers.slice(seats, 2 * seats),
      moves: numbers[2 * seats],
      ending: fromTextCell(ending),
      forfeit: seat === '' ? undefined : { seat: Number(seat), cause },
    };
    return this.format(row) === line ? row : undefined;
  }

  #opening(index: number): string {
    const { deal, agents } = this.#schedule.seating(index);
    let text = `${index},${dealLabel(this.#seed, deal)},`;
    for (const agent of agents) text += this.#names[agent];
    return text;
  }
}
