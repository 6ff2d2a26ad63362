// Seeded choices, and steps that may fit a schedule tree. LOOPNEST_SEED picks others.
let seed = Number(process.env.LOOPNEST_SEED ?? 2020);
export const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
export const pick = (items) => items[below(items.length)];

/** Each loop of a tree, with those around it and the one that follows it. */
export function loopsOf({ nodes }) {
  const loops = [];
  const around = [];
  for (const node of nodes) {
    let outer = around[node.depth - 1] ?? [];
    for (const { id, parallelism } of node.loops ?? []) {
      loops.push({ id, parallelism, outer, joined: id !== node.loops[0].id });
      outer = [...outer, id];
    }
    around[node.depth] = outer;
  }
  return loops.map((loop, i) => ({
    ...loop,
    next: loops.slice(i + 1).find(({ outer }) => `${outer}` === `${loop.outer}`)?.id,
  }));
}

export const stepMakers = {
  reverse: ({ id }) => ({ loops: [id] }),
  interchange: ({ id, outer }) => outer.length > 0 && { loops: [pick(outer), id] },
  scale: ({ id }) => ({ loops: [id], by: 2 + below(3) }),
  scale_down: ({ id }) => ({ loops: [id], by: 2 + below(3) }),
  shift: ({ id }) => ({ loops: [id], by: pick([-3, -1, 1, 2]) }),
  skew: ({ id, outer }) => outer.length > 0 && { loops: [pick(outer), id], by: pick([-1, 1, 2]) },
  tile: ({ id, outer }) => {
    const loops = [...outer, id].slice(-1 - below(2));
    return { loops, sizes: loops.map(() => 2 + below(4)) };
  },
  coalesce: ({ id, outer }) => outer.length > 0 && { loops: [outer.at(-1), id] },
  fuse: ({ id, next }) => next && { loops: [id, next] },
  distribute: ({ id }) => ({ loops: [id] }),
  split_band: ({ id, joined }) => joined && { loops: [id] },
  combine_bands: ({ id, outer }) => outer.length > 0 && { loops: [outer.at(-1), id] },
  mark: ({ id }) => ({ loops: [id], text: pick(['simd', '*/ s = 1; /*', 'a\ns = 2;', 'b \\', 'c ??/']) }),
};

export function randomStep(result) {
  const loops = loopsOf(result);
  const steps = Object.entries(stepMakers).flatMap(([op, make]) => {
    const fitting = loops.map(make).filter(Boolean);
    return fitting.length > 0 ? [{ op, ...pick(fitting) }] : [];
  });
  // Few trees have loops to fuse, so that step is favoured where it fits.
  return (below(4) === 0 && steps.find(({ op }) => op === 'fuse')) || pick(steps);
}
