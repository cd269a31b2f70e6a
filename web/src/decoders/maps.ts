// What maps need. <seam/assets/map.h> says how XML is written as JSON.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { Decompress } from 'fzstd';
import type { Converter } from './converter.js';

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

export const readXml: Converter = (bytes, emit) => {
  try {
    emit(new TextEncoder().encode(jsonOf(new TextDecoder().decode(bytes))));
  } catch (thrown) {
    // Its first line has the cause and the place, and the rest is an excerpt.
    throw thrown instanceof XmlError
      ? new Error(`the XML is damaged: ${thrown.message.replace(/\n.*/s, '')}`)
      : thrown;
  }
};

export const unpackZstd: Converter = (bytes, emit) => {
  new Decompress(emit).push(bytes, true);
};
