// @module-tag slow
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser, skipsBrowser } from '../report/test-browser.mjs';
import { at, shell, start } from '../test-harness.mjs';

const RIVAL = '<img/>';

describe.skipIf(skipsBrowser('the card table in a browser'))('the page', () => {
  let server: ReturnType<typeof start>;
  let browser: Browser;
  let page: Page;
  let origin: string;
  const complaints: string[] = [];

  beforeAll(async () => {
    mkdirSync(at('page'), { recursive: true });
    server = start(
      `deckhand serve page --port 0 --workers 1 --agents '${RIVAL}=greedy' --adviser mcts:iterations=20`,
    );
    const said = Promise.race([once(server.child.stdout, 'data'), server.done.then(({ stderr }) => stderr)]);
    browser = await launchBrowser();
    expect(String(await said)).toContain('http://');
    [origin] = /http:\S+/.exec(String(await said)) ?? [];
  });
  afterEach(async () => {
    expect(await page.locator('img').count()).toBe(0);
    await page.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    server.child.kill('SIGINT');
    await Promise.all([browser?.close(), server.done]);
  });

  const button = (name: string): Locator => page.getByRole('button', { name, exact: true });
  const count = (selector: string): Promise<number> => page.locator(selector).count();
  const movesMade = (): Promise<string | null> => page.getAttribute('[data-moves]', 'data-moves');

  async function deal(
    game: string,
    rules: Record<string, string>,
    options?: BrowserContextOptions,
  ): Promise<void> {
    page = await browser.newPage({ reducedMotion: 'reduce', ...options });
    page.setDefaultTimeout(30_000);
    page.on('request', (request) => request.url().startsWith(origin) || complaints.push(request.url()));
    page.on('console', (message) => complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message));
    await page.goto(origin);
    await page.getByRole('radio', { name: game }).check();
    if (Object.keys(rules).length > 0) await page.getByText('Rules: standard').click();
    for (const [name, value] of Object.entries(rules)) await page.fill(`#rule-${name}`, value);
    await page.getByLabel('Seed').fill('7');
    await page.keyboard.press('Enter');
    await page.locator('.own').waitFor();
  }

  /** Makes a move, and waits for the next one that is the person's, or for the end. */
  async function move(act: () => Promise<void>): Promise<void> {
    const moves = await movesMade();
    await act();
    await page.waitForFunction(
      (selector) => document.querySelector(selector) !== null,
      `[data-moves]:not([data-moves="${moves}"]) :is(.own, .ending)`,
    );
  }

  /** Plays to the end, and has `deckhand replay` check the record that the page says it saved. */
  async function finish(act: () => Promise<void>): Promise<void> {
    while ((await count('.ending')) === 0) await move(act);
    const [, file] = /Saved in (\S+)\./.exec(await page.innerText('.ending')) ?? [];
    const { status, stdout, stderr } = await shell(`deckhand replay 'page/${file}' --final`);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toContain(RIVAL);
  }

  test('plays Rising Seas by mouse, and reviews the game', async () => {
    await deal('Rising Seas', {});
    await finish(async () => {
      if ((await count('.gain')) === 0) await page.locator('.near .held').last().click({ force: true });
      await page
        .locator((await count('.gain')) > 0 ? '.shore:has(.gain)' : '.shore')
        .first()
        .click({ force: true });
    });
    expect(await page.getByRole('log').innerText()).toMatch(/You swapped .* and captured/);

    await page.getByRole('link', { name: 'Review this game' }).click();
    await page.locator('.ranked .played').waitFor();
    await page.keyboard.press('ArrowRight');
    await page.getByText('would reveal hidden cards').waitFor();
    expect([await count('.ranked'), await count('.graph .line'), await count('.back text')]).toEqual([
      0, 1, 0,
    ]);
    await page.getByLabel('Show').selectOption('all');
    await page.locator('.ranked .played').waitFor();
    expect(await page.innerText('.ranking h2')).toBe(`Next move: ${RIVAL}`);
    expect(await count('.graph .line')).toBe(2);
    expect(await count('.back text')).toBe(await count('.back'));
    await page.getByLabel('Adviser').selectOption('random');
    await page.getByText('there is no graph').waitFor();
    await page.goBack();
    await button('Play again').waitFor();
  });

  test('plays Outer Spade for three by keyboard', async () => {
    await deal('Outer Spade', { players: '3', handSize: '11' });
    expect(await count('.rivals .seat')).toBe(2);
    await finish(async () => {
      const keys = await page.$$eval('.table [aria-keyshortcuts][aria-disabled=false]', (buttons) =>
        buttons.map((each) => each.getAttribute('aria-keyshortcuts')),
      );
      const key = [...'23456789TJQKFGPDME'].find((each) => keys.includes(each)) as string;
      await page.keyboard.press(key);
      if (key === 'G') await page.keyboard.press('Enter');
    });
    expect(await page.getByRole('log').innerText()).toMatch(/You placed.*You flipped/s);
  });

  test('plays a game that has only a text board', async () => {
    await deal('Kuhn Poker', {});
    expect(await page.innerText('.board')).toMatch(/[JQK]/);
    await finish(() => page.keyboard.press('1'));
    await move(() => button('Play again').click());
    expect(await movesMade()).toBe('0');
  });

  test('previews on a first tap, hints, undoes, and outlives a reload and a fault', async () => {
    await deal('Rising Seas', {}, { hasTouch: true, viewport: { width: 360, height: 740 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const cell = page.getByRole('button', { name: 'c1:' });
    await cell.tap();
    await page.getByText('Tap again').waitFor();
    expect(await movesMade()).toBe('0');
    await move(() => cell.tap());
    await page.reload();
    expect(await movesMade()).toBe('2');
    await move(() => button('Undo').tap());
    expect(await movesMade()).toBe('0');
    await button('Hint').tap();
    await page.locator('.ranked').waitFor();
    expect(await count('.table .suggested')).toBeGreaterThan(0);

    await page.route('**/advance', (route) => route.fulfill({ status: 500, json: { error: 'It broke.' } }), {
      times: 1,
    });
    for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
    expect(await page.getByRole('alert').innerText()).toContain('It broke.');
    await move(() => button('Try again').tap());
    expect(await page.getByRole('log').innerText()).toMatch(/^You swapped .* on c1/);
    expect(complaints.splice(0)).toEqual([expect.stringContaining('500')]);
  });
});
