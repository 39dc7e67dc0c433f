/** An agent's decisions as rows of facts, to fit a table to. A row is a move, or several that no fact tells apart. */
import type { View } from '../core/view.js';
import { type Fact, type FactReader, MOST_FACTS } from '../rulebook/facts.js';
import type { Condition } from '../rulebook/table.js';

/** The fit takes time in proportion to these. */
const MOST_ROWS = 60_000;
const MOST_DECISIONS = 20_000;
const THRESHOLDS_PER_FACT = 7;
/** A condition that holds, or fails, in fewer rows could only fit noise. */
const FEWEST_ROWS = 8;

/** A condition, and a bit for each row in which it holds. */
export interface Test {
  readonly condition: Condition;
  readonly fact: Fact;
  readonly rows: Int32Array;
}

export class Choices {
  /** Each decision's first row, and at the end the number of rows. */
  readonly starts: number[] = [0];
  /** By decision. */
  readonly chosen: number[] = [];
  /** By row: its decision, and how many moves it stands for. */
  readonly decisionOf: number[] = [];
  readonly copies: number[] = [];
  readonly #positions: Int16Array[] = [];
  readonly #moves: Int16Array[] = [];

  constructor(readonly reader: FactReader) {}

  get isFull(): boolean {
    return this.copies.length >= MOST_ROWS || this.chosen.length >= MOST_DECISIONS;
  }

  /** `choice` is the place of the move played among the legal ones. */
  add(view: View, choice: number): void {
    const { reader, copies } = this;
    reader.read(view);
    const rows = new Map<string, number>();
    const first = copies.length;
    let chosen = first;
    for (let place = 0; place < view.moveCount; place++) {
      const facts = reader.moves.subarray(place * MOST_FACTS.move, (place + 1) * MOST_FACTS.move);
      const key = Buffer.from(facts.buffer, facts.byteOffset, facts.byteLength).toString('latin1');
      const row = rows.get(key) ?? copies.length;
      if (row === copies.length) {
        rows.set(key, row);
        copies.push(0);
        this.decisionOf.push(this.chosen.length);
        this.#moves.push(facts.slice());
      }
      copies[row]++;
      if (place === choice) chosen = row;
    }
    this.chosen.push(chosen);
    this.starts.push(copies.length);
    this.#positions.push(reader.position.slice());
  }

  /** For each fact, that it is at least, and that it is less than, each of a few values. */
  tests(): Test[] {
    const total = this.copies.length;
    return [...this.reader.facts.values()].flatMap((fact) => {
      const values = Int16Array.from(this.decisionOf, (decision, row) =>
        fact.scope === 'move' ? this.#moves[row][fact.index] : this.#positions[decision][fact.index],
      );
      return thresholdsOf(values).flatMap((least): Test[] => {
        const [above, below] = [0, 1].map(() => new Int32Array(Math.ceil(total / 32)));
        for (let row = 0; row < total; row++) (values[row] >= least ? above : below)[row >> 5] |= 1 << row;
        const holds = { condition: { fact: fact.name, atLeast: least }, fact, rows: above };
        const fails = { condition: { fact: fact.name, atMost: least - 1 }, fact, rows: below };
        return fact.name.startsWith('kind.') ? [holds] : [holds, fails];
      });
    });
  }
}

/** Values that part the rows, spread over the range of those that occur. */
function thresholdsOf(values: Int16Array): number[] {
  const sorted = values.toSorted();
  const all: number[] = [];
  for (let at = FEWEST_ROWS; at <= sorted.length - FEWEST_ROWS; at++)
    if (sorted[at] !== sorted[at - 1]) all.push(sorted[at]);
  if (all.length <= THRESHOLDS_PER_FACT + 3) return all;
  const spread = Array.from(
    { length: THRESHOLDS_PER_FACT },
    (_, part) => sorted[Math.floor(((part + 1) * sorted.length) / (THRESHOLDS_PER_FACT + 1))],
  );
  // Small numbers mean most to a player: the last card, level scores, a lead of one.
  return all.filter((value) => spread.includes(value) || (value >= -1 && value <= 3));
}
