import { expect, test } from 'vitest';
import { seatedStudy, study } from '../test-results.mjs';
import { studyFindings } from './findings.js';

const GLOSSARY = { rules: { komi: 'Points for going second', tide: 'Not varied' }, endings: {} };
const findingsOf = (result) => studyFindings(result, 'my study', GLOSSARY);
const duel = (komi, score, ...more) => [{ komi }, [score, 1 - score], ...more];
const said = (variants, seat?) => findingsOf(seatedStudy(variants, seat)).findings;

test('opens with the change, what it does and what it costs', () => {
  const { findings, terms, next } = findingsOf(
    seatedStudy([duel(0, 0.61), duel(1, 0.56), duel(2, 0.5, 0, 20)]),
  );
  expect(findings.slice(0, 3)).toEqual([
    'To make the game fairer, change komi from 0 to 2.',
    "The first player's wins go from 61% to 50%, where 50% is even.",
    'What else changes: Games become about half as long, from 40 moves to 20.',
  ]);
  expect([terms, next]).toEqual([[['komi', 'Points for going second.']], undefined]);
});

test('a score with draws in it, or in chips, is not called wins', () => {
  expect(said([duel(0, 0.61), duel(2, 0.5, 0.2)])[1]).toBe(
    "The first player's score goes from 61% to 50%, where 50% is even and a draw counts as half a win.",
  );
  const chips = [0.3, 0.01].map((won, komi) => [{ komi }, [won, -won]]);
  expect(said(chips, { unit: 'chips', even: 0 })[1]).toBe(
    "The first player's chips a game go from +0.30 to +0.01, where 0 is even.",
  );
});

test('names the fairest variant even if only another is shown to differ, and says how to be sure', () => {
  const variants = [0.6, 0.42, 0.505].map((score, komi) => [{ komi }, score]);
  const { findings, next } = findingsOf(study(variants, 0.1));
  expect(findings[0]).toBe(
    'The fairest variant changes komi from 0 to 2, but more games are needed to be sure of it.',
  );
  expect(next.command).toBe("deckhand balance --resume --out 'my study' --games 4000");
});

test('a variant that only turns the advantage round is not shown to be fairer', () => {
  expect(said([duel(0, 0.6), duel(1, 0.41)]).join(' ')).toMatch(/more games are needed.*still not even/);
});

test('a variant is not called fair for drawing most games', () => {
  expect(said([duel(0, 0.6), duel(1, 0.5, 0.9), duel(2, 0.51)]).join(' ')).toMatch(
    /^To make the game fairer, change komi from 0 to 2.*most games drawn: \(komi=1\)/,
  );
});

test('all seats count, and not only the first', () => {
  const findings = said([
    [{ komi: 0 }, [0.2, 0.2, 0.35, 0.15, 0.1]],
    [{ komi: 1 }, [0.2, 0.34, 0.2, 0.16, 0.1]],
    [{ komi: 2 }, [0.21, 0.2, 0.215, 0.19, 0.185]],
  ]);
  expect(findings[0]).toBe('To make the game fairer, change komi from 0 to 2.');
  expect(findings[1]).toMatch(/^The third player's wins go from 35% to 22%, where 20% is even/);
});

test('even seats need no change, and seats that no variant mends are said to be uneven', () => {
  expect(said([duel(0, 0.51), duel(1, 0.4)]).join(' ')).toMatch(
    /^No change is needed.*If you change komi from 0 to 1: The seats are not even: the first player wins 40%/,
  );
  expect(said([duel(0, 0.4), duel(1, 0.3)])[0]).toMatch(/^The rules favour the second player, and no change/);
});

test('mentions skipped combinations and warnings', () => {
  const result = study([[{}, 0.51]], 0, {
    skipped: [{ values: { komi: 9 }, reason: 'too high' }],
    warnings: ['Few deals.'],
  });
  expect(findingsOf(result).findings.join('\n')).toMatch(
    /about even.*one set of rules.*komi=9: too high.*Few deals/s,
  );
});

test('does not take too few deals for no difference', () => {
  const result = seatedStudy([duel(0, 0.5), duel(1, 0.5)]);
  expect(findingsOf({ ...result, comparisons: 0 }).findings[0]).toMatch(/^Nothing was compared.* 20 /);
  result.variants[0].figures.first_seat_score.high = 0.7;
  expect(findingsOf(result).findings[0]).toMatch(/too few to tell/);
});
