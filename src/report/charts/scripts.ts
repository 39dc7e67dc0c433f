/**
 * The scripts that draw a page's charts. Vega is copied into the page and never loaded here: that costs a run
 * next to nothing, and lets the browser fit each chart to its screen and its fonts.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fitted } from './fit.js';

const DRAW = `
const fitted = ${fitted};
const pen = document.createElement('canvas').getContext('2d');
pen.font = '12px system-ui, sans-serif';
const charts = [...document.querySelectorAll('.chart')].map((holder) => ({ holder, spec: JSON.parse(holder.textContent) }));

async function draw(chart) {
  chart.room = chart.holder.clientWidth;
  const spec = fitted(chart.spec, chart.room, (text) => pen.measureText(text).width);
  chart.view?.finalize();
  chart.view = new vega.View(vega.parse(vegaLite.compile(spec).spec));
  await chart.view.renderer('svg').initialize(chart.holder).runAsync();
}

let isDrawing = false;
async function drawAll() {
  if (isDrawing) return;
  isDrawing = true;
  delete document.body.dataset.drawn;
  for (let chart; (chart = charts.find(({ holder, room }) => holder.clientWidth !== room)); ) {
    await draw(chart).catch((error) => {
      chart.holder.textContent = 'This chart could not be drawn: ' + error.message;
    });
    // Lets the reader scroll meanwhile. A timer would crawl in a background tab.
    await new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resume;
      port2.postMessage(0);
    });
  }
  isDrawing = false;
  document.body.dataset.drawn = 'true';
}
addEventListener('resize', drawAll);
drawAll();
`;

function bundle(name: string): string {
  const build = dirname(createRequire(import.meta.url).resolve(name));
  const licence = readFileSync(join(build, '..', 'LICENSE'), 'utf8');
  const code = readFileSync(join(build, `${name}.min.js`), 'utf8').replace(/\/\/# sourceMappingURL=.*/, '');
  return `/* ${name}\n${licence}*/\n${code}`;
}

export function chartScripts(): string {
  return [bundle('vega'), bundle('vega-lite'), DRAW].map((code) => `<script>${code}</script>`).join('\n');
}
