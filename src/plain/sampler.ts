/**
 * Deals a seat's unseen cards to the blanks of its view, uniformly among the ways that agree with its deductions.
 * It counts, card by card, the ways in which a deal can be finished, and then draws each card's place in
 * proportion to those counts.
 */
import type { Card } from '../core/game.js';
import type { Random } from '../core/random.js';
import { BLANK } from './cards.js';
import { includes, type Limit, type SeatDeductions, withoutFound } from './deductions.js';

/** Limits above zero multiply the counting. Past this factor, a deal is checked against the others afterwards. */
const MOST_LIMIT_STATES = 512;
const MOST_STEPS = 1_000_000;

/** A card of the view, seen or blank. */
export interface Slot {
  readonly code: Card;
  readonly place: number;
}

/** Blanks that can take the same cards. */
interface Zone {
  /** Indices among the blanks. */
  readonly blanks: number[];
  /** By unseen card. */
  readonly allows: readonly boolean[];
}

/** A limit, less the cards that the seat sees. */
interface Quota {
  readonly zone: number;
  readonly most: number;
  readonly counts: readonly boolean[];
}

/** A point at which one card is still to be dealt, with the zones that it may go to. */
interface Step {
  /** The ways to finish the deal from here. */
  ways: number;
  readonly zones: number[];
  readonly next: Step[];
}

export class Sampler {
  readonly #zones: Zone[] = [];
  readonly #counted: Quota[] = [];
  readonly #checked: Quota[] = [];
  readonly #first: Step;

  constructor(
    private readonly unseen: readonly Card[],
    slots: readonly Slot[],
    known: SeatDeductions,
  ) {
    const quotas = this.#layOut(slots, known).sort((one, other) => one.most - other.most);
    let states = 1;
    for (const quota of quotas) {
      states *= quota.most + 1;
      (states <= MOST_LIMIT_STATES ? this.#counted : this.#checked).push(quota);
    }
    this.#first = this.#count();
    if (this.#first.ways === 0)
      throw new Error('no deal of the hidden cards agrees with what the seat knows');
  }

  /** A card for each blank, in their order. */
  deal(random: Random): Card[] {
    const { unseen } = this;
    const dealt = new Array<Card>(unseen.length);
    for (;;) {
      const groups = this.#zones.map((): number[] => []);
      for (let index = 0, step = this.#first; index < unseen.length; index++) {
        const { next } = step;
        let choice = 0;
        if (next.length > 1)
          for (
            let rest = random.float() * step.ways;
            choice < next.length - 1 && rest >= next[choice].ways;
            choice++
          )
            rest -= next[choice].ways;
        groups[step.zones[choice]].push(index);
        step = next[choice];
      }
      const exceeds = ({ zone, most, counts }: Quota): boolean =>
        groups[zone].filter((index) => counts[index]).length > most;
      if (this.#checked.some(exceeds)) continue;
      for (const [zone, group] of groups.entries()) {
        const { blanks } = this.#zones[zone];
        random.shuffle(group);
        for (let at = 0; at < group.length; at++) dealt[blanks[at]] = unseen[group[at]];
      }
      return dealt;
    }
  }

  /** Makes the zones, and returns the limits that bind without ruling a card out. */
  #layOut(slots: readonly Slot[], known: SeatDeductions): Quota[] {
    const { unseen } = this;
    const seen = slots.filter(({ code }) => code !== BLANK);
    const blanks = slots.filter(({ code }) => code === BLANK);
    const lost = [...seen.reduce((rest, { code, place }) => withoutFound(rest, code, place), known.lost)];
    const placesOf = unseen.map((code) => {
      const at = lost.findIndex((each) => each.code === code);
      return at < 0 ? undefined : lost.splice(at, 1)[0].places;
    });
    const byKind = new Map<string, Zone>();
    const quotas: Quota[] = [];
    for (const place of new Set(blanks.map((blank) => blank.place))) {
      const own = [...blanks.keys()].filter((index) => blanks[index].place === place);
      const isSeenIn = ({ names }: Limit): number =>
        seen.filter((slot) => slot.place === place && includes(names, slot.code)).length;
      const limits = known.limits
        .filter((limit) => limit.place === place)
        .map((limit) => ({
          most: limit.most - isSeenIn(limit),
          counts: unseen.map((code) => includes(limit.names, code)),
        }));
      const allows = placesOf.map(
        (places, index) =>
          places?.includes(place) !== false && !limits.some(({ most, counts }) => most <= 0 && counts[index]),
      );
      const binding = limits.filter(
        ({ most, counts }) =>
          most > 0 && most < Math.min(own.length, counts.filter((is, index) => is && allows[index]).length),
      );
      const kind = binding.length > 0 ? `place ${place}` : String(allows);
      const zone = byKind.get(kind) ?? { blanks: [], allows };
      if (zone.blanks.length === 0) this.#zones.push(zone);
      byKind.set(kind, zone);
      zone.blanks.push(...own);
      for (const limit of binding) quotas.push({ ...limit, zone: this.#zones.length - 1 });
    }
    return quotas;
  }

  #count(): Step {
    const zones = this.#zones;
    const quotas = this.#counted;
    // The room left in each zone and then in each quota, which is also the digits of a step's key.
    const room = [...zones.map(({ blanks }) => blanks.length), ...quotas.map(({ most }) => most)];
    const units = room.map((_, at) => room.slice(0, at).reduce((product, size) => product * (size + 1), 1));
    const uses = this.unseen.map((_, index) =>
      zones.map((__, zone) => [
        zone,
        ...quotas.flatMap((quota, at) =>
          quota.zone === zone && quota.counts[index] ? zones.length + at : [],
        ),
      ]),
    );
    const steps = new Map<number, Step>();
    const stepAt = (index: number, key: number): Step => {
      const earlier = steps.get(key);
      if (earlier) return earlier;
      const step: Step = { ways: index === this.unseen.length ? 1 : 0, zones: [], next: [] };
      if (steps.set(key, step).size > MOST_STEPS || key > Number.MAX_SAFE_INTEGER)
        throw new Error(
          'the seat knows too many different things of hidden cards for them to be sampled exactly',
        );
      for (let zone = 0; index < this.unseen.length && zone < zones.length; zone++) {
        const digits = uses[index][zone];
        if (!zones[zone].allows[index] || digits.some((digit) => room[digit] === 0)) continue;
        let nextKey = key;
        for (const digit of digits) {
          room[digit]--;
          nextKey += units[digit];
        }
        const next = stepAt(index + 1, nextKey);
        for (const digit of digits) room[digit]++;
        if (next.ways === 0) continue;
        step.ways += next.ways;
        step.zones.push(zone);
        step.next.push(next);
      }
      return step;
    };
    return stepAt(0, 0);
  }
}
