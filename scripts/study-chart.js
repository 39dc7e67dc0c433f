// One chart of a balance study as a file of its own. Build first.
//   node scripts/study-chart.js DIR METRIC OUT.svg [--heat-map]
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parse, View } from 'vega';
import { compile } from 'vega-lite';
import { STUDY_RESULT } from '../dist/src/balance/results.js';
import { unknownName } from '../dist/src/core/errors.js';
import { fitted } from '../dist/src/report/charts/fit.js';
import { readResult } from '../dist/src/report/common/read-results.js';
import { capitalised } from '../dist/src/report/common/words.js';
import { metricChart, metricMap } from '../dist/src/report/study/charts.js';

const WIDTH = 640;
const LETTER_WIDTH = 7;

const { values, positionals } = parseArgs({
  options: { 'heat-map': { type: 'boolean' } },
  allowPositionals: true,
});
const [folder, name, out] = positionals;
if (out === undefined) throw new Error('usage: node scripts/study-chart.js DIR METRIC OUT.svg [--heat-map]');

const study = readResult(folder, 'study.json', STUDY_RESULT);
const metric = study.metrics.find((each) => each.name === name);
if (!metric)
  throw unknownName(
    'metric',
    name,
    study.metrics.map((each) => each.name),
  );
const chart = (values['heat-map'] ? metricMap : metricChart)(study, metric);
if (!chart) throw new Error('a heat map needs a study that varies two rules.');

const title = {
  text: `${capitalised(metric.title)} in ${study.game}`,
  anchor: 'start',
  fontSize: 15,
  offset: 10,
};
const spec = fitted({ ...chart, title }, WIDTH, (text) => text.length * LETTER_WIDTH);
const view = new View(parse(compile(spec).spec), { renderer: 'none' });
writeFileSync(out, await view.toSVG());
