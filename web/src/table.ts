/** Objects that C knows by number. */
export class Table<Item> {
  private readonly items = new Map<number, Item>();
  private lastId = 0;

  /** For an id of C's choosing. */
  set(id: number, item: Item): void {
    this.items.set(id, item);
  }

  /** Returns a new id, which is never 0. */
  add(item: Item): number {
    this.items.set(++this.lastId, item);
    return this.lastId;
  }

  find(id: number): Item | undefined {
    return this.items.get(id);
  }

  get(id: number): Item {
    const item = this.items.get(id);
    if (item === undefined) {
      throw new Error(`nothing has the id ${id}`);
    }
    return item;
  }

  take(id: number): Item | undefined {
    const item = this.items.get(id);
    this.items.delete(id);
    return item;
  }

  entries(): [number, Item][] {
    return [...this.items];
  }
}
