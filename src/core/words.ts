/** Such as `12,000`. */
export function count(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}

export function counted(value: number, noun: string, plural: string = `${noun}s`): string {
  return `${count(value)} ${value === 1 ? noun : plural}`;
}

export function duration(seconds: number): string {
  if (seconds < 120) return counted(Math.ceil(seconds), 'second');
  if (seconds < 10_800) return counted(Math.round(seconds / 60), 'minute');
  return `${(seconds / 3600).toFixed(1)} hours`;
}
