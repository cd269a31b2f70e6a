// Writes src/generated/abi.ts: the size and offsets of each public struct, and each enum's values,
// as clang lays them out for WebAssembly. For the structs that scripts take whole it also writes
// src/generated/structs.ts, with a type, a reader and a writer of each.
import { camel, enums, macros, structs } from './headers.js';
import { writeGenerated } from './generated.js';

function offsetsOf({ name, size, members }) {
  const offsets = members.map((member) => `${member.name}: ${member.offset}`);
  return `export const ${camel(name)} = { SIZE: ${size}, ${offsets.join(', ')} } as const;`;
}

const constantOf = ({ name, value }) =>
  `export const ${name.slice('SEAM_'.length)}: number = ${value};`;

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

// The name of seam_switch is a keyword here.
const named = structs.map((each) =>
  each.name === 'switch' ? { ...each, name: 'switch_state' } : each,
);
writeGenerated('src/generated/abi.ts', 'abi.js', [
  ...named.map(offsetsOf),
  ...macros.map(constantOf),
  ...enums.flatMap(({ constants }) => constants.map(constantOf)),
]);
writeGenerated('src/generated/structs.ts', 'abi.js', [
  "import type { Heap } from '../heap.js';",
  ...structs.filter(({ name }) => wholeStructs.includes(name)).map(accessorsOf),
]);
