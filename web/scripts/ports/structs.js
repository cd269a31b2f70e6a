// Structs as plain objects: their types, and the functions that write and read them.
import { camel, enums, functions, structs } from '../headers.js';
import * as hints from './hints.js';
import { commentOfType, declared, docOf, readMembers, spellings } from './source.js';
import { choicesOf, declare, namesOf, pascal, quoted, simpleTypeOf } from './types.js';

/** Gives a part of a type, or says that the type lacks it. */
export function need(type, part, what) {
  if (type[part] === undefined) {
    throw new Error(`${what} has a type that scripts cannot ${part}`);
  }
  return type[part];
}

export function typeOf(name) {
  const struct = structs.find((each) => `seam_${each.name}` === name.replace(/^struct /, ''));
  const type =
    simpleTypeOf(name) ?? (struct && structType(struct.name, struct.size, () => membersOf(struct)));
  if (!type) {
    throw new Error(`scripts have no form of the type ${name}`);
  }
  return type;
}

/** What `const T *` points to. */
export const pointeeOf = (type) =>
  type === 'const char *' ? undefined : /^const (.*?) \*$/.exec(type)?.[1];

/** Declares the Element of src/ports/marshal.ts by which a type is put in new memory. */
export function elementOf(name) {
  const type = typeOf(name);
  const id = `${type.view === 'u8' ? 'byte' : camel(name.replace(/^(struct )?seam_|_t$/, ''))}Element`;
  return declare('code', id, () => {
    const write = (type.fill ?? need(type, 'write', name))('at', 'value', 'label');
    const view = type.view ? `, view: '${type.view}'` : '';
    return `export const ${id}: Element<${type.input}> = { size: ${need(type, 'size', name)}${view}, write(m, at, value, label) { ${write} } };`;
  });
}

/** The type of an array of them in a script. */
export function listTypeOf(name) {
  const { input, view } = typeOf(name);
  const flat = { u8: 'Uint8Array | Uint8ClampedArray', i32: 'ArrayLike<number>' }[view];
  return flat ?? `readonly ${input}[]${view ? ' | Float32Array | readonly number[]' : ''}`;
}

/** The name of the count that follows the pointer at `index`, past any other pointers. */
export function countAfter(all, index) {
  const next = all.slice(index + 1).find(({ type }) => !pointeeOf(type));
  const pattern = { uint32_t: /count$/i, size_t: /(size|count)$/i }[next?.type];
  return pattern?.test(next.name) ? next.name : undefined;
}

function bitsType(prefix) {
  const constants = enums
    .flatMap((each) => each.constants)
    .filter(({ name }) => name.startsWith(prefix));
  const names = namesOf(constants);
  const id = camel(`${prefix.toLowerCase().slice('seam_'.length)}bits`);
  const table = () =>
    `const ${id} = { ${names.map((name, at) => `${name}: ${constants[at].value}`)} };`;
  return {
    input: `readonly (${quoted(names).join(' | ')})[]`,
    write: (at, value, label) =>
      `m.memory.i32[(${at}) >> 2] = check.bits(${declare('code', id, table)}, ${value}, ${label});`,
  };
}

/** An array with an item for each choice of an enum is an object with their names. */
function tableType(id, item, length) {
  const choice = enums.find(({ constants }) => constants.at(-1)?.name === length);
  if (!choice) {
    throw new Error(`the length of ${id} is no count of an enum`);
  }
  const type = typeOf(item);
  const members = namesOf(choicesOf(choice)).map((name, index) => ({
    name,
    offset: index * type.size,
    type,
    comment: '',
  }));
  return structType(id, members.length * type.size, () => members);
}

function pointerType(name) {
  const { input } = typeOf(name);
  return {
    input,
    isPointer: true,
    write: (at, value, label) =>
      `m.setPointer(${at}, m.make(${elementOf(name)}, ${value}, ${label}));`,
  };
}

function typeOfMember(struct, { name, type }, length) {
  const id = `${struct}.${name}`;
  const special = hints.marshalled[id];
  const item = /^(.*)\[\d+\]$/.exec(type)?.[1];
  if (special) {
    return {
      input: special.type,
      write: (at, value, label) => `m.${special.method}(${at}, ${value}, ${label});`,
    };
  } else if (hints.bits[id]) {
    return bitsType(hints.bits[id]);
  } else if (item === 'char') {
    return { output: 'string', read: (at) => `m.readText(${at})` };
  } else if (item) {
    return tableType(`${struct}_${name}`, item, length);
  } else if (pointeeOf(type) && !typeOf(pointeeOf(type)).isObject) {
    throw new Error(`the length of the array ${id} is not known`);
  }
  return pointeeOf(type) ? pointerType(pointeeOf(type)) : typeOf(type);
}

/** `uvs[2]` is two arrays, `uvs` and `uvs1`. */
function spread(member) {
  const [, type, count] = /^(.*\*)\[(\d+)\]$/.exec(member.type) ?? [];
  const nth = (_, index) => ({
    ...member,
    type,
    name: `${member.name}${index || ''}`,
    offset: member.offset + 4 * index,
  });
  return type ? Array.from({ length: Number(count) }, nth) : [member];
}

/** Each is `{ name, offset, comment }` with a `type`, with an `array`, or with `isCount`. */
function membersOf(struct) {
  const written = readMembers(struct.name);
  const all = struct.members
    .filter(({ name }) => !hints.omitted.has(`${struct.name}.${name}`))
    .flatMap((member) =>
      spread({ ...member, declaredAs: member.name, offset: Number(member.offset) }),
    );
  const arrays = all.map((member, index) => {
    const count = countAfter(all, index);
    const length =
      hints.lengths[`${struct.name}.${member.declaredAs}`] ?? (count && { member: count });
    return pointeeOf(member.type) && length
      ? { item: pointeeOf(member.type), ...length }
      : undefined;
  });
  return all.map((member, index) => {
    const { name, offset, declaredAs } = member;
    const { comment = '', length } = written.get(declaredAs) ?? {};
    if (arrays.some((array) => array?.member === name)) {
      return { name, offset, isCount: true };
    }
    const array = arrays[index];
    return {
      name,
      offset,
      comment,
      array,
      type: array ? undefined : typeOfMember(struct.name, member, length),
    };
  });
}

const defaultsOf = (struct) =>
  functions.find(({ name, result }) => name.endsWith('_defaults') && result === `seam_${struct}`);

function commentOf(struct) {
  const stated = declared.get(defaultsOf(struct)?.name.slice('seam_'.length))?.comment ?? '';
  const starts = Object.entries(hints.starts[struct] ?? {}).map(
    ([name, value]) => `\`${name}\` is ${value}`,
  );
  const defaults = stated.replace(/The macro is[^.]*\./, '') || starts.join(' and ');
  const comment = commentOfType(struct).replace(/Start from\s+seam_\w+\(\)\./, '');
  return defaults ? `${comment}\n\nWhere members are left out: ${defaults}` : comment;
}

function inputOf(struct, id, members) {
  const lines = members
    .filter(({ isCount }) => !isCount)
    .map(({ name, comment, type, array }) => {
      const isRequired = hints.required.has(`${struct}.${name}`);
      const canBeNull = !isRequired && (array || type.isHandle || type.isPointer);
      const held = array ? listTypeOf(array.item) : need(type, 'input', `${struct}.${name}`);
      return `${docOf(comment)}readonly ${name}${isRequired ? '' : '?'}: ${held}${canBeNull ? ' | null' : ''};`;
    });
  return `${docOf(commentOf(struct))}export interface ${id} {\n${lines.join('\n')}\n}`;
}

function outputOf(struct, id, members) {
  const lines = members.map(({ name, comment, type = {} }) => {
    const orNull = hints.nullableMembers.has(`${struct}.${name}`) ? ' | null' : '';
    return `${docOf(comment ?? '')}${name}: ${need(type, 'output', `${struct}.${name}`)}${orNull};`;
  });
  return `${docOf(commentOf(struct).split('\n\nWhere')[0])}export interface ${id} {\n${lines.join('\n')}\n}`;
}

function writeArrays(members, labelOf) {
  const arrays = members.filter(({ array }) => array);
  const leaders = arrays.filter(
    ({ array }, index) =>
      array.member && arrays.findIndex((each) => each.array.member === array.member) === index,
  );
  return [
    ...leaders.map(
      ({ name, array }) =>
        `const ${array.member} = m.count(${elementOf(array.item)}, value.${name}, ${labelOf(name)});`,
    ),
    ...members
      .filter(({ isCount }) => isCount)
      .map(({ name, offset }) => `m.setPointer(at + ${offset}, ${name});`),
    ...arrays.map(
      ({ name, offset, array }) =>
        `m.setPointer(at + ${offset}, m.makeMany(${elementOf(array.item)}, value.${name}, ${array.member ?? array.expression}, ${labelOf(name)}));`,
    ),
  ];
}

/** Each member is read by its own name, since reading a number by a variable's would box it. */
function writerOf(struct, id, input, members) {
  const labelOf = (name) => `'${input}.${name}'`;
  const given = members.filter(({ isCount }) => !isCount);
  const cases = given.map(({ name, offset, type }) => {
    const isSet =
      type?.isHandle || type?.isPointer ? `value.${name} != null` : `value.${name} !== undefined`;
    const write =
      type &&
      need(type, 'write', `${struct}.${name}`)(`at + ${offset}`, `value.${name}`, labelOf(name));
    return `case '${name}': ${write ? `if (${isSet}) { ${write} } ` : ''}break;`;
  });
  return [
    `function ${id}(m: Marshal, at: number, value: ${input}, label: string): void {`,
    'for (const name in check.object(value, label)) { switch (name) {',
    ...cases,
    `default: check.refuseMember(label, name, '${given.map(({ name }) => name).join(' ')}'); } }`,
    ...writeArrays(members, labelOf),
    '}',
  ].join('\n');
}

/** Statements that give zeroed memory the struct's defaults. An enum among them may choose those. */
function startOf(struct, input, members, [at, value, label]) {
  const memberNamed = (name) => members.find((each) => each.name === camel(name));
  const defaults = defaultsOf(struct);
  if (!defaults) {
    return Object.entries(hints.starts[struct] ?? {})
      .map(([name, start]) =>
        memberNamed(name).type.write(`${at} + ${memberNamed(name).offset}`, start, label),
      )
      .join(' ');
  }
  const given = defaults.parameters.map(({ name, type }) => {
    const chosen = `${value}.${camel(name)}`;
    const choice = () => memberNamed(name).type.pass(chosen, `'${input}.${camel(name)}'`);
    return type === 'const char *'
      ? '0'
      : `check.object(${value}, ${label}).${camel(name)} === undefined ? 0 : ${choice().replace(chosen, `${chosen}!`)}`;
  });
  return `m.core.c.${camel(defaults.name.slice('seam_'.length))}(${[...given, at]});`;
}

function readerOf(struct, id, output, members) {
  const lines = members.map(({ name, offset, type }) => {
    const read = need(type, 'read', `${struct}.${name}`);
    const isSure = type.isHandle && !hints.nullableMembers.has(`${struct}.${name}`);
    return type.isObject
      ? `${read(`at + ${offset}`, `(out.${name} ??= blank() as ${type.output})`)};`
      : `out.${name} = ${read(`at + ${offset}`)}${isSure ? '!' : ''};`;
  });
  return `export function ${id}(m: Marshal, at: number, out: ${output}): ${output} {\n${lines.join('\n')}\nreturn out;\n}`;
}

/** An observer is given no arrays, and no handles but those that are arguments. */
function loggedOf(struct, members) {
  const ordered = hints.observed.members[struct]?.map((name) =>
    members.find((each) => each.name === name),
  );
  const parts = (ordered ?? members).flatMap(({ name, type, isCount }) => {
    const form = isCount ? "'number'" : !type?.isHandle && type?.logged;
    return form ? [`['${name}', ${form}]`] : [];
  });
  return `{ members: [${parts.join(', ')}] }`;
}

/** It is lazy, since a struct that is only read may have members that cannot be written. */
function structType(struct, size, members) {
  const base = pascal(struct.replace(/_desc$/, ''));
  spellings.set(`seam_${struct}`, `${base}Desc`);
  return {
    size: Number(size),
    isObject: true,
    get view() {
      return members().every(({ type }) => type?.view === 'f32') ? 'f32' : undefined;
    },
    get input() {
      return declare('types', `${base}Desc`, () => inputOf(struct, `${base}Desc`, members()));
    },
    get output() {
      return declare('types', `${base}Info`, () => outputOf(struct, `${base}Info`, members()));
    },
    get logged() {
      return loggedOf(struct, members());
    },
    get write() {
      const { input } = this;
      const id = declare('code', `write${base}`, () =>
        writerOf(struct, `write${base}`, input, members()),
      );
      return (at, value, label) => `${id}(m, ${at}, ${value}, ${label});`;
    },
    /** As `write`, for zeroed memory. */
    get fill() {
      return (...given) =>
        `${startOf(struct, this.input, members(), given)} ${this.write(...given)}`;
    },
    get read() {
      const { output } = this;
      const id = declare('code', `read${base}`, () =>
        readerOf(struct, `read${base}`, output, members()),
      );
      return (at, out) => `${id}(m, ${at}, ${out})`;
    },
  };
}
