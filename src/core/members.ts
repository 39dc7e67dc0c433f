export type Method = (...parameters: unknown[]) => unknown;

/** An object's own and inherited members, with its methods bound to it and passed through `wrap`. */
export function membersOf<T extends object>(
  source: T,
  wrap: (name: string, method: Method) => Method = (_, method) => method,
): T {
  const members: Record<string, unknown> = {};
  for (let at = source; at !== null && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const name of Object.getOwnPropertyNames(at).filter((each) => each !== 'constructor')) {
      const value = source[name as keyof T];
      members[name] = typeof value === 'function' ? wrap(name, value.bind(source)) : value;
    }
  }
  return members as T;
}
