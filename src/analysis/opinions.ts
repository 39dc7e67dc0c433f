/** Checking what an agent says of a position, and putting it into notation. */
import { quote } from '../core/errors.js';
import type { Game, Move } from '../core/game.js';
import { checkedChances } from './position-query.js';

/** Wide enough for figures that were computed in single precision. */
const TOLERANCE = 1e-5;

/** A `MoveOpinion` in notation, which unlike a code means the same on every thread. */
export interface Opinion {
  readonly move: string;
  readonly value?: number;
  readonly visits?: number;
  readonly line?: readonly string[];
  readonly probability?: number;
}

function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Each method throws an error that says what is wrong with the answer. */
export class AnswerReader {
  constructor(
    private readonly game: Game,
    private readonly legal: readonly Move[],
  ) {}

  /** What `chooseMove` returned, or a move of a record. */
  legalMove(answer: unknown, source: string): Move {
    const move = this.codeOf(answer);
    if (move !== undefined && this.legal.includes(move)) return move;
    throw new Error(`${source} gave ${shown(answer)}, which is not a legal move`);
  }

  /** What `analyze` returned. */
  opinions(answer: unknown): Opinion[] {
    if (!Array.isArray(answer) || answer.length === 0)
      throw new Error(`analyze() must give a list of one or more { move }, not ${shown(answer)}`);
    const seen = new Set<string>();
    return Array.from(answer, (entry: unknown) => {
      const opinion = this.opinion(entry);
      if (seen.has(opinion.move)) throw new Error(`analyze() lists ${quote(opinion.move)} twice`);
      seen.add(opinion.move);
      return opinion;
    });
  }

  /** What `probabilities` returned, with the chosen move first and then the likeliest. */
  chances(answer: unknown, chosen: Move): Opinion[] {
    const { game, legal } = this;
    const chances = checkedChances(answer, legal.length);
    const all = legal.map((move, at) => ({ move: game.formatMove(move), probability: chances[at] }));
    const [first] = all.splice(legal.indexOf(chosen), 1);
    if (first.probability === 0)
      throw new Error(`it plays ${quote(first.move)}, to which probabilities() gives 0`);
    return [first, ...all.sort((one, other) => other.probability - one.probability)];
  }

  private opinion(entry: unknown): Opinion {
    if (typeof entry !== 'object' || entry === null || !('move' in entry))
      throw new Error(`each entry of analyze() must be { move, value, visits, line }, not ${shown(entry)}`);
    const { value, visits, line, probability } = entry as Partial<Record<keyof Opinion, unknown>>;
    const move = this.game.formatMove(this.legalMove(entry.move, 'analyze()'));
    const optional = <T>(
      what: string,
      given: unknown,
      rule: string,
      read: () => T | undefined,
    ): T | undefined => {
      if (given === undefined || given === null) return undefined;
      const result = read();
      if (result !== undefined) return result;
      throw new Error(`analyze() gave ${shown(given)} as the ${what} of ${quote(move)}. It must be ${rule}`);
    };
    const { min, max } = this.game.rewards;
    return {
      move,
      value: optional('value', value, `an expected reward, from ${min} to ${max}`, () => this.reward(value)),
      visits: optional('visits', visits, 'a whole number from 0', () =>
        Number.isSafeInteger(visits) && Number(visits) >= 0 ? Number(visits) : undefined,
      ),
      line: optional('line', line, "a list of this game's moves", () => this.line(line)),
      probability: optional('probability', probability, 'a number from 0 to 1', () =>
        typeof probability === 'number' && probability >= 0 && probability <= 1 ? probability : undefined,
      ),
    };
  }

  private reward(value: unknown): number | undefined {
    const { min, max } = this.game.rewards;
    const slack = TOLERANCE * (max - min);
    return typeof value === 'number' && value >= min - slack && value <= max + slack ? value : undefined;
  }

  /** Whether a line can be played depends on hidden cards, so each move need only have a notation. */
  private line(line: unknown): string[] | undefined {
    if (!Array.isArray(line)) return undefined;
    const texts = Array.from(line, (entry: unknown) => {
      const move = this.codeOf(entry);
      const text = move === undefined ? undefined : this.game.formatMove(move);
      return typeof text === 'string' && this.game.parseMove(text) === move ? text : undefined;
    });
    return texts.every((text) => text !== undefined) ? texts : undefined;
  }

  private codeOf(answer: unknown): Move | undefined {
    if (typeof answer === 'string') return this.game.parseMove(answer);
    const isCode = typeof answer === 'number' && Number.isInteger(answer);
    return isCode && answer >= 0 && answer < this.game.moveCodes ? answer : undefined;
  }
}
