// The disk of src/wasm/page_files.c: the site's files, and a folder of saves.
import type { Pointer } from './exports.js';
import type { Heap } from './heap.js';
import type { Notices } from './notices.js';
import type { Site } from './site.js';
import type { Saves } from './storage/saves.js';

/** As seam_folder_of_user_data gives it, normalized. */
const SAVES_FOLDER = '.storage';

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

const isSave = (path: string): boolean => path.startsWith(`${SAVES_FOLDER}/`);

export class Files {
  constructor(
    readonly site: Site,
    private readonly saves: Saves,
    private readonly notices: Notices,
  ) {}

  read(path: string): Uint8Array | undefined {
    return isSave(path) ? this.saves.read(path) : this.site.files.get(path);
  }

  /** A page cannot change its site, so the player is offered the file. */
  write(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    if (isSave(path)) {
      this.saves.write(path, bytes);
    } else {
      this.site.files.set(path, bytes);
      this.notices.offer(path, bytes);
    }
  }

  remove(path: string): boolean {
    const existed = this.read(path) !== undefined;
    if (isSave(path)) {
      this.saves.remove(path);
    } else {
      this.site.files.delete(path);
      this.notices.withdrawOffer(path);
    }
    return existed;
  }

  /** Only saves have folders, so that no site's own path is taken for one of its files' folders. */
  namesIn(folder: string): string[] {
    const start = `${folder}/`;
    const paths = isSave(start) ? this.saves.paths() : [];
    return paths
      .filter((path) => path.startsWith(start))
      .map((path) => path.slice(start.length).split('/')[0])
      .sort();
  }

  isFolder(path: string): boolean {
    return path === SAVES_FOLDER || this.namesIn(path).length > 0;
  }
}

export function fileImports(heap: Heap, files: Files): WebAssembly.ModuleImports {
  const pathAt = (path: Pointer): string => normalize(heap.text(path));
  /** A path that ends in a slash names no file. */
  const fileAt = (path: Pointer): Uint8Array | undefined =>
    heap.text(path).endsWith('/') ? undefined : files.read(pathAt(path));
  return {
    size: (path: Pointer) => fileAt(path)?.length ?? -1,
    whyMissing(path: Pointer, cause: Pointer, size: number) {
      heap.setText(cause, size, files.site.failures.get(pathAt(path)) ?? 'there is no such file');
    },
    read(path: Pointer, destination: Pointer) {
      const bytes = fileAt(path) ?? [];
      heap.bytes(destination, bytes.length).set(bytes);
    },
    write: (path: Pointer, bytes: Pointer, size: number, error: Pointer) =>
      heap.attempt(error, () => {
        files.write(pathAt(path), heap.bytes(bytes, size).slice());
      }),
    remove: (path: Pointer) => files.remove(pathAt(path)),
    isFolder: (path: Pointer) => files.isFolder(pathAt(path)),
    nextName(folder: Pointer, name: Pointer, size: number) {
      const last = heap.text(name);
      const fits = (each: string): boolean => new TextEncoder().encode(each).length < size;
      const next = files.namesIn(pathAt(folder)).find((each) => each > last && fits(each));
      heap.setText(name, size, next ?? '');
      return next !== undefined;
    },
    sitePath(path: Pointer, size: number) {
      const { pathname } = files.site.url;
      heap.setText(path, size, pathname);
      return pathname.length < size;
    },
  };
}
