import { loadGame, Random, replay } from 'deckhand';
import { expect, test } from 'vitest';
import { play, records, refusal } from '../test-harness.mjs';

test.each(['outer-spade', 'liars-dice', 'goofspiel'])(
  '%s is dealt and paid as in a tournament',
  async (game) => {
    const seen = [];
    const { out } = await play({
      game,
      agents: ['random'],
      games: 3,
      seed: 5,
      records: true,
      onGame: (each) => seen.push(each),
    });
    const loaded = await loadGame({ game });
    for (const [number, record] of records(out).entries()) {
      const episode = loaded.deal(5, number);
      for (const move of record.moves) {
        expect(episode.result).toBeNull();
        episode.play(move);
      }
      const { scores, rewards, ending } = seen[number];
      expect(episode).toMatchObject({ isOver: true, legalMoves: [], result: { scores, rewards, ending } });
      expect(episode.record().chance).toEqual(record.chance);
      expect(await replay(episode.record())).toMatchObject({ scores, ending });
    }
  },
);

test('a view hides a secret move, and later moves do not change it', async () => {
  const { game, deal } = await loadGame({ game: 'goofspiel', rules: { bids: 'hidden' } });
  const [one, other] = [deal(1), deal(1)];
  const before = one.view(1);
  const [low, high] = one.legalMoves;
  one.play(low);
  other.play(high);
  const known = ({ observation, history }) => [observation, history.map(({ move }) => game.formatMove(move))];
  expect(known(one.view())).toEqual(known(other.view()));
  expect(known(one.view(0))).not.toEqual(known(other.view(0)));
  expect(known(before)).toEqual(known(deal(1).view(1)));
});

test('a copy goes on separately, with the same chance to come', async () => {
  const episode = (await loadGame({ game: 'crazy-eights' })).deal(3);
  episode.play(episode.legalMoves[0]);
  const copy = episode.copy();
  const finished = (each) => {
    const random = new Random(1);
    while (!each.isOver) each.play(random.pick(each.legalMoves));
    return each.record();
  };
  const record = finished(copy);
  expect(episode.record().moves).toHaveLength(1);
  expect(finished(episode)).toEqual(record);
});

test('bad input is refused, and changes nothing', async () => {
  expect(await refusal(loadGame('kuhn-poker'))).toContain('one object');
  expect(await refusal(loadGame({ game: 'kuhn-poker', rule: {} }))).toContain('Did you mean "rules"?');
  const { deal } = await loadGame({ game: 'kuhn-poker' });
  expect(() => deal(-1)).toThrow('seed must be');
  const episode = deal(1);
  for (const move of ['call', 'nonsense', 999, undefined])
    expect(() => episode.play(move)).toThrow('is not legal for seat 0. Legal moves: check bet.');
  expect(() => episode.view(2)).toThrow('seat must be a whole number from 0 to 1');
  for (const move of ['bet', 'fold']) episode.play(move);
  expect(() => episode.play('bet')).toThrow('after the end');
  expect(() => episode.view()).toThrow('name the seat');
  expect(episode.record().moves).toEqual(['bet', 'fold']);
});
