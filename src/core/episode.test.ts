import { expect, test } from 'vitest';
import kuhn from '../games/poker/kuhn.js';
import { Episode } from './episode.js';
import { createVariant } from './game.js';

const { game } = createVariant(kuhn);

function finished(deck) {
  const episode = Episode.of(game, { deck });
  while (!episode.isOver) episode.play(episode.legalMoves[0]);
  return episode;
}

test('a replayed game has the history and the result of the played one', () => {
  const played = finished([2, 0, 1]);
  const replayed = Episode.of(game, played.dealt, played.moves);
  expect(played.history.map(({ seat }) => seat)).toEqual([0, 1]);
  expect(played.result.rewards).toEqual([1, -1]);
  expect([replayed.history, replayed.result]).toEqual([played.history, played.result]);
});

test('a walk stops before each move, and ends after the last', () => {
  const { dealt, moves } = finished([2, 0, 1]);
  const episode = Episode.of(game, dealt);
  expect(Array.from(episode.walk(moves), () => episode.toMove)).toEqual([0, 1]);
  expect(episode.isOver).toBe(true);
});

test('a seat is told nothing of the cards that it has not seen, and cannot change the history', () => {
  const [one, other] = [finished([2, 0, 1]), finished([2, 1, 0])].map(({ dealt, moves }) =>
    Episode.of(game, dealt, moves.slice(0, 1)),
  );
  expect(one.view(0).state).toEqual(other.view(0).state);
  expect(one.view(1).state).not.toEqual(other.view(1).state);
  one.historySeenBy(0)[0].seat = 9;
  expect(one.history[0].seat).toBe(0);
});

test('only a legal move is found by its name', () => {
  const episode = Episode.of(game, { deck: [0, 1, 2] });
  const [, second] = episode.legalMoves;
  expect(episode.moveNamed(game.formatMove(second))).toBe(second);
  expect(() => episode.moveNamed('resign')).toThrow('does not allow "resign"');
});
