// The disk of src/wasm/page_files.c. Saves go to localStorage; other writes last while the page does.
import type { Pointer } from './exports.js';
import type { Heap } from './heap.js';
import type { Site } from './site.js';

/** As seam_folder_of_user_data gives it. */
const SAVES_FOLDER = '/.storage';

/** The working folder is the root, and ".." stops there. */
function normalize(path: string): string {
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

const isSave = (path: string): boolean => `/${path}`.startsWith(`${SAVES_FOLDER}/`);

/** A browser may forbid a page its storage. Then nothing is in it, and saving fails. */
function fromStorage<Result>(read: (storage: Storage) => Result): Result | undefined {
  try {
    return read(localStorage);
  } catch {
    return undefined;
  }
}

export class Files {
  /** Sites on one host share its storage. */
  private readonly prefix: string;

  constructor(private readonly site: Site) {
    this.prefix = `seam:${site.url.pathname}:`;
  }

  read(path: string): Uint8Array | undefined {
    if (!isSave(path)) {
      return this.site.files.get(path);
    }
    const text = fromStorage((storage) => storage.getItem(this.prefix + path));
    return typeof text === 'string' ? new TextEncoder().encode(text) : undefined;
  }

  write(path: string, bytes: Uint8Array): void {
    if (isSave(path)) {
      localStorage.setItem(this.prefix + path, new TextDecoder().decode(bytes));
    } else {
      this.site.files.set(path, bytes.slice());
    }
  }

  remove(path: string): boolean {
    const existed = this.read(path) !== undefined;
    fromStorage((storage) => {
      storage.removeItem(this.prefix + path);
    });
    this.site.files.delete(path);
    return existed;
  }

  savesIn(folder: string): string[] {
    const start = `${this.prefix}${folder}/`;
    const keys = fromStorage((storage) => Object.keys(storage)) ?? [];
    return keys
      .filter((key) => key.startsWith(start))
      .map((key) => key.slice(start.length))
      .sort();
  }
}

export function fileImports(heap: Heap, files: Files): WebAssembly.ModuleImports {
  const pathAt = (path: Pointer): string => normalize(heap.text(path));
  return {
    size: (path: Pointer) => files.read(pathAt(path))?.length ?? -1,
    read(path: Pointer, destination: Pointer) {
      const bytes = files.read(pathAt(path)) ?? [];
      heap.bytes(destination, bytes.length).set(bytes);
    },
    write: (path: Pointer, bytes: Pointer, size: number, error: Pointer) =>
      heap.attempt(error, () => {
        files.write(pathAt(path), heap.bytes(bytes, size));
      }),
    remove: (path: Pointer) => files.remove(pathAt(path)),
    nameAt(folder: Pointer, index: number, name: Pointer, size: number) {
      const found = files.savesIn(pathAt(folder)).at(index);
      heap.setText(name, size, found ?? '');
      return found !== undefined;
    },
  };
}
