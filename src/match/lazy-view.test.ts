import { expect, test } from 'vitest';
import { builtInGame, gameNames } from '../catalog.js';
import { Episode } from '../core/episode.js';
import { createVariant } from '../core/game.js';
import { bySeat, shuffledDeck } from '../core/play.js';
import { Random } from '../core/random.js';
import { play, read, write } from '../test-harness.mjs';
import { LazyView } from './lazy-view.js';

const READINGS = [
  (view) => view.state,
  (view) => view.observation,
  (view) => view.history,
  (view) => view.legalMoves,
  (view) => view.sample(new Random(1)),
];

test.each(gameNames)('in %s, a lazy view tells just what a copied one does', async (name) => {
  const { game } = createVariant(await builtInGame(name));
  const random = new Random(name);
  const episode = new Episode(game);
  const views = bySeat(game, (seat) => new LazyView(episode, seat));
  for (let games = 0; games < (game.hasChance ? 3 : 20); games++) {
    for (episode.deal({ deck: shuffledDeck(game, random), chanceSeed: `${games}` }); !episode.isOver; ) {
      const lazy = views[episode.toMove].update();
      const copied = episode.view(episode.toMove);
      expect(Array.from({ length: lazy.moveCount }, (_, at) => lazy.moveAt(at))).toEqual(copied.legalMoves);
      expect(copied.legalMoves.map((move) => lazy.choiceOf(move))).toEqual([...copied.legalMoves.keys()]);
      const reading = random.pick(READINGS);
      expect(JSON.stringify(reading(lazy))).toBe(JSON.stringify(reading(copied)));
      episode.play(random.pick(copied.legalMoves));
    }
  }
});

test("a view that a user's agent keeps unread shows no later position", async () => {
  // Seats alternate, so the view kept from the last game is that of the rival's seat in this one.
  write(
    'keeper.js',
    `let kept;
export default { create: () => ({ chooseMove(view) {
  if (kept && kept.seat !== view.seat && kept.observation.toMove !== kept.seat)
    throw new Error('the kept view has moved on');
  kept = view;
  return view.moveAt(0); } }) };`,
  );
  expect((await play({ agents: ['./keeper.js', 'random'], games: 10 })).forfeits).toEqual([]);
});

test.each(gameNames)('in %s, `random` plays the same games as its copy in a module', async (game) => {
  write(
    'copy.js',
    'export default { create: ({ random }) => ({ chooseMove: (view) => random.pick(view.legalMoves) }) };',
  );
  const games = async (agent) =>
    read((await play({ game, agents: [`a=${agent}`, 'greedy'] })).out, 'games.csv');
  expect(await games('random')).toBe(await games('./copy.js'));
});
