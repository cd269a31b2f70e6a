// What only the text of the headers tells: which one declares a name, and what its comment says.
import { readdirSync, readFileSync } from 'node:fs';
import { camel } from '../headers.js';

function* readHeaders(folder) {
  for (const path of readdirSync(folder, { recursive: true }).sort()) {
    if (path.endsWith('.h')) {
      yield { path, text: readFileSync(`${folder}/${path}`, 'utf8') };
    }
  }
}

const headers = [...readHeaders('../include/seam'), ...readHeaders('library')];
const everything = headers.map(({ text }) => text).join('\n');

/** A comment holds for each declaration after it, up to an empty line or the next comment. */
function* readFunctions({ path, text }) {
  let [comment, isInComment] = [[], false];
  for (const line of text.split('\n')) {
    if (line.startsWith('///')) {
      comment = [...(isInComment ? comment : []), line.slice('/// '.length)];
    } else if (line === '' || line.startsWith('typedef')) {
      comment = [];
    }
    isInComment = line.startsWith('///');
    const name = /^(?!typedef)\w[\w *]*\bseam_(\w+)\(/.exec(line)?.[1];
    if (name) {
      yield [name, { path, comment: comment.join('\n') }];
    }
  }
}

/** By their names without `seam_`, each as `{ path, comment }`. */
export const declared = new Map(headers.flatMap((header) => [...readFunctions(header)]));

const withoutSlashes = (lines = '') => lines.replace(/^ *\/\/\/ ?/gm, '').trimEnd();

function definitionOf(name) {
  const pattern = `((?:^///.*\\n)*)typedef (?:struct|enum) seam_${name} \\{([^}]*)\\}`;
  const [, comment, body = ''] = new RegExp(pattern, 'm').exec(everything) ?? [];
  return { comment: withoutSlashes(comment), body };
}

export const commentOfType = (name) => definitionOf(name).comment;

/** By the members' names in a script, each as `{ comment, length }`. `length` is as it is written. */
export function readMembers(struct) {
  const lines = /((?:^ *\/\/\/ .*\n)*)^ *([^/\n]+);(?: *\/\/\/< (.*))?/gm;
  const members = new Map();
  for (const [, before, declaration, after] of definitionOf(struct).body.matchAll(lines)) {
    const callback = /\(\*(\w+)\)/.exec(declaration);
    const found = callback ? [callback] : declaration.matchAll(/(\w+)(?:\[(\w+)\])?(?:,|$)/g);
    for (const [, name, length] of found) {
      members.set(camel(name), { comment: after ?? withoutSlashes(before), length });
    }
  }
  return members;
}

/** What the header says of each of an enum's constants, by their names in C. */
export const readConstantComments = (name) =>
  new Map(
    [...definitionOf(name).body.matchAll(/(SEAM_\w+),? *\/\/\/< (.*)/g)].map((each) =>
      each.slice(1),
    ),
  );

/** Whether a constant is the length of an array, as the last of an enum may be. */
export const isLength = (constant) => everything.includes(`[${constant}]`);

/** The names that scripts have for what comments mention. */
export const spellings = new Map([['NULL', 'null']]);

/** A header's comment as a doc comment, in the script's words. */
export function docOf(comment) {
  const text = comment
    .replace(/\b(NULL|seam_\w+)\b/g, (name) => spellings.get(name) ?? name)
    .replace(/\b(?!seam_)[a-z]+(_[a-z]+)+\b/g, camel)
    .replaceAll('*/', '*\\/')
    .trim();
  return text ? `/** ${text.replaceAll('\n', '\n * ')} */\n` : '';
}
