// The saves of this origin, by path. C cannot wait, so it works on a copy in memory, and IndexedDB
// follows.
import { createStore, del, entries, get, set } from 'idb-keyval';
import { messageOf } from '../heap.js';
import { optional } from '../optional.js';
import { Journal, type Change } from './journal.js';

/** Chromium gives a QuotaExceededError no message. */
const causeOf = (thrown: unknown): string =>
  thrown instanceof DOMException && thrown.name === 'QuotaExceededError'
    ? "the browser's storage is full"
    : messageOf(thrown);

export class SaveStore {
  private static opening?: Promise<SaveStore>;

  private readonly database = createStore('seam', 'files');
  private readonly files = new Map<string, Uint8Array>();
  /** The latest change to each file that the database has not answered for. */
  private readonly pending = new Map<string, Change>();
  private readonly journal = new Journal();
  /** Tells the origin's other tabs which path has changed. */
  private readonly tabs = optional(() => new BroadcastChannel('seam-files'));
  /** Why the database could not be read. Writing might then replace saves that are not seen. */
  private refusal?: string;

  /** The games of a page share one. It never fails: without a database, only changes do. */
  static open(): Promise<SaveStore> {
    return (SaveStore.opening ??= new SaveStore().load());
  }

  private async load(): Promise<this> {
    this.listen();
    try {
      for (const [path, bytes] of await entries<string, Uint8Array>(this.database)) {
        this.files.set(path, bytes);
      }
      this.replayJournal();
    } catch (thrown) {
      this.refusal = `the browser gives this page no storage (${causeOf(thrown)})`;
    }
    return this;
  }

  private listen(): void {
    this.tabs?.addEventListener('message', ({ data: path }: MessageEvent<string>) => {
      void optional(() => this.refresh(path));
    });
    // A phone may end a hidden page with no further event.
    for (const type of ['visibilitychange', 'pagehide']) {
      addEventListener(type, () => this.journalPending(), { capture: true });
    }
  }

  /** An entry that cannot be stored stays in the journal, and so is not lost. */
  private replayJournal(): void {
    for (const path of this.journal.paths()) {
      const change = this.journal.get(path);
      if (change) {
        this.change(path, change, () => undefined);
      }
    }
  }

  /** Returns whether every change will outlast the page. */
  private journalPending(): boolean {
    let areSafe = true;
    for (const [path, change] of this.pending) {
      areSafe = this.journal.add(path, change) && areSafe;
      this.tabs?.postMessage(path);
    }
    return areSafe;
  }

  /** Has the browser ask the player before it closes a page that would lose a save. */
  private readonly guardLeaving = (event: Event): void => {
    if (!this.journalPending()) {
      event.preventDefault();
    }
  };

  private async refresh(path: string): Promise<void> {
    const bytes = await get<Uint8Array>(path, this.database);
    if (!this.pending.has(path)) {
      this.apply(path, this.journal.get(path) ?? { bytes });
    }
  }

  private apply(path: string, { bytes }: Change): void {
    if (bytes) {
      this.files.set(path, bytes);
    } else {
      this.files.delete(path);
    }
  }

  private async commit(path: string, change: Change): Promise<void> {
    this.pending.set(path, change);
    addEventListener('beforeunload', this.guardLeaving);
    try {
      await (change.bytes ? set(path, change.bytes, this.database) : del(path, this.database));
      if (this.pending.get(path) === change) {
        this.journal.remove(path);
      }
      this.tabs?.postMessage(path);
    } finally {
      if (this.pending.get(path) === change) {
        this.pending.delete(path);
      }
      // Firefox keeps no page that has this listener for its Back button.
      if (this.pending.size === 0) {
        removeEventListener('beforeunload', this.guardLeaving);
      }
    }
  }

  paths(): string[] {
    return [...this.files.keys()];
  }

  read(path: string): Uint8Array | undefined {
    return this.files.get(path);
  }

  /** It throws if there is no database. A change that fails later lasts as long as the page. */
  change(path: string, change: Change, onFailure: (cause: string) => void): void {
    if (this.refusal !== undefined) {
      throw new Error(this.refusal);
    }
    this.apply(path, change);
    this.commit(path, change).catch((thrown: unknown) => {
      onFailure(causeOf(thrown));
    });
  }
}
