// The disk of src/wasm/page_files.c: the game's own files, and a folder of saves.
import type { Pointer } from './exports.js';
import type { Heap } from './heap.js';
import type { Notices } from './notices.js';

/** As seam_folder_of_user_data gives it, normalized. */
const SAVES_FOLDER = '.storage';

/** The game's own files, by their paths as C has them. */
export interface FileSource {
  /** Where the game is on its origin. */
  readonly path: string;
  get(path: string): Uint8Array | undefined;
  /** With no bytes, the file is removed. */
  set(path: string, bytes?: Uint8Array): unknown;
  /** Asks for a file that is not there. Gives why it cannot be had, or nothing if it is on its way. */
  ask(path: string): string | undefined;
}

export interface SaveFolder {
  paths(): string[];
  read(path: string): Uint8Array | undefined;
  write(path: string, bytes: Uint8Array): void;
  remove(path: string): void;
}

/** Takes a path from the root, where ".." stops. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') {
      parts.pop();
    } else if (part !== '.' && part !== '') {
      parts.push(part);
    }
  }
  return parts.join('/');
}

const isSave = (path: string): boolean => normalize(path).startsWith(`${SAVES_FOLDER}/`);

export class Files {
  constructor(
    readonly source: FileSource,
    private readonly saves: SaveFolder,
    private readonly notices?: Notices,
  ) {}

  /** A path that ends in a slash names no file. */
  read(path: string): Uint8Array | undefined {
    if (path.endsWith('/')) {
      return undefined;
    }
    return isSave(path) ? this.saves.read(normalize(path)) : this.source.get(path);
  }

  ask(path: string): string | undefined {
    return isSave(path) ? 'there is no such file' : this.source.ask(path);
  }

  /** A page cannot change its site, so the player is offered the file. */
  write(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    if (isSave(path)) {
      this.saves.write(normalize(path), bytes);
    } else {
      this.source.set(path, bytes);
      this.notices?.offer(normalize(path), bytes);
    }
  }

  remove(path: string): boolean {
    const existed = this.read(path) !== undefined;
    if (isSave(path)) {
      this.saves.remove(normalize(path));
    } else {
      this.source.set(path);
      this.notices?.withdrawOffer(normalize(path));
    }
    return existed;
  }

  /** Only saves have folders, so that no site's own path is taken for one of its files' folders. */
  namesIn(folder: string): string[] {
    const start = `${normalize(folder)}/`;
    const paths = start.startsWith(`${SAVES_FOLDER}/`) ? this.saves.paths() : [];
    return paths
      .filter((path) => path.startsWith(start))
      .map((path) => path.slice(start.length).split('/')[0])
      .sort();
  }

  isFolder(path: string): boolean {
    return normalize(path) === SAVES_FOLDER || this.namesIn(path).length > 0;
  }
}

export function fileImports(heap: Heap, files: Files): WebAssembly.ModuleImports {
  return {
    size: (path: Pointer) => files.read(heap.text(path))?.length ?? -1,
    ask(path: Pointer, cause: Pointer, size: number) {
      const why = files.ask(heap.text(path));
      heap.setText(cause, size, why ?? 'it has not arrived yet');
      return why === undefined;
    },
    read(path: Pointer, destination: Pointer, offset: number, count: number) {
      const bytes = files.read(heap.text(path))?.subarray(offset, offset + count) ?? [];
      heap.bytes(destination, bytes.length).set(bytes);
    },
    write: (path: Pointer, bytes: Pointer, size: number, error: Pointer) =>
      heap.attempt(error, () => {
        files.write(heap.text(path), heap.bytes(bytes, size).slice());
      }),
    remove: (path: Pointer) => files.remove(heap.text(path)),
    isFolder: (path: Pointer) => files.isFolder(heap.text(path)),
    nextName(folder: Pointer, name: Pointer, size: number) {
      const last = heap.text(name);
      const fits = (each: string): boolean => new TextEncoder().encode(each).length < size;
      const next = files.namesIn(heap.text(folder)).find((each) => each > last && fits(each));
      heap.setText(name, size, next ?? '');
      return next !== undefined;
    },
    sitePath(path: Pointer, size: number) {
      heap.setText(path, size, files.source.path);
      return files.source.path.length < size;
    },
  };
}
