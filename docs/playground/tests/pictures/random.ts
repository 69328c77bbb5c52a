/** Seeded random numbers, from a 32-bit counter and MurmurHash3's finaliser. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x2c1b3c6d);
  }

  between(least: number, most: number) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return least + (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (most - least);
  }

  chance(share: number) {
    return this.between(0, 1) < share;
  }

  pick<T>(items: T[]) {
    return items[Math.floor(this.between(0, items.length))];
  }

  colour(darkest = 5, lightest = 95) {
    return `hsl(${this.between(0, 360)} ${this.between(0, 70)}% ${this.between(darkest, lightest)}%)`;
  }
}
