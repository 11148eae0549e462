export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  /** A whole number, with both ends included. */
  between(least: number, most: number): number;
  pick<T>(choices: readonly T[]): T;
  /** A seed for a stream of its own, which can be replayed later. */
  seed(): number;
}

/** A Weyl sequence through an integer hash: quick, and the same on every machine. */
export function seeded(seed: number): Random {
  let state = seed | 0;
  function next(): number {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return (twice ^ (twice >>> 15)) >>> 0;
  }
  const fraction = (): number => next() / 2 ** 32;
  const between = (least: number, most: number): number =>
    least + Math.floor(fraction() * (most - least + 1));
  return {
    fraction,
    between,
    seed: next,
    pick(choices) {
      const choice = choices[between(0, choices.length - 1)];
      if (choice === undefined) throw new Error('There is nothing to pick from.');
      return choice;
    },
  };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
