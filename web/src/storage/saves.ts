// What a site sees in its folder of saves: the origin's store, and under it the saves that
// release 1.0 kept in localStorage for this site's path.
import type { Change } from './journal.js';
import { LocalEntries } from './local.js';
import type { SaveStore } from './store.js';

export class Saves {
  private readonly older: LocalEntries;

  /** `onFailure` hears of a change that the game was told had succeeded. */
  constructor(
    private readonly store: SaveStore,
    sitePath: string,
    private readonly onFailure: (message: string) => void,
  ) {
    this.older = new LocalEntries(`seam:${sitePath}:`);
  }

  paths(): string[] {
    return [...this.store.paths(), ...this.older.keys()];
  }

  read(path: string): Uint8Array | undefined {
    return this.store.read(path) ?? this.readOlder(path);
  }

  private readOlder(path: string): Uint8Array | undefined {
    const text = this.older.get(path);
    return text === undefined ? undefined : new TextEncoder().encode(text);
  }

  private change(path: string, change: Change, outcome: string): void {
    this.store.change(path, change, (cause) => {
      this.onFailure(`"${path.slice(path.lastIndexOf('/') + 1)}" ${outcome}: ${cause}`);
    });
  }

  write(path: string, bytes: Uint8Array): void {
    this.change(path, { bytes }, 'could not be saved, and lasts only until this page closes');
  }

  remove(path: string): void {
    this.older.remove(path);
    if (this.store.read(path)) {
      this.change(path, {}, 'could not be deleted');
    }
  }
}
