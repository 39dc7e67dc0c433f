/**
 * Features for a plain game that has none of its own, by feature hashing (Weinberger et al., 2009): each fact,
 * such as "the last card of `played` is a 7", adds to the place that its hash picks. So the sizes need no
 * knowledge of the state, and stay the same when a rule changes.
 *
 * Stored models read these numbers. A change to any of them belongs in a later version of the features.
 */
import type { Features } from '../core/features.js';
import type { Game, Move, MoveBuffer } from '../core/game.js';
import { BLANK, TrackedCard } from './cards.js';
import { SortedHand } from './hand.js';
import type { Position } from './position.js';
import { TrackedSecret } from './secret.js';

const POSITION_SIZE = 1024;
const MOVE_SIZE = 256;
/** A whole number up to this size is also a fact of its own. */
const LARGEST_COUNT = 32;
/** In a list of cards, so many at each end are noted by their place. The others are only counted. */
const ENDS = 3;
/** Sums of facts stay within this. */
const LARGEST_FEATURE = 8;
/** The most texts whose hashes are kept, since a state may make up new ones without end. */
const MOST_TEXTS = 2 ** 16;

/** What is said of a part of the state. */
const enum Fact {
  Seat = 1,
  Size,
  Equals,
  Length,
  Holds,
  Known,
  FromStart,
  FromEnd,
  MoveText,
  MovePart,
}

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ Math.imul(word, 0xcc9e2d51), 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) ^ (mixed >>> 13);
}

const hashes = new Map<string, number>();

function hashOf(text: string): number {
  let hash = hashes.get(text);
  if (hash !== undefined) return hash;
  hash = text.length;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  if (hashes.size < MOST_TEXTS) hashes.set(text, hash);
  return hash;
}

export class AutomaticFeatures implements Features<Position> {
  /** A game's own features begin at version 1. */
  readonly version = 0;
  readonly positionSize: number = POSITION_SIZE;
  readonly moveSize: number = MOVE_SIZE;
  readonly #game: Game<Position>;
  /** By the move's code: the places of its facts. */
  readonly #moveFacts: number[][] = [];
  #out: Float32Array = new Float32Array();
  #mover = 0;

  constructor(
    game: Game<Position>,
    readonly bluffs: boolean,
  ) {
    this.#game = game;
  }

  position({ data, mover }: Position, out: Float32Array): void {
    this.#out = out;
    this.#mover = mover;
    this.#add(mix(Fact.Seat, mover), 1);
    this.#value(0, data);
  }

  moves(_: Position, moves: MoveBuffer, count: number, out: Float32Array): void {
    for (let index = 0; index < count; index++) {
      const move = moves[index];
      this.#moveFacts[move] ??= this.#factsOf(move);
      for (const place of this.#moveFacts[move]) out[index * MOVE_SIZE + place] = 1;
    }
  }

  /** The whole text, and each word, number and sign in it, so that `place:7` is like `place:8` and `cover:7`. */
  #factsOf(move: Move): number[] {
    const text = this.#game.formatMove(move);
    const parts = text.match(/\p{Ll}+|\d+|./gu) ?? [];
    const facts = parts.map((part, at) => mix(mix(Fact.MovePart, at), hashOf(part)));
    return [mix(Fact.MoveText, hashOf(text)), ...facts].map((fact) => (fact >>> 0) % MOVE_SIZE);
  }

  #add(fact: number, weight: number): void {
    const place = (fact >>> 0) % POSITION_SIZE;
    this.#out[place] = Math.max(-LARGEST_FEATURE, Math.min(LARGEST_FEATURE, this.#out[place] + weight));
  }

  #value(path: number, value: unknown): void {
    if (typeof value === 'number') this.#number(path, value);
    else if (typeof value === 'string') this.#add(mix(path, hashOf(value)), 1);
    else if (value === true) this.#add(path, 1);
    else if (typeof value !== 'object' || value === null) return;
    else if (value instanceof TrackedCard) this.#add(mix(path, hashOf(value.face)), 1);
    else if (value instanceof SortedHand) this.#hand(path, value);
    else if (value instanceof TrackedSecret) this.#value(path, value.toJSON());
    else if (Array.isArray(value)) this.#list(path, value);
    else for (const key in value) this.#value(mix(path, hashOf(key)), value[key as keyof object]);
  }

  #number(path: number, value: number): void {
    if (Number.isNaN(value)) return;
    this.#add(mix(path, Fact.Size), Math.asinh(value / 4));
    if (Number.isInteger(value) && Math.abs(value) <= LARGEST_COUNT)
      this.#add(mix(mix(path, Fact.Equals), value), 1);
  }

  #hand(path: number, { held }: SortedHand): void {
    this.#number(mix(path, Fact.Length), held.length);
    for (const { code, face, isPublic } of held) {
      if (code === BLANK) continue;
      this.#add(mix(mix(path, Fact.Holds), hashOf(face)), 1);
      if (isPublic) this.#add(mix(mix(path, Fact.Known), hashOf(face)), 0.5);
    }
  }

  #list(path: number, list: readonly unknown[]): void {
    const { length } = list;
    const { players } = this.#game;
    this.#number(mix(path, Fact.Length), length);
    if (list.every((item) => item instanceof TrackedCard)) {
      this.#cards(path, list);
      return;
    }
    // A list with an item for each seat is read from the mover on, so that what one seat learns holds for all.
    const first = length === players ? this.#mover : 0;
    for (let at = 0; at < length; at++)
      this.#value(mix(mix(path, Fact.FromStart), at), list[(first + at) % length]);
    if (length > 0 && length !== players) this.#value(mix(path, Fact.FromEnd), list[length - 1]);
  }

  #cards(path: number, cards: readonly TrackedCard[]): void {
    for (const [at, { code, face }] of cards.entries()) {
      if (code === BLANK) continue;
      const name = hashOf(face);
      const fromEnd = cards.length - 1 - at;
      this.#add(mix(mix(path, Fact.Holds), name), 0.5);
      if (at < ENDS) this.#add(mix(mix(mix(path, Fact.FromStart), at), name), 1);
      if (fromEnd < ENDS) this.#add(mix(mix(mix(path, Fact.FromEnd), fromEnd), name), 1);
    }
  }
}
