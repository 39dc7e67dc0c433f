/** Halves round away from 0, so that a matchup and its mirror agree. Never −0. */
export function rounded(value: number, decimals: number): number {
  return (Math.sign(value) * Math.round(Math.abs(value) * 10 ** decimals)) / 10 ** decimals + 0;
}
