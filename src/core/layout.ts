/** A state as things that lie on a table, for the page to draw. It is JSON-safe. */

/** A card's name, or null for one that the viewer has not seen. */
export type CardFace = string | null;

export type Area = { readonly label: string } & (
  | { readonly kind: 'hand' | 'cards'; readonly cards: readonly CardFace[] }
  /** Cards that lie in rows and columns. An empty place is false. */
  | { readonly kind: 'grid'; readonly rows: readonly (readonly (CardFace | false)[])[] }
  /** A value is null if the viewer has not seen it. */
  | { readonly kind: 'dice' | 'secrets'; readonly values: readonly (string | null)[] }
  /** A text for each item of a list, or a single text, or none for null. */
  | { readonly kind: 'fact'; readonly texts: readonly string[] }
);

export interface Layout {
  /** What lies at each seat. */
  readonly seats: readonly (readonly Area[])[];
  /** What lies in the middle. */
  readonly shared: readonly Area[];
}
