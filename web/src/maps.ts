// The imports of adapters/web/maps.c. <seam/assets/map.h> says how XML is written as JSON.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { Decompress } from 'fzstd';
import type { Pointer } from './exports.js';
import type { Heap } from './heap.js';

type Converter = (bytes: Uint8Array, emit: (part: Uint8Array) => void) => void;

const member = (key: string, json: string): string => `${JSON.stringify(key)}:${json}`;

/** Text, since an object could not repeat a key. Each element stays on its line, for messages. */
function jsonOf(xml: string): string {
  let written = 0;
  const write = (element: XmlElement): string => {
    const breaks = xml.slice(written, element.start).replace(/[^\n]+/g, '');
    written = element.start;
    const attributes = Object.entries(element.attributes).map(([name, value]) =>
      member(name, JSON.stringify(value)),
    );
    const children = element.children.filter((child) => child instanceof XmlElement).map(write);
    const text = children.length === 0 ? element.text : '';
    const texts = text.trim() ? [member('#text', JSON.stringify(text))] : [];
    return breaks + member(element.name, `{${[...attributes, ...children, ...texts].join(',')}}`);
  };
  const { root } = parseXml(xml, { includeOffsets: true });
  return `{${root ? write(root) : ''}}`;
}

const readXml: Converter = (bytes, emit) => {
  try {
    emit(new TextEncoder().encode(jsonOf(new TextDecoder().decode(bytes))));
  } catch (thrown) {
    // Its first line has the cause and the place, and the rest is an excerpt.
    throw thrown instanceof XmlError
      ? new Error(`the XML is damaged: ${thrown.message.replace(/\n.*/s, '')}`)
      : thrown;
  }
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
