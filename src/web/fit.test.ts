// @module-tag slow
import { describe, expect, test } from 'vitest';
import { skipsBrowser } from '../report/test-browser.mjs';
import { layoutFaults, PHONE, startPage } from './test-page.mjs';

const RIVAL = 'policy-mcts';
const { open, deal, playOn } = await startPage({ folder: 'fit', agents: [`${RIVAL}=heuristic`] });
const SCREENS = [PHONE, { width: 1024, height: 768 }];

/** It takes all the cards that it can, since large hands and piles are the hardest to fit. */
function hoard({ legal, previews }) {
  const wanted = ['take', 'flip', 'draw', 'wait'].find((move) => legal.includes(move));
  return wanted ?? legal.find((move) => previews[move]?.captures || move.startsWith('place')) ?? legal[0];
}

describe.skipIf(skipsBrowser('the fit of the table'))(
  'the board, the prompt and the hand fit the screen',
  () => {
    test.each([
      ['rising-seas', { tide: 3 }],
      ['rising-seas', { island: 4, handSize: 4, communal: 5, strandedScore: false, tide: 1 }],
      ['outer-spade', { players: 2 }],
      ['outer-spade', { players: 3, handSize: 10 }],
      ['outer-spade', { players: 4, panels: 8 }],
      ['outer-spade', { players: 5 }],
      ['crazy-eights', { players: 3 }],
      ['crazy-eights', { players: 5 }],
      ['hearts', {}],
      ['euchre', {}],
      ['goofspiel', {}],
      ['liars-dice', { sides: 12 }],
      ['leduc-poker', {}],
    ])('in %s with %j', async (name, rules) => {
      let game = await deal({ game: name, rules, opponents: [name.includes('poker') ? 'greedy' : RIVAL] });
      const page = await open(`play?id=${game.id}`);
      async function check(screens = SCREENS) {
        for (const screen of screens) {
          await page.setViewportSize(screen);
          await page.evaluate(() => scrollTo(0, 0));
          expect.soft(await layoutFaults(page), `${screen.width} px, move ${game.frame.moves}`).toEqual([]);
        }
      }

      for (let left = 4; left > 0 && !game.outcome; left--) {
        await page.locator(`[data-moves="${game.frame.moves}"]`).waitFor();
        await check(left === 4 ? [...SCREENS, { width: 667, height: 375 }] : SCREENS);
        let decisions = 5;
        game = await playOn(game, (frame) => (decisions-- > 0 ? hoard(frame) : undefined));
        await page.reload();
      }
      game = await playOn(game, hoard);
      const review = new URLSearchParams({
        ...game.saved,
        view: 'all',
        at: game.frame.moves >> 1,
        agent: 'greedy',
      });
      await page.goto(page.url().replace(/#.*/, `#review?${review}`));
      await page.locator('.reviewing').waitFor();
      await check();
    });
  },
);
