// The imports of adapters/web/text.c. The rest of this folder is fetched only when a face is opened.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import { Table } from '../table.js';
import type { Face } from './face.js';
import type { Typesetter } from './typesetter.js';

type Module = typeof import('./typesetter.js');

let module: Module | undefined;
let loading: Promise<void> | undefined;
let failure: Error | undefined;

/** It never fails. Each face that then cannot be opened says why. */
function loadModule(): Promise<void> {
  return (loading ??= import('./typesetter.js').then(
    (loaded) => {
      module = loaded;
    },
    (cause: unknown) => {
      failure = new Error('the script that sets text cannot be fetched', { cause });
    },
  ));
}

const FONT_TAGS = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf', 'wOFF', 'wOF2'];

/** Fetches what a font among these files will need, so that its first frame already has it. */
export async function prepareForFonts(files: readonly Uint8Array[]): Promise<void> {
  const isFont = (bytes: Uint8Array): boolean =>
    FONT_TAGS.includes(String.fromCharCode(...bytes.subarray(0, 4)));
  if (files.some(isFont)) {
    await loadModule();
  }
}

interface OpenedFace {
  bytes: Pointer;
  size: number;
  face?: Face;
}

/** Without a page no face ever opens, and text is measured in the built-in font. */
export function textImports(heap: Heap, isInPage: boolean): WebAssembly.ModuleImports {
  const faces = new Table<OpenedFace>();
  let typesetter: Typesetter | undefined;

  function measure(opened: OpenedFace, metrics: Pointer, error: Pointer): number {
    if (failure) {
      throw failure;
    }
    if (isInPage && module) {
      typesetter ??= new module.Typesetter(heap, (id) => faces.get(id).face?.family ?? '');
      opened.face ??= new module.Face(heap.bytes(opened.bytes, opened.size));
    } else if (isInPage) {
      void loadModule();
    }
    const measured = opened.face?.measure();
    if (measured) {
      heap.setFloats(metrics, measured);
    } else {
      heap.setU32(error + abi.error.code, abi.ERROR_PENDING);
    }
    return Number(measured !== undefined);
  }

  return {
    openFace: (_self: Pointer, bytes: Pointer, size: number) => faces.add({ bytes, size }),
    closeFace(_self: Pointer, id: number) {
      faces.take(id)?.face?.dispose();
    },
    measureFace: (_self: Pointer, id: number, metrics: Pointer, error: Pointer) =>
      heap.attempt(error, () => measure(faces.get(id), metrics, error)),
    begin: (_self: Pointer, paragraph: Pointer, isRightToLeft: Pointer) =>
      typesetter?.begin(paragraph, isRightToLeft),
    shape: (_self: Pointer, start: number, end: number, line: Pointer) =>
      typesetter?.shape(start, end, line),
    findBreaks: (_self: Pointer, breaks: Pointer) => typesetter?.findBreaks(breaks),
    draw: (
      _self: Pointer,
      _face: number,
      index: number,
      pixels: number,
      shift: number,
      image: Pointer,
    ) => typesetter?.draw(index, pixels, shift, image),
  };
}
