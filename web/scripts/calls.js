// usage: calls.js C_FILE
// Exports each C function that the package's source calls, and no other. `c.entityGet(...)` in a
// script is seam_entity_get. This writes the C that exports them, and src/generated/calls.ts.
//
// A 64-bit number would cross as a bigint, which is garbage. So an id or a handle goes in as its
// low and its high half, and comes out as the address of a copy that lasts until the next call.
// A struct of more than one member goes in by its address, and comes out through a last argument.
import { readdirSync, readFileSync } from 'node:fs';
import { camel, functions, includes, structs } from './headers.js';
import { writeGenerated } from './generated.js';

function namesCalled() {
  const files = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
  const paths = [...files.map((name) => `src/${name}`), 'scripts/ready.js'];
  const text = paths.map((path) => readFileSync(path, 'utf8')).join('');
  return new Set([...text.matchAll(/\bc\s*\.(\w+)\(/g)].map(([, name]) => name));
}

function passingOf(type) {
  const members = structs.find(({ name }) => `seam_${name}` === type)?.members;
  if (type === 'uint64_t' || (members?.length === 1 && members[0].type === 'uint64_t')) {
    return 'halves';
  }
  return members?.length > 1 ? 'address' : 'value';
}

/** Its declarations in C, its names in a script, and the expression that is passed on. */
function parameterOf({ name, type }) {
  switch (passingOf(type)) {
    case 'halves':
      return {
        declared: [`uint32_t ${name}_low`, `uint32_t ${name}_high`],
        names: [`${name}_low`, `${name}_high`],
        passed: `(${type}){(uint64_t)${name}_high << 32 | ${name}_low}`,
      };
    case 'address':
      return { declared: [`const ${type} *${name}`], names: [`${name}_at`], passed: `*${name}` };
    default:
      return { declared: [`__typeof__(${type}) ${name}`], names: [`${name}_`], passed: name };
  }
}

function resultOf(type, call) {
  switch (passingOf(type)) {
    case 'halves':
      return { type: 'const void *', body: `static ${type} id; id = ${call}; return &id;` };
    case 'address':
      return {
        type: 'void',
        body: `*result_at = ${call};`,
        last: { declared: [`${type} *result_at`], names: ['result_at'] },
      };
    default:
      return { type, body: `${type === 'void' ? '' : 'return '}${call};` };
  }
}

function exportOf({ name, result, parameters, scriptName }) {
  const given = parameters.map(parameterOf);
  const { type, body, last } = resultOf(result, `${name}(${given.map((each) => each.passed)})`);
  const all = [...given, ...(last ? [last] : [])];
  const head = `${type} call_${name}(${all.flatMap((each) => each.declared).join(', ') || 'void'})`;
  const names = all.flatMap((each) => each.names).map((each) => `${camel(each)}: number`);
  return {
    c: `__attribute__((export_name("${scriptName}"))) ${head};\n${head} { ${body} }`,
    script: `  ${scriptName}(${names.join(', ')}): ${type === 'void' ? 'void' : 'number'};`,
  };
}

const called = namesCalled();
const named = functions.map((each) => [camel(each.name.slice('seam_'.length)), each]);
const exported = [...new Map(named)]
  .filter(([scriptName]) => called.has(scriptName))
  .map(([scriptName, each]) => exportOf({ ...each, scriptName }));
writeGenerated(process.argv[2], 'calls.js', [...includes, ...exported.map(({ c }) => c)]);
writeGenerated('src/generated/calls.ts', 'calls.js', [
  'export interface Calls {',
  ...exported.map(({ script }) => script),
  '}',
]);
