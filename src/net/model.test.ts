import { cpSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { gameOf, positions, viewOf } from '../../agents/test-table.mjs';
import { Encoding } from '../../dist/src/core/features.js';
import { startBackend } from '../../dist/src/learn/backend.js';
import { readModel, shippedModel } from '../../dist/src/net/model.js';
import { Network } from '../../dist/src/net/network.js';
import { at, play, read, refusal, shell, write } from '../test-harness.mjs';

const require = createRequire(import.meta.url);
const tf = require('@tensorflow/tfjs-core');
const { loadLayersModel } = require('@tensorflow/tfjs-layers');

test.each(['rising-seas', 'outer-spade'])(
  'the shipped model of %s is small, loads in TensorFlow.js, and gives there what the fast pass does',
  async (name) => {
    const folder = shippedModel(name);
    expect(
      readdirSync(folder).reduce((sum, file) => sum + statSync(`${folder}/${file}`).size, 0),
    ).toBeLessThan(2e6);
    await startBackend('wasm');
    const { modelTopology, weightsManifest } = JSON.parse(read(folder, 'model.json'));
    const [{ paths, weights: weightSpecs }] = weightsManifest;
    const weightData = new Uint8Array(readFileSync(`${folder}/${paths[0]}`)).buffer;
    const model = await loadLayersModel(tf.io.fromMemory({ modelTopology, weightSpecs, weightData }));
    const { facts, weights } = readModel(folder);
    const network = new Network(facts.shape, weights);
    const game = await gameOf(name);
    const encoding = new Encoding(game, game.features);
    const logits = new Float64Array(game.maxMoves);
    for (const state of positions(game, 2)) {
      const { position, moves, count } = encoding.read(viewOf(game, state).state);
      network.rate(encoding, logits);
      const rows = tf.tensor(moves.slice(0, count * facts.shape.moveSize), [1, count, facts.shape.moveSize]);
      const expected = model
        .predict([tf.tensor([position.slice()]), rows])
        .flatMap((each) => [...each.dataSync()]);
      const gaps = [...logits.subarray(0, count), ...network.values].map((value, index) =>
        Math.abs(value - expected[index]),
      );
      expect(Math.max(...gaps)).toBeLessThan(1e-3);
    }
  },
);

function copy(name, edit = (text) => text) {
  cpSync(shippedModel('rising-seas'), at(name), { recursive: true });
  write(`${name}/model.json`, edit(read(name, 'model.json')));
  return `policy:model=${name}`;
}

test('other rules give one warning, and a model saved by a Windows editor still loads', async () => {
  const agent = copy('edited', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
  const { status, stderr } = await shell(
    `deckhand tournament --game rising-seas --rule komi=1 --agents ${agent} --games 4 --workers 2`,
  );
  expect(status).toBe(0);
  expect(stderr.match(/was trained with komi=0, not komi=1/g)).toHaveLength(1);
});

test.each([
  [/"game": "rising-seas"/, '"game": "other"', 'was trained for "other", not for rising-seas'],
  [/"gameVersion": 1/, '"gameVersion": 7', 'is for version 7'],
  [/"featureVersion": 1/, '"featureVersion": 7', 'reads version 7 of the features'],
  [/"format": 1/, '"format": 2', 'Upgrade'],
  [/"deckhand": \{/, '"other": {', '`deckhand train` did not make it'],
  [/"moveWidth": \d+/, '"moveWidth": 512', 'not those of the network'],
  [/"weights-/, '"../weights-', 'must lie beside it'],
  [/\}\s*$/, '', 'JSON'],
])('a model with %s changed to %s is refused', async (from, to, message) => {
  expect(await refusal(play({ agents: [copy('bad', (text) => text.replace(from, to))] }))).toContain(message);
});

test('missing and cut files are refused by name', async () => {
  const agent = copy('night/best');
  expect(await refusal(play({ agents: ['policy:model=night'] }))).toMatch(/Did you mean .*night\/best/);
  truncateSync(at('night/best', readdirSync(at('night/best')).at(-1)), 100);
  expect(await refusal(play({ agents: [agent] }))).toContain('have 100 bytes');
  expect(await refusal(play({ game: 'kuhn-poker', agents: ['policy'] }))).toContain('no model is shipped');
});
