// Each oracle follows the cards by their positions in the deck, from the rules of who knows what alone.
import { describe, expect, test } from 'vitest';
// Built code: the engines run many times slower under vitest's module transform.
import { RANK_NAMES } from '../../dist/src/core/cards.js';
import { createVariant } from '../../dist/src/core/game.js';
import { dealtState, listMoves, shuffledDeck } from '../../dist/src/core/play.js';
import { Random } from '../../dist/src/core/random.js';
import { SeatView } from '../../dist/src/core/view.js';
import outerSpade from '../../dist/src/games/outer-spade/index.js';
import risingSeas from '../../dist/src/games/rising-seas/index.js';

const ranks = (cards) => cards.map(({ rank }) => rank).sort();
const show = (card) => Object.assign(card, { known: true });

/** A card played from a hand cancels a known one of its rank, if there is one. */
function playFrom(hand, rank) {
  const known = hand.findIndex((card) => card.rank === rank && card.known);
  return show(hand.splice(known >= 0 ? known : hand.findIndex((card) => card.rank === rank), 1)[0]);
}

/** Which cells are face down is the one thing taken from the engine; the reference games vouch for it. */
function risingSeasOracle({ rules, game }, cards) {
  const rest = [...cards];
  const table = new Map();
  const last = rules.island + 1;
  for (let row = 0; row <= last; row++) {
    for (let column = 0; column <= last; column++)
      if (row % last !== 0 || column % last !== 0) table.set(`${'abcdefg'[column]}${row + 1}`, rest.shift());
  }
  const hands = [0, 1].map(() => rest.splice(0, rules.handSize));
  if (rules.openHands) hands.flat().forEach(show);
  const communal = rest.splice(0, rules.communal).map(show);
  const at = (rows, cell) => rows[cell[1] - 1]['abcdefg'.indexOf(cell[0])];
  return {
    hands,
    play(seat, move) {
      if (move === 'pass') return;
      const card = playFrom(hands[seat], move[0]);
      const target = move.slice(2);
      hands[seat].push(move[1] === '@' ? table.get(target) : playFrom(communal, target));
      if (move[1] === '@') table.set(target, card);
      else communal.push(card);
    },
    look(state) {
      const rows = game.observe(state, 0).table;
      for (const [cell, card] of table) if (at(rows, cell) !== '#') show(card);
    },
    /** Each card that lies in a place of its own, with the rank that a full state has there. */
    places(state) {
      const lines = game.draw(state).split('\n').slice(1);
      const rows = lines.map((line) => [...line.slice(4)].filter((_, column) => column % 3 === 0));
      return [...table].map(([cell, card]) => [card, at(rows, cell)]).filter(([, rank]) => rank !== '.');
    },
  };
}

function outerSpadeOracle({ rules, game }, cards) {
  const pile = [...cards];
  const sendUnder = (ace) => pile.push(show(ace));
  while (pile[0].rank === 'A') sendUnder(pile.shift());
  show(pile.shift());
  let panels = pile.splice(0, rules.panels);
  let covers = [];
  let flipped = 0;
  const hands = Array.from({ length: rules.players }, () => pile.splice(0, rules.handSize));
  const handOver = (seat) => {
    hands[seat].push(...panels, ...covers);
    panels = pile.length < rules.panels ? [] : pile.splice(0, rules.panels);
    covers = [];
    flipped = 0;
  };
  return {
    hands,
    play(seat, move) {
      const [kind, argument] = move.split(/[:>]/);
      if (kind === 'draw') hands[seat].push(pile.shift());
      if (kind === 'place') playFrom(hands[seat], argument);
      if (kind === 'cover') covers.push(playFrom(hands[seat], argument));
      if (kind === 'take') handOver(seat);
      if (kind === 'alien') {
        const ace = playFrom(hands[seat], 'A');
        if (rules.playedAlien === 'bottom') sendUnder(ace);
      }
      if (kind === 'alien' || kind === 'give') handOver(Number(argument));
      if (kind === 'flip' && show(panels[flipped++]).rank === 'A') {
        sendUnder(panels.splice(flipped - 1, 1)[0]);
        handOver(seat);
      }
    },
    look() {},
    places(state) {
      const full = game.observe(state, 0);
      expect([full.panels.length, full.pile.length]).toEqual([panels.length, pile.length]);
      return [
        ...panels.map((card, at) => [card, full.panels[at].card]),
        ...pile.map((card, at) => [card, full.pile[at]]),
      ];
    },
    /** Where the aces that all know of lie now. */
    knownAces: () =>
      Object.entries({ pile, panel: panels.slice(flipped), hand: hands.flat() })
        .filter(([, held]) => held.some(({ rank, known }) => rank === 'A' && known))
        .map(([where]) => where),
  };
}

/** Every position of a random game, with the oracle kept in step. */
function* follow(definition, oracleOf, rules, seed) {
  const variant = createVariant(definition, rules);
  const { game } = variant;
  const random = new Random(seed);
  const deck = shuffledDeck(game, random);
  const cards = deck.map((card, position) => ({ position, rank: RANK_NAMES[card], known: false }));
  const oracle = oracleOf(variant, cards);
  const state = dealtState(game, deck);
  const moves = [];
  const unseenBy = (seat) => cards.filter((card) => !card.known && !oracle.hands[seat].includes(card));
  for (;;) {
    oracle.look(state);
    yield { game, rules, deck, state, moves, oracle, unseenBy };
    if (game.toMove(state) < 0) return;
    // Random play seldom lasts, so passing and Aliens are made rarer.
    const legal = listMoves(game, state);
    let move = random.pick(legal);
    if (/^(pass|alien|end)/.test(game.formatMove(move))) move = random.pick(legal);
    oracle.play(game.toMove(state), game.formatMove(move));
    game.apply(state, move);
    moves.push(move);
  }
}

const viewOf = (game, state, seat) => new SeatView(game, seat).update(state);
const contents = (view) => [[...view.state], view.observation, view.legalMoves];

/** What is left of `held` without `known`, which must all be in it. */
function without(held, known) {
  const left = [...held];
  for (const rank of known) {
    expect(left).toContain(rank);
    left.splice(left.indexOf(rank), 1);
  }
  return left;
}

function chiSquare(drawn, pool) {
  return [...new Set([...pool, ...drawn])].reduce((sum, rank) => {
    const expected = (drawn.length * pool.filter((each) => each === rank).length) / pool.length;
    return sum + (drawn.filter((each) => each === rank).length - expected) ** 2 / expected;
  }, 0);
}

/** Passed once in 10,000 times at 12 degrees of freedom, and more seldom at fewer. */
const CHI_SQUARE_LIMIT = 39.13;

const RISING_SEAS_RULES = [
  {},
  { chainLength: 3, cascade: true },
  { island: 4, handSize: 4, communal: 5, chainLength: 3 },
  { island: 3, handSize: 3, communal: 0, chainLength: 3, strandedScore: false },
  { handSize: 1, openHands: true },
];
const OUTER_SPADE_RULES = [
  {},
  { panels: 2, handSize: 12, allowEqual: true },
  { players: 3, panels: 3, flipLimit: 'panels', alienTiming: 'own-turn' },
  { players: 5, panels: 2, handSize: 8 },
  { playedAlien: 'discard', aliens: 3, mustPlace: true },
];

describe.each([
  ['rising-seas', risingSeas, risingSeasOracle, RISING_SEAS_RULES],
  ['outer-spade', outerSpade, outerSpadeOracle, OUTER_SPADE_RULES],
])('%s', (name, definition, oracleOf, ruleSets) => {
  /** About one position in five, each with a seat to look from. */
  function* positions(random) {
    for (let seed = 0; seed < 40; seed++) {
      for (const position of follow(definition, oracleOf, ruleSets[seed % ruleSets.length], seed))
        if (random.below(5) === 0) yield { ...position, seat: random.below(position.game.players) };
    }
  }

  test('permuting the cards that a seat has not seen leaves its view as it was', () => {
    const random = new Random('permute');
    let changed = 0;
    for (const { game, rules, deck, state, moves, unseenBy, seat } of positions(random)) {
      const places = unseenBy(seat).map(({ position }) => position);
      const hidden = places.map((position) => deck[position]);
      random.shuffle(hidden);
      const permuted = [...deck];
      for (const [index, position] of places.entries()) permuted[position] = hidden[index];
      if (String(permuted) !== String(deck)) changed++;
      const other = dealtState(game, permuted);
      for (const move of moves) {
        // Under mustPlace an `end` says something of the hand, but views hold no such inference.
        if (!listMoves(game, other).includes(move))
          expect([rules.mustPlace, game.formatMove(move)]).toEqual([true, 'end']);
        game.apply(other, move);
      }
      expect(contents(viewOf(game, other, seat))).toEqual(contents(viewOf(game, state, seat)));
    }
    expect(changed).toBeGreaterThan(200);
  });

  test('a view holds all that the seat knows, and samples keep every known card in its place', {
    tags: 'slow',
  }, () => {
    const random = new Random('honour');
    const met = new Set();
    for (const { game, state, oracle, unseenBy, seat } of positions(random)) {
      const view = viewOf(game, state, seat);
      const known = oracle.hands.map((hand) => ranks(hand.filter((card) => card.known)));
      const { hand, unseen, known: shown } = view.observation;
      expect(hand.toSorted()).toEqual(ranks(oracle.hands[seat]));
      expect(unseen.toSorted()).toEqual(ranks(unseenBy(seat)));
      expect(shown.map((each) => each.toSorted())).toEqual(known);

      const sample = view.sample(random);
      const fixed = oracle.places(sample).filter(([card]) => card.known);
      expect(fixed.map(([, rank]) => rank)).toEqual(fixed.map(([card]) => card.rank));
      for (const [each, truly] of oracle.hands.entries()) {
        const dealt = game.observe(sample, each).hand;
        expect(dealt).toHaveLength(truly.length);
        without(dealt, each === seat ? ranks(truly) : known[each]);
        if (each !== seat && known[each].length > 0 && known[each].length < truly.length)
          met.add('mixed hand');
      }
      for (const where of oracle.knownAces?.() ?? []) met.add(where);
    }
    const aces = name === 'outer-spade' ? ['hand', 'panel', 'pile'] : [];
    expect(met).toEqual(new Set(['mixed hand', ...aces]));
  });

  test.each([0, 12])('samples are uniform after %i moves', { tags: 'slow' }, (played) => {
    const random = new Random('uniform');
    const { game, state, oracle, unseenBy } = (() => {
      for (let seed = 0; ; seed++) {
        for (const position of follow(definition, oracleOf, ruleSets[2], seed)) {
          const secret = position.oracle.hands[1].filter((card) => !card.known).length;
          const mixed = secret > 0 && secret < position.oracle.hands[1].length;
          if (position.moves.length === played && (played === 0 || mixed)) return position;
        }
      }
    })();
    const view = viewOf(game, state, 0);
    const known = ranks(oracle.hands[1].filter((card) => card.known));
    const drawn = { firstPlace: [], lastPlace: [], rivalHand: [] };
    for (let left = 2500; left > 0; left--) {
      const sample = view.sample(random);
      const open = oracle.places(sample).filter(([card]) => !card.known);
      drawn.firstPlace.push(open[0][1]);
      drawn.lastPlace.push(open.at(-1)[1]);
      drawn.rivalHand.push(random.pick(without(game.observe(sample, 1).hand, known)));
    }
    for (const [where, found] of Object.entries(drawn))
      expect(chiSquare(found, ranks(unseenBy(0))), where).toBeLessThan(CHI_SQUARE_LIMIT);
  });
});
