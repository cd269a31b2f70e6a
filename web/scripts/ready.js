// usage: ready.js SCRATCH_FILE.mjs
// Writes src/generated/components.ts and events.ts: a type for each ready component and event, from
// the field tables of the package's own engine.
import { build } from 'esbuild';
import { pathToFileURL } from 'node:url';
import { writeGenerated } from './generated.js';

/** The package's source, but for the file that is being written. */
async function importSource() {
  const contents = `export * as abi from './generated/abi.js';
    export { Core } from './core/core.js';
    export { loadEngine } from './core/module.js';
    export { fileImports, Files } from './files.js';
    export { Types } from './fields/type.js';
    export { wasiImports } from './wasi.js';`;
  const stdin = { contents, resolveDir: 'src' };
  const [outfile] = process.argv.slice(2);
  await build({ stdin, bundle: true, format: 'esm', outfile });
  return import(pathToFileURL(outfile));
}

const { abi, Core, fileImports, Files, loadEngine, Types, wasiImports } = await importSource();

async function startGame() {
  const core = new Core(() => undefined);
  const noFiles = { path: '/', get: () => undefined, ask: () => 'there are no files' };
  await core.start(await loadEngine(), {
    wasi_snapshot_preview1: wasiImports(core.heap, { read: () => 0 }, console.log, console.error),
    files: fileImports(core.heap, new Files(noFiles, { paths: () => [], read: () => undefined })),
  });
  const desc = core.scratch.take(abi.gameDesc.SIZE);
  core.heap.setU32(desc + abi.gameDesc.renderer, core.c.mockAdapter());
  core.writeContext(desc + abi.gameDesc.context);
  return { core, game: core.finish(core.c.gameCreate(desc, 0)) };
}

const { core, game } = await startGame();
const { c, heap } = core;
const types = new Types(heap);

const PLAIN_TYPES = new Map(
  Object.entries({
    BOOL: 'boolean',
    INT: 'number',
    FLOAT: 'number',
    DOUBLE: 'number',
    VEC2: 'Vec2',
    VEC3: 'Vec3',
    ROTATION: 'Quat',
    RGB: 'Rgb',
    RGBA: 'Rgba',
    ENTITY: 'Entity | null',
    JSON: 'Json',
  }).map(([kind, type]) => [abi[`KIND_${kind}`], type]),
);

const comment = (help) => (help ? `/** ${help.replaceAll('*/', '*\\/')} */\n` : '');

/** `defaults` is the address of its default value. Text that has one, or is in a list, is never null. */
function typeOfField(field, defaults) {
  switch (field.kind) {
    case abi.KIND_STRING:
    case abi.KIND_ASSET:
      return defaults === 'element' || (defaults && heap.u32(defaults))
        ? 'string'
        : 'string | null';
    case abi.KIND_ENUM:
      return field.names.map((name) => `'${name}'`).join(' | ');
    case abi.KIND_STRUCT:
      return typeOfStruct(field.type);
    case abi.KIND_LIST:
      return `readonly DeepReadonly<${typeOfField(field.element, 'element')}>[]`;
    case abi.KIND_MAP:
      return `Readonly<Record<string, DeepReadonly<${typeOfField(field.element, 'element')}>>>`;
    default:
      return PLAIN_TYPES.get(field.kind);
  }
}

function typeOfStruct({ fields, defaults }) {
  const members = fields.map((field) => {
    const type = typeOfField(field, defaults && defaults + field.offset);
    const unset = field.presence ? ' | undefined' : '';
    const name = JSON.stringify(field.name);
    // A vector, a rotation or a colour can be assigned in any of a scene's spellings.
    const member = /^(Vec|Quat|Rgb)/.test(type)
      ? `get ${name}(): ${type}${unset};\nset ${name}(value: FieldInput<${type}>${unset});`
      : `${name}: ${type}${unset};`;
    return `${comment(field.help)}${member}\n`;
  });
  return `{\n${members.join('')}}`;
}

function readRegistrations() {
  const count = core.scratch.take(4);
  const first = c.loaderRegistrations(c.gameLoader(game), count);
  return heap.list(first, heap.u32(count), abi.registration.SIZE, (at) => at);
}

function readEventHelps(registrations) {
  const helps = new Map();
  const lists = registrations.flatMap((at) => [
    at + abi.registration.emits,
    at + abi.registration.hears,
  ]);
  for (const list of lists) {
    for (
      let at = heap.u32(list);
      at && heap.u32(at + abi.eventInfo.name);
      at += abi.eventInfo.SIZE
    ) {
      const [name, help] = [abi.eventInfo.name, abi.eventInfo.help].map((member) =>
        heap.u32(at + member),
      );
      helps.set(heap.text(name), helps.get(heap.text(name)) ?? (help ? heap.text(help) : ''));
    }
  }
  return helps;
}

function* describeEvents(helps) {
  const bus = c.worldBus(c.gameWorld(game));
  for (let event = 1; event <= c.busEventCount(bus); event++) {
    const name = heap.text(c.busEventName(bus, event));
    const table = c.busEventFields(bus, event);
    yield `${comment(helps.get(name))}'${name}': ${table ? typeOfStruct(types.get(table)) : 'object'};`;
  }
}

/** Only those that the text uses, since an import that is not used is an error. */
function withImports(lines) {
  const uses = (name) => lines.some((line) => new RegExp(`(: |<|readonly )${name}\\b`).test(line));
  const names = [
    'DeepReadonly',
    'FieldInput',
    'Json',
    'Quat',
    'Rgb',
    'Rgba',
    'Vec2',
    'Vec3',
  ].filter(uses);
  return [
    "import type { Entity } from '../ecs/entity.js';",
    `import type { ${names.join(', ')} } from '../fields/define.js';`,
    ...lines,
  ];
}

const registrations = readRegistrations();
const components = registrations
  .map((at) => types.get(heap.u32(at + abi.registration.type)))
  .filter((type) => /^\w+$/.test(type.name));
const describeComponent = (type) => `export interface ${type.name}Fields ${typeOfStruct(type)}
${comment(type.help)}export const ${type.name} = /* @__PURE__ */ readyComponent<${type.name}Fields>('${type.name}');`;

writeGenerated(
  'src/generated/components.ts',
  'ready.js',
  withImports([
    "import { readyComponent } from '../ecs/component.js';",
    ...components.map(describeComponent),
    'export interface ReadyComponents {',
    ...components.map(({ name }) => `${name}: ${name}Fields;`),
    '}',
  ]),
);
writeGenerated(
  'src/generated/events.ts',
  'ready.js',
  withImports([
    'export interface ReadyEvents {',
    ...describeEvents(readEventHelps(registrations)),
    '}',
  ]),
);
