// How each C type looks in a script, and the code that carries it across. A type has some of:
//
//   input, output         its types in a script
//   write(at, value, label), read(at, out)    for a value in memory; `label` names it in an error
//   pass(value, label), take(result)          for an argument and a result, as scripts/calls.js has them
//   size, view            for an element of an array; `view` is the typed array that can stand for many
//   isObject              whether `read` fills `out`
//   logged                how src/mock/log.ts reads it from the numbers of a call
//
// In the code, `m` is the game's Marshal.
import { camel, enums, structs } from '../headers.js';
import { commentOfType, docOf, isLength, readConstantComments, spellings } from './source.js';

export const pascal = (name) => camel(`_${name}`);
export const quoted = (names) => names.map((name) => `'${name}'`);

/** What the generated files hold besides the methods, by name, in the order of first use. */
export const declarations = { types: new Map(), names: new Map(), code: new Map() };

/** Declares something on its first use, so that nothing unused is written. Gives its name. */
export function declare(file, name, make) {
  if (!declarations[file].has(name)) {
    declarations[file].set(name, '');
    const text = make();
    // What it uses has been declared meanwhile, and must come first.
    declarations[file].delete(name);
    declarations[file].set(name, text);
  }
  return name;
}

const scalar = (type, check, view, size, take = (result) => result) => ({
  input: type,
  output: type,
  size,
  view,
  write: (at, value, label) =>
    `m.memory.${view}[(${at}) >> ${Math.log2(size)}] = check.${check}(${value}, ${label});`,
  read: (at) => take(`m.memory.${view}[(${at}) >> ${Math.log2(size)}]`),
  pass: (value, label) => `check.${check}(${value}, ${label})`,
  take,
  logged: `'${type}'`,
});

const unsigned = scalar('number', 'unsigned', 'i32', 4, (result) => `${result} >>> 0`);
const byte = scalar('number', 'unsigned', 'u8', 1);

const vector = (name, parts) => ({
  input: `${name}Input`,
  output: name,
  isObject: true,
  /** A caller may have it read into an array. */
  outputs: `${name} | NumberList`,
  size: 4 * parts.length,
  view: 'f32',
  write: (at, value, label) => `vectors.write${name}(m, ${at}, ${value}, ${label});`,
  read: (at, out) => `vectors.read${name}(m, ${at}, ${out})`,
  logged: `{ members: [${[...parts].map((part) => `['${part}', 'number']`)}] }`,
});

const text = {
  input: 'string',
  output: 'string',
  write: (at, value, label) => `m.setPointer(${at}, m.text(${value}, ${label}));`,
  read: (at) => `m.readText(m.heap.u32(${at}))`,
  pass: (value, label) => `m.text(${value}, ${label})`,
  take: (result) => `m.readText(${result})`,
  logged: "'text'",
};

const keyCodes = () =>
  enums
    .flatMap(({ constants }) => constants)
    .flatMap(({ name }) => /^SEAM_KEY_ID_(\w+)/.exec(name)?.slice(1) ?? []);

const key = {
  get input() {
    const type = () => `export type KeyCode = ${quoted(keyCodes()).join(' | ')};`;
    return declare(
      'types',
      'KeyCode',
      () => docOf("A key's W3C code: its place on the keyboard.") + type(),
    );
  },
  write: (at, value, label) => `m.setPointer(${at}, m.key(${value}, ${label}));`,
  pass: (value, label) => `m.key(${value}, ${label})`,
};

const entity = {
  input: 'Entity',
  output: 'Entity',
  read: (at) => `m.world.entities.read(${at})`,
  pass: (value, label) => `m.entity(${value}, ${label}).slot, ${value}.generation`,
  passNullable: (value, label) =>
    `${value} ? m.entity(${value}, ${label}).slot : 0, ${value} ? ${value}.generation : 0`,
};

const fixed = {
  float: scalar('number', 'float', 'f32', 4),
  double: scalar('number', 'float', 'f64', 8),
  int32_t: scalar('number', 'integer', 'i32', 4),
  uint32_t: unsigned,
  size_t: unsigned,
  uint8_t: byte,
  void: byte,
  _Bool: scalar('boolean', 'bit', 'u8', 1, (result) => `${result} !== 0`),
  uint64_t: {
    input: 'number',
    output: 'number',
    write: (at, value, label) => `m.setLong(${at}, ${value}, ${label});`,
    read: (at) => `m.readLong(${at})`,
  },
  'const char *': text,
  seam_vec2: vector('Vec2', 'xy'),
  seam_vec3: vector('Vec3', 'xyz'),
  seam_vec4: vector('Vec4', 'xyzw'),
  seam_quat: vector('Quat', 'xyzw'),
  seam_rgb: vector('Rgb', 'rgb'),
  seam_rgba: vector('Rgba', 'rgba'),
  seam_mat4: {
    output: 'number[]',
    outputs: 'NumberList',
    empty: '[]',
    isObject: true,
    size: 64,
    read: (at, out) => `vectors.readMatrix(m, ${at}, ${out})`,
  },
  seam_key: key,
  seam_entity: entity,
};

/** The constants without the words that they all start with, as a script names them. */
export function namesOf(constants) {
  const split = constants.map(({ name }) => name.toLowerCase().split('_'));
  const shared = split[0].findIndex((word, at) => split.some((each) => each[at] !== word));
  return split.map((each) => camel(each.slice(shared).join('_')));
}

/** Those that are choices: not the last, where that counts the others. */
export const choicesOf = ({ constants }) => constants.filter(({ name }) => !isLength(name));

function enumType(declaration) {
  const short = declaration.name.slice('seam_'.length);
  const constants = choicesOf(declaration);
  if (constants.some(({ value }, index) => value !== index)) {
    throw new Error(`the constants of ${declaration.name} do not count from 0`);
  }
  const names = namesOf(constants);
  const comments = readConstantComments(short);
  const notes = constants.flatMap(({ name }, index) =>
    comments.has(name) ? [`- \`${names[index]}\`: ${comments.get(name)}`] : [],
  );
  spellings.set(declaration.name, `${pascal(short)}Name`);
  const type = declare(
    'types',
    `${pascal(short)}Name`,
    () =>
      `${docOf([commentOfType(short), ...notes].join('\n'))}export type ${pascal(short)}Name = ${quoted(names).join(' | ')};`,
  );
  const id = `${camel(short)}Names`;
  const list = `names.${declare('names', id, () => `export const ${id} = [${quoted(names)}] as const;`)}`;
  const pass = (value, label) => `check.choice(${list}, ${value}, ${label})`;
  return {
    input: type,
    output: type,
    size: 4,
    pass,
    write: (at, value, label) => `m.memory.i32[(${at}) >> 2] = ${pass(value, label)};`,
    read: (at) => `${list}[m.memory.i32[(${at}) >> 2]]`,
    take: (result) => `${list}[${result}]`,
    logged: `{ names: [${quoted(names)}] }`,
  };
}

function handleType(short) {
  const kind = `'${camel(short)}'`;
  const type = declare(
    'types',
    `${pascal(short)}Handle`,
    () => `export type ${pascal(short)}Handle = Handle<${kind}>;`,
  );
  const low = (value, label) => `m.handles.own(${kind}, ${value}, ${label}).low`;
  return {
    input: type,
    output: type,
    size: 8,
    isHandle: true,
    write: (at, value, label) => `m.handles.write(${kind}, ${at}, ${value}, ${label});`,
    read: (at) => `m.handles.read(${kind}, ${at})`,
    take: (result) => `m.handles.read(${kind}, ${result})`,
    pass: (value, label) => `${low(value, label)}, ${value}.high`,
    passNullable: (value, label) =>
      `${value} ? ${low(value, label)} : 0, ${value} ? ${value}.high : 0`,
    logged: `{ handle: ${kind} }`,
  };
}

export const isHandle = ({ members }) =>
  members.length === 1 && members[0].name === 'id' && members[0].type === 'uint64_t';

/** Any type but a struct of members, an array or a pointer. Gives undefined for those. */
export function simpleTypeOf(given) {
  const name = given.replace(/^(struct|enum) /, '');
  const choice = enums.find((each) => each.name === name);
  const struct = structs.find((each) => `seam_${each.name}` === name);
  const handle = () => (struct && isHandle(struct) ? handleType(struct.name) : undefined);
  return fixed[name] ?? (choice ? enumType(choice) : handle());
}
