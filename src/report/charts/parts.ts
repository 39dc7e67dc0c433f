/**
 * What all charts share. Users' text reaches Vega only as values to print: never as a field's name, a key or
 * part of an expression. So rows and columns are numbered, and an axis looks its labels up.
 */
import type { Chart } from '../common/page.js';
import { shortened } from '../common/words.js';

/** Blue and orange stay apart for colour-blind readers. */
export const COLOURS = { main: '#2166ac', contrast: '#c8600f', quiet: '#8793a1', ink: '#1d2733' } as const;

const LONGEST_LABEL = 44;

const CONFIG = {
  font: 'system-ui, sans-serif',
  view: { stroke: null },
  axis: {
    domain: false,
    ticks: false,
    gridColor: '#e6eaef',
    labelColor: '#3c4856',
    labelFontSize: 12,
    labelPadding: 6,
    titleColor: '#586474',
    titleFontSize: 12,
    titleFontWeight: 'normal',
    titlePadding: 8,
  },
};

/** The parameter `room` is the chart's whole width, which the page sets. `texts` become parameters too. */
export function chart(parts: Chart, texts: Readonly<Record<string, string | readonly string[]>> = {}): Chart {
  const params = Object.entries({ room: 640, ...texts }).map(([name, value]) => ({ name, value }));
  return { autosize: { type: 'fit-x', contains: 'padding' }, padding: 8, config: CONFIG, params, ...parts };
}

export const labelsOf = (names: readonly string[]): string[] =>
  names.map((name) => shortened(name, LONGEST_LABEL));

/** A channel whose `field` numbers the labels in the parameter `${field}Labels`. They get half of the room. */
export function labelled(field: string, labels: readonly string[], axis: object = {}): object {
  return {
    field,
    type: 'ordinal',
    scale: { domain: [...labels.keys()] },
    axis: {
      title: null,
      labelExpr: `truncate(${field}Labels[datum.value], floor(room / 14), 'center', '…')`,
      labelLimit: 340,
      ...axis,
    },
  };
}

export function measured(field: string, title: string | null, more: object = {}): object {
  const axis = { title, tickCount: 5, labelSeparation: 6 };
  return { field, type: 'quantitative', scale: { zero: false, nice: false, padding: 10 }, axis, ...more };
}

/** A dashed line across the chart, if there is a value for it. */
export function referenceLine(channel: 'x' | 'y', value: number | null | undefined): object[] {
  if (typeof value !== 'number') return [];
  const mark = { type: 'rule', color: COLOURS.ink, strokeDash: [4, 3], opacity: 0.6 };
  return [
    {
      data: { values: [{ value }] },
      mark,
      encoding: { [channel]: { field: 'value', type: 'quantitative' } },
    },
  ];
}

/** A shaded range across the chart. An end that is null is open. */
export function band(from: number | null, to: number | null): object {
  const x = { datum: from ?? to, type: 'quantitative' };
  const x2 = from === null ? { value: 0 } : to === null ? { value: 'width' } : { datum: to };
  return {
    data: { values: [{}] },
    mark: { type: 'rect', color: COLOURS.main, opacity: 0.08 },
    encoding: { x, x2 },
  };
}

export const TIP = { tooltip: { field: 'tip' }, description: { field: 'tip' } };
export const OWN_COLOUR = { color: { field: 'colour', type: 'nominal', scale: null } };
