/**
 * The path of word w is steps[offsets[w], offsets[w + 1]), from the leaf up. A step is an inner node
 * times two, plus the branch taken. Inner nodes are numbered by falling weight, so the root is 0.
 */
export interface HuffmanPaths {
  offsets: Uint32Array;
  steps: Uint32Array;
}

/** Words with no count are left out of the tree, and have empty paths. */
export function huffmanPaths(counts: Float64Array): HuffmanPaths {
  const leaves = Uint32Array.from(counts.keys())
    .filter((word) => counts[word] > 0)
    .sort((a, b) => counts[a] - counts[b] || a - b);
  const innerCount = Math.max(0, leaves.length - 1);
  // Items are the words and then the inner nodes. Each has a weight, and a step to its parent or -1.
  const root = counts.length;
  const weights = new Float64Array(root + innerCount);
  weights.set(counts);
  const stepUp = new Int32Array(weights.length).fill(-1);

  // Inner nodes are made in order of weight, so the lightest item heads one of two queues.
  let nextLeaf = 0;
  let nextInner = weights.length - 1;
  for (let parent = nextInner; parent >= root; parent--) {
    for (const branch of [0, 1]) {
      const takeLeaf =
        nextLeaf < leaves.length && (nextInner === parent || weights[leaves[nextLeaf]] <= weights[nextInner]);
      const child = takeLeaf ? leaves[nextLeaf++] : nextInner--;
      weights[parent] += weights[child];
      stepUp[child] = 2 * (parent - root) + branch;
    }
  }

  const above = (step: number): number => stepUp[root + (step >> 1)];
  const offsets = new Uint32Array(root + 1);
  for (let word = 0; word < root; word++) {
    offsets[word + 1] = offsets[word];
    for (let step = stepUp[word]; step >= 0; step = above(step)) offsets[word + 1]++;
  }
  const steps = new Uint32Array(offsets[root]);
  for (let word = 0, next = 0; word < root; word++) {
    for (let step = stepUp[word]; step >= 0; step = above(step)) steps[next++] = step;
  }
  return { offsets, steps };
}
