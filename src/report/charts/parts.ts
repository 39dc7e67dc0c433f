/**
 * What all charts share. Users' text reaches Vega only as values to print: never as a field's name, a key or
 * part of an expression. So rows and columns are numbered, and an axis looks its labels up.
 */
import { oneLine } from '../../core/errors.js';
import type { Chart } from '../common/page.js';

/** Blue and orange stay apart for colour-blind readers. */
export const COLOURS = { main: '#2166ac', contrast: '#c8600f', quiet: '#8793a1', ink: '#1d2733' } as const;

/** The last label of an axis may reach beyond its right end. */
const PADDING = { top: 8, right: 18, bottom: 8, left: 2 };

const CONFIG = {
  font: 'system-ui, sans-serif',
  view: { stroke: null },
  axis: {
    domain: false,
    ticks: false,
    gridColor: '#e6eaef',
    labelColor: '#3c4856',
    labelFontSize: 12,
    labelLineHeight: 14,
    labelPadding: 6,
    titleColor: '#586474',
    titleFontSize: 12,
    titleFontWeight: 'normal',
    titlePadding: 8,
  },
};

/** `values` become parameters. `fitted` breaks those that hold labels into lines. */
export function chart(parts: Chart, values: Readonly<Record<string, unknown>> = {}): Chart {
  const params = Object.entries(values).map(([name, value]) => ({ name, value }));
  return {
    autosize: { type: 'fit-x', contains: 'padding' },
    padding: PADDING,
    config: CONFIG,
    params,
    ...parts,
  };
}

export const labelsOf = (names: readonly string[]): string[] => names.map(oneLine);

/** How far to move a label back so that its lines are centred on their row or column. */
export const centring = (field: string): string => `-7 * (length(${field}Labels[datum.value]) - 1)`;

/** A channel whose `field` numbers the labels in the parameter `${field}Labels`. */
export function labelled(field: string, labels: readonly string[], axis: object = {}): object {
  return {
    field,
    type: 'ordinal',
    scale: { domain: [...labels.keys()] },
    axis: {
      title: null,
      labelExpr: `${field}Labels[datum.value]`,
      labelOffset: { expr: centring(field) },
      labelLimit: 0,
      maxExtent: 1000,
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

/** For a field that numbers the labels in the parameter `legendLabels`. */
export const LEGEND = {
  title: null,
  orient: 'bottom',
  direction: 'vertical',
  labelExpr: 'legendLabels[datum.value]',
  labelFontSize: 12,
  labelLimit: 0,
  rowPadding: 4,
  symbolOpacity: 1,
};

export const TIP = { tooltip: { field: 'tip' }, description: { field: 'tip' } };
export const OWN_COLOUR = { color: { field: 'colour', type: 'nominal', scale: null } };
