// A page that closes aborts its IndexedDB transactions, while localStorage takes a write at once.
// So the changes still under way are left there, compressed to fit, for the next page to finish.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { optional } from '../optional.js';
import { LocalEntries } from './local.js';

/** A file's new contents. With none, it is removed. */
export interface Change {
  bytes?: Uint8Array;
}

const AS_LATIN_1 = true;

export class Journal {
  private readonly entries = new LocalEntries('seam-journal:');
  private readonly added = new WeakSet<Change>();

  paths(): string[] {
    return this.entries.keys();
  }

  get(path: string): Change | undefined {
    const text = this.entries.get(path);
    if (text === undefined) {
      return undefined;
    }
    return text === '' ? {} : optional(() => ({ bytes: inflateSync(strToU8(text, AS_LATIN_1)) }));
  }

  /** Returns whether the change is in the journal now. */
  add(path: string, change: Change): boolean {
    if (!this.added.has(change)) {
      const text = change.bytes && strFromU8(deflateSync(change.bytes, { level: 1 }), AS_LATIN_1);
      if (this.entries.set(path, text ?? '')) {
        this.added.add(change);
      }
    }
    return this.added.has(change);
  }

  remove(path: string): void {
    this.entries.remove(path);
  }
}
