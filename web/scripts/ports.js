// Writes the methods of game.renderer, .canvas, .audio, .input and .physics from the public headers:
// src/generated/ports.ts, port-types.ts, names.ts, and port-log.ts for the mock. A function that it cannot
// bind fails the build, unless ports/hints.js lists it as skipped.
import { writeGenerated } from './generated.js';
import { functions } from './headers.js';
import * as hints from './ports/hints.js';
import { signaturesOf } from './ports/logged.js';
import { methodNameOf, methodOf } from './ports/methods.js';
import { declared, spellings } from './ports/source.js';
import { elementOf, typeOf } from './ports/structs.js';
import { declarations, pascal } from './ports/types.js';

const shortNameOf = ({ name }) => name.slice('seam_'.length);

function functionsOf({ headers, also }) {
  return functions.filter((each) => {
    const { path = '' } = declared.get(shortNameOf(each)) ?? {};
    return also.includes(shortNameOf(each)) || headers.some((header) => path.startsWith(header));
  });
}

const boundOf = (port) =>
  functionsOf(port).filter(
    (each) => !hints.skipped.has(shortNameOf(each)) && !each.name.endsWith('_defaults'),
  );

function bind(each, port) {
  try {
    return methodOf(each, port.name);
  } catch (cause) {
    throw new Error(
      `${each.name} cannot be bound: ${cause.message}. Give it a hint, or list it as skipped, in web/scripts/ports/hints.js`,
      { cause },
    );
  }
}

const classOf = (port) =>
  `export class ${pascal(port.name)}Methods extends Port {\n${boundOf(port)
    .map((each) => bind(each, port))
    .join('\n\n')}\n}`;

/** Only the names that the text uses, since an import that is not used is an error. */
function withImports(sources, lines) {
  const code = lines.join('\n').replace(/\/\*\*[^]*?\*\//g, '');
  const imports = Object.entries(sources).flatMap(([path, names]) => {
    const used = names.filter((name) => new RegExp(`(?<![\\w'.])${name}\\b(?![.'])`).test(code));
    return used.length > 0 ? [`import type { ${used.join(', ')} } from '${path}';`] : [];
  });
  return [...imports, ...lines];
}

for (const port of hints.ports) {
  for (const each of boundOf(port)) {
    spellings.set(each.name, `\`${methodNameOf(shortNameOf(each), port.name)}\``);
  }
}
const classes = hints.ports.map(classOf);
hints.elements.forEach((name) => elementOf(`seam_${name}`));
hints.enums.forEach((name) => typeOf(`seam_${name}`));
const vectors = ['Vec2', 'Vec3', 'Quat', 'Rgb', 'Rgba'];
const handWritten = {
  '../ecs/entity.js': ['Entity'],
  '../fields/define.js': vectors,
  '../ports/handles.js': ['Handle'],
  '../ports/marshal.js': ['Element', 'Marshal'],
  '../ports/model-file.js': ['ModelFile'],
  '../ports/vectors.js': [
    'NumberList',
    'Vec4',
    ...[...vectors, 'Vec4'].map((name) => `${name}Input`),
  ],
};

writeGenerated(
  'src/generated/port-types.ts',
  'ports.js',
  withImports(handWritten, [...declarations.types.values()]),
);
writeGenerated(
  'src/generated/ports.ts',
  'ports.js',
  withImports({ ...handWritten, './port-types.js': [...declarations.types.keys()] }, [
    "import * as names from './names.js';",
    "import { blank } from '../ports/blank.js';",
    "import * as check from '../ports/checks.js';",
    "import { Port } from '../ports/port.js';",
    "import * as vectors from '../ports/vectors.js';",
    ...[...declarations.code.values()].map((code) =>
      code.replace(/^export /, '/** @internal */\nexport '),
    ),
    ...classes,
  ]),
);
writeGenerated('src/generated/names.ts', 'ports.js', [...declarations.names.values()]);
writeGenerated('src/generated/port-log.ts', 'ports.js', [
  "import type { Signature } from '../mock/log.js';",
  'export const signatures: Partial<Record<string, Signature>> = {',
  ...signaturesOf(functionsOf(hints.ports[0])),
  '};',
]);
