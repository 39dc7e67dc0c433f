/** A page as one file. Sentences and tables are plain HTML, so they also show where scripts do not run. */
import { VERSION } from '../version.js';
import { chartScripts } from './charts/scripts.js';
import type { Chart, Page, Panel, Section, Table } from './common/page.js';
import { counted } from './common/words.js';
import { STYLE } from './style.js';

const MOST_OPEN_ROWS = 25;
/** Vega compiles its expressions, which takes `unsafe-eval`. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'";

const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

function element(tag: string, text: string | undefined, className?: string): string {
  if (text === undefined) return '';
  return `<${tag}${className ? ` class="${className}"` : ''}>${escaped(text)}</${tag}>`;
}

function tableHtml({ head, rows, align, folded }: Table): string {
  const line = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell, column) => element(tag, cell, align[column] === 'l' ? 'text' : undefined)).join('')}</tr>`;
  const body = rows.map((cells) => line('td', cells)).join('\n');
  const table = `<div class="scroll"><table><thead>${line('th', head)}</thead><tbody>${body}</tbody></table></div>`;
  if (!(folded ?? rows.length > MOST_OPEN_ROWS)) return table;
  return `<details><summary>Table, ${counted(rows.length, 'row')}</summary>${table}</details>`;
}

/** With `<` escaped, no text in the data can end the script element. */
function chartHtml(chart: Chart): string {
  const json = JSON.stringify(chart).replaceAll('<', '\\u003c');
  return `<div class="chart"><script type="application/json">${json}</script></div>`;
}

function panelHtml({ title, caption, charts = [], table }: Panel): string {
  const drawn = charts.length > 0 ? `<div class="charts">${charts.map(chartHtml).join('')}</div>` : '';
  const figure = `<figure>${element('h3', title)}${element('p', caption, 'note')}${drawn}</figure>`;
  return `<div class="panel">${figure}${table ? tableHtml(table) : ''}</div>`;
}

function sectionHtml({ title, note, panels, abreast }: Section, index: number): string {
  return `<section id="section-${index + 1}">${element('h2', title)}${element('p', note, 'note')}
<div${abreast ? ' class="abreast"' : ''}>${panels.map(panelHtml).join('\n')}</div></section>`;
}

export function pageHtml({ kind, game, findings, sections, settings }: Page): string {
  const links = sections.map(({ title }, index) => `<a href="#section-${index + 1}">${escaped(title)}</a>`);
  const [headline, ...others] = findings;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element('title', `${kind}: ${game}`)}
<style>${STYLE}</style>
</head>
<body>
<main>
<header>${element('p', kind, 'kind')}${element('h1', game)}</header>
<div class="findings">${element('p', headline, 'headline')}${others.map((text) => element('p', text)).join('')}
<p class="note">Brackets and error bars are 95% intervals.</p></div>
${links.length > 3 ? `<nav>${links.join('')}</nav>` : ''}
<noscript><p class="note">The charts need JavaScript. The tables hold the same figures.</p></noscript>
${sections.map(sectionHtml).join('\n')}
<section><h2>Settings</h2>
<dl>${settings.map(([name, value]) => element('dt', name) + element('dd', value)).join('')}</dl></section>
<footer>Deckhand ${VERSION}</footer>
</main>
${chartScripts()}
</body>
</html>
`;
}
