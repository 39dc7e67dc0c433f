/** What a report holds. Every string is plain text: only `html.ts` makes markup. */

/** A Vega-Lite specification without a width, which is that of the reader's screen. */
export type Chart = Readonly<Record<string, unknown>>;

export interface Table {
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** An `l` for each column of text and an `r` for each of numbers. Columns beyond it hold numbers. */
  readonly align: string;
  /** Whether it is shown only on request. By default, a long one is. */
  readonly folded?: boolean;
}

export interface Panel {
  readonly title?: string;
  readonly caption?: string;
  readonly charts?: readonly Chart[];
  readonly table?: Table;
}

export interface Section {
  readonly title: string;
  /** How to read it. */
  readonly note?: string;
  readonly panels: readonly Panel[];
  /** Whether the panels are small enough to stand two abreast. */
  readonly abreast?: boolean;
}

export interface Page {
  readonly kind: string;
  readonly game: string;
  readonly findings: readonly string[];
  readonly sections: readonly Section[];
  readonly settings: readonly (readonly [name: string, value: string])[];
}
