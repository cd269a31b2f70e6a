// Writes src/generated/abi.ts: the size and offsets of each public struct, and each enum's values,
// as clang lays them out for WebAssembly. For the structs that scripts take whole it also writes
// src/generated/structs.ts, with a type, a reader and a writer of each.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';

const headers = ['seam/seam.h', 'seam/adapters/web.h'];
const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

function askClang(option) {
  const flags = '--target=wasm32-wasi -nostdlibinc -isystem /usr/include/wasm32-wasi -I../include';
  return execFileSync(
    'clang',
    [...flags.split(' '), '-fsyntax-only', '-Xclang', option, '-xc', '-'],
    {
      input: headers.map((header) => `#include <${header}>\n`).join(''),
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    },
  );
}

function* layouts() {
  for (const dump of askClang('-fdump-record-layouts-complete').split('*** Dumping')) {
    const name = /\| struct seam_(\w+)$/m.exec(dump)?.[1];
    // No script needs seam_switch, whose name is a keyword here.
    if (name && name !== 'switch') {
      // A struct's own members are indented by three spaces, and those of its members by more.
      const members = [...dump.matchAll(/^ *(\d+) \| {3}(\S.*?) ?(\w+)$/gm)].map(
        ([, offset, type, member]) => ({ offset, type, name: camel(member) }),
      );
      yield { name, size: /sizeof=(\d+)/.exec(dump)[1], members };
    }
  }
}

function offsetsOf({ name, size, members }) {
  const offsets = members.map((member) => `${member.name}: ${member.offset}`);
  return `export const ${camel(name)} = { SIZE: ${size}, ${offsets.join(', ')} } as const;`;
}

const valueOf = (node) =>
  node.kind === 'ConstantExpr' ? Number(node.value) : valueOf(node.inner[0]);

const enums = JSON.parse(askClang('-ast-dump=json')).inner.filter(
  (node) => node.kind === 'EnumDecl',
);

function* constants() {
  for (const members of enums.map((node) => node.inner ?? [])) {
    let next = 0;
    for (const member of members.filter((node) => node.name?.startsWith('SEAM_'))) {
      const given = member.inner?.find((node) => node.kind !== 'FullComment');
      const value = given ? valueOf(given) : next;
      next = value + 1;
      yield `export const ${member.name.slice('SEAM_'.length)}: number = ${value};`;
    }
  }
}

const wholeStructs = `vec3 quat collider body body_state body_desc joint_frame joint_desc touch
  moved_body engine_part engine_collider engine_step engine_query`.split(/\s+/);

/** For each C type: its type in a script, and the methods of Heap that read and write it. */
const word = ['number', 'u32', 'setU32'];
const scalars = new Map([
  ['float', ['number', 'f32', 'setF32']],
  ['_Bool', ['boolean', 'bool', 'setBool']],
  ['uint32_t', word],
  ['uint64_t', ['bigint', 'u64', 'setU64']],
  ...enums.map(({ name }) => [`enum ${name}`, word]),
  ...enums.map(({ name }) => [name, word]),
]);

function accessTo({ offset, type, name }) {
  const at = `at + ${offset}`;
  const struct = /^struct seam_(\w+)$/.exec(type)?.[1];
  if (wholeStructs.includes(struct)) {
    const inner = camel(`_${struct}`);
    return [inner, `read${inner}(heap, ${at})`, `write${inner}(heap, ${at}, value.${name});`];
  }
  const scalar = type.endsWith('*') ? word : scalars.get(type);
  if (!scalar) {
    throw new Error(`scripts/abi.js cannot read the member ${name}, which is a ${type}`);
  }
  return [scalar[0], `heap.${scalar[1]}(${at})`, `heap.${scalar[2]}(${at}, value.${name});`];
}

function accessorsOf({ name, members }) {
  const type = camel(`_${name}`);
  const each = (format) => members.map((member) => format(member.name, ...accessTo(member)));
  return `export interface ${type} { ${each((key, held) => `${key}: ${held}`).join('; ')} }
export function read${type}(heap: Heap, at: number): ${type} {
  return { ${each((key, _, read) => `${key}: ${read}`).join(', ')} };
}
export function write${type}(heap: Heap, at: number, value: ${type}): void {
  ${each((...access) => access[3]).join(' ')}
}`;
}

function write(file, lines) {
  const heading = '// Written by scripts/abi.js from the C headers.';
  mkdirSync('src/generated', { recursive: true });
  writeFileSync(`src/generated/${file}`, [heading, ...lines, ''].join('\n'));
}

const structs = [...layouts()];
write('abi.ts', [...structs.map(offsetsOf), ...constants()]);
write('structs.ts', [
  "import type { Heap } from '../heap.js';",
  ...structs.filter(({ name }) => wholeStructs.includes(name)).map(accessorsOf),
]);
