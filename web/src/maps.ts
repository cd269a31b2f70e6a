// The imports of adapters/web/maps.c. <seam/assets/map.h> says how XML is written as JSON.
import { Decompress } from 'fzstd';
import type { Pointer } from './exports.js';
import type { Heap } from './heap.js';

type Converter = (bytes: Uint8Array, emit: (part: Uint8Array) => void) => void;

const member = (key: string, json: string): string => `${JSON.stringify(key)}:${json}`;

/** Text, since an object could not repeat a key. */
function jsonOf(element: Element): string {
  const attributes = Array.from(element.attributes, ({ name, value }) =>
    member(name, JSON.stringify(value)),
  );
  const children = Array.from(element.children, jsonOf);
  const text = element.childElementCount === 0 ? element.textContent : '';
  const texts = text.trim() ? [member('#text', JSON.stringify(text))] : [];
  return member(element.tagName, `{${[...attributes, ...children, ...texts].join(',')}}`);
}

const readXml: Converter = (bytes, emit) => {
  const xml = new DOMParser().parseFromString(new TextDecoder().decode(bytes), 'text/xml');
  const failure = xml.querySelector('parsererror');
  if (failure) {
    throw new Error(
      `the XML is damaged: ${(failure.querySelector('div') ?? failure).textContent.trim()}`,
    );
  }
  emit(new TextEncoder().encode(`{${jsonOf(xml.documentElement)}}`));
};

const unpackZstd: Converter = (bytes, emit) => {
  new Decompress(emit).push(bytes, true);
};

export function mapImports(heap: Heap): WebAssembly.ModuleImports {
  let parts: Uint8Array[] = [];

  const importOf =
    (convert: Converter) =>
    (data: Pointer, size: number, limit: number, resultSize: Pointer, error: Pointer) =>
      heap.attempt(error, () => {
        let total = 0;
        parts = [];
        convert(heap.bytes(data, size).slice(), (part) => {
          total += part.length;
          if (total > limit) {
            throw new Error(`the result passes the limit of ${String(limit)} bytes`);
          }
          parts.push(part);
        });
        heap.setU32(resultSize, total);
      });

  return {
    readXml: importOf(readXml),
    unpackZstd: importOf(unpackZstd),
    take(bytes: Pointer) {
      let next = bytes;
      for (const part of bytes === 0 ? [] : parts) {
        heap.bytes(next, part.length).set(part);
        next += part.length;
      }
      parts = [];
    },
  };
}
