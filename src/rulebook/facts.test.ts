// A label that had slipped by one place would put the wrong words on a line of a table.
import { expect, test } from 'vitest';
import { builtInGame } from '../../dist/src/catalog.js';
import { Episode } from '../../dist/src/core/episode.js';
import { createVariant } from '../../dist/src/core/game.js';
import { Random } from '../../dist/src/core/random.js';
import { dealOf } from '../../dist/src/match/seeds.js';
import { FactReader, MOST_FACTS, readableFeatures } from '../../dist/src/rulebook/facts.js';
import { lineText } from '../../dist/src/rulebook/table.js';

const endsIn = ({ isOver, result }, seat, reward) => isOver && result.rewards[seat] === reward;

/** Facts as the rules give them: of the observation, and of the game after a move. */
const TRUTHS = {
  'outer-spade': ({ hand, handSizes, seat, onTurn, mismatch, pile, panels }, after, move) => ({
    'position.aces': Math.min(3, hand.filter((card) => card === 'A').length),
    'position.next_cards': handSizes[1 - seat],
    'position.lead': Math.max(-8, Math.min(8, handSizes[1 - seat] - hand.length)),
    'position.cores_left': Math.min(4, Math.floor(pile.length / 6)),
    'position.spare_cards': pile.length % 6,
    'position.ace_on_pile': pile[0] === 'A',
    'position.ace_second_in_pile': pile[1] === 'A',
    'position.panels_left': panels.filter(({ faceUp }) => !faceUp).length,
    'position.mismatch': mismatch,
    'position.in_window': seat !== onTurn,
    'position.alien_ends': pile.length < 5,
    'move.keeps_copy': /^(place|cover)/.test(move) && hand.filter((card) => card === move.at(-1)).length > 1,
    ...(move !== 'flip' && { 'move.wins': endsIn(after, seat, 1), 'move.loses': endsIn(after, seat, 0) }),
  }),
  'rising-seas': ({ scores, seat, communal }, after, move, { game }) => {
    const rival = after.isOver
      ? []
      : after.legalMoves.filter((each) => game.kindOf(after.state, each) === 'capture');
    const isKnown =
      after.view(seat).observation.known[1 - seat].length === 2 && after.scores[seat] === scores[seat];
    return {
      'position.lead': scores[seat] - scores[1 - seat],
      'position.communal_ranks': new Set(communal).size,
      'move.haul': after.scores[seat] - scores[seat],
      'move.wins': endsIn(after, seat, 1),
      ...(move.includes('x') && { 'move.same_rank': move[0] === move[2] }),
      ...(isKnown && { 'move.ply0_threat': rival.length > 0, 'move.rival_threat': rival.length > 0 }),
    };
  },
};

test.each(Object.keys(TRUTHS).flatMap((name) => [1, 2].map((version) => [name, version])))(
  'the labels of %s, version %i, say what the features hold',
  async (name, version) => {
    const variant = createVariant(await builtInGame(name));
    const { game } = variant;
    const reader = new FactReader(game, readableFeatures(game, version));
    const random = new Random(1);
    const wrong = [];
    const checked = new Set();
    for (let deal = 0; deal < 12; deal++) {
      const episode = Episode.of(game, dealOf(game, 1, deal));
      while (!episode.isOver) {
        const view = episode.view(episode.toMove);
        const { observation } = view;
        const place = random.below(view.moveCount);
        reader.read(view);
        episode.play(view.moveAt(place));
        for (const [key, truth] of Object.entries(
          TRUTHS[name](observation, episode, game.formatMove(view.moveAt(place)), variant),
        )) {
          const fact = reader.facts.get(key);
          if (fact === undefined) continue;
          const value =
            fact.scope === 'move'
              ? reader.moves[place * MOST_FACTS.move + fact.index]
              : reader.position[fact.index];
          if (value !== Number(truth)) wrong.push(`${key} is ${value}, not ${truth}`);
          if (value !== 0) checked.add(key);
        }
      }
    }
    expect(wrong.slice(0, 5)).toEqual([]);
    expect(checked.size).toBeGreaterThan(4);
  },
);

test('a line reads as a sentence', async () => {
  const { game } = createVariant(await builtInGame('outer-spade'));
  const facts = new FactReader(game, readableFeatures(game)).facts.set('kind.flip', {
    words: 'flip',
    isFlag: true,
  });
  const text = (...when) => lineText(when, facts);
  expect(
    text(
      { fact: 'kind.flip', atLeast: 1 },
      { fact: 'position.aces', atMost: 0 },
      { fact: 'position.drawn', atMost: 0 },
    ),
  ).toBe('flip when you hold no aces, unless you have drawn this turn');
  expect(text({ fact: 'move.run_after', atLeast: 1 }, { fact: 'position.lead', atMost: -2 })).toBe(
    'you could place at least 1 more card after it and your lead in cards is at most −2',
  );
});
