/** For each node, the nodes that it points to. */
export type Graph = readonly (readonly number[])[];

export function graphOf(size: number, arrows: readonly (readonly [number, number])[]): Graph {
  const graph = Array.from({ length: size }, (): number[] => []);
  for (const [from, to] of arrows) graph[from].push(to);
  return graph;
}

/** Each node that a path from `start` reaches, with the node before it on a shortest such path. */
function reachedFrom(graph: Graph, start: number): Map<number, number> {
  const before = new Map<number, number>();
  const queue = [start];
  for (const node of queue) {
    for (const next of graph[node]) {
      if (before.has(next)) continue;
      before.set(next, node);
      queue.push(next);
    }
  }
  return before;
}

/** The strongly connected components, each in rising order. */
export function components(graph: Graph): number[][] {
  const nodes = [...graph.keys()];
  const reached = nodes.map((node) => reachedFrom(graph, node));
  return nodes
    .map((node) =>
      nodes.filter((other) => other === node || (reached[node].has(other) && reached[other].has(node))),
    )
    .filter((component, node) => component[0] === node);
}

/** The nodes of a shortest cycle through `start`, which must lie on one. */
export function cycleThrough(graph: Graph, start: number): number[] {
  const before = reachedFrom(graph, start);
  const cycle: number[] = [];
  for (let node = before.get(start); node !== undefined && node !== start; node = before.get(node)) {
    cycle.unshift(node);
  }
  return [start, ...cycle];
}
