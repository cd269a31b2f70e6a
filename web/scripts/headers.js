// What the C headers declare, as clang sees them for WebAssembly.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

/** The public headers that scripts use, and the bridge of the package. */
export const includes = [
  ...[
    'seam.h',
    'contract.h',
    'assets/file.h',
    'canvas/widgets.h',
    'adapters/web.h',
    'adapters/mock.h',
  ].map((name) => `#include <seam/${name}>`),
  ...readdirSync('library')
    .filter((name) => name.endsWith('.h'))
    .map((name) => `#include "${name}"`),
];

export const camel = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

function askClang(...options) {
  const flags =
    '--target=wasm32-wasi -nostdlibinc -isystem /usr/include/wasm32-wasi -I../include -Ilibrary';
  return execFileSync('clang', [...flags.split(' '), ...options, '-xc', '-'], {
    input: [...includes, ''].join('\n'),
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
}

function* readLayouts() {
  for (const dump of askClang('-fsyntax-only', '-Xclang', '-fdump-record-layouts-complete').split(
    '*** Dumping',
  )) {
    const name = /\| struct seam_(\w+)$/m.exec(dump)?.[1];
    if (name) {
      // A struct's own members are indented by three spaces, and those of its members by more.
      const members = [...dump.matchAll(/^ *(\d+) \| {3}(\S.*?) ?(\w+)$/gm)].map(
        ([, offset, type, member]) => ({ offset, type, name: camel(member) }),
      );
      yield { name, size: /sizeof=(\d+)/.exec(dump)[1], members };
    }
  }
}

const declarations = JSON.parse(askClang('-fsyntax-only', '-Xclang', '-ast-dump=json')).inner;
const ofKind = (kind, nodes = []) => nodes.filter((node) => node.kind === kind);

const valueOf = (node) =>
  node.kind === 'ConstantExpr' ? Number(node.value) : valueOf(node.inner[0]);

function* readConstants(declaration) {
  let next = 0;
  for (const member of ofKind('EnumConstantDecl', declaration.inner)) {
    const given = member.inner?.find((node) => node.kind !== 'FullComment');
    const value = given ? valueOf(given) : next;
    next = value + 1;
    yield { name: member.name, value };
  }
}

/** Each is `{ name, size, members }`, and is named without its `seam_`. */
export const structs = [...readLayouts()];

export const enums = ofKind('EnumDecl', declarations).map((node) => ({
  name: node.name,
  constants: [...readConstants(node)].filter(({ name }) => name.startsWith('SEAM_')),
}));

/** Those that are one whole number, as `{ name, value }`. */
export const macros = [...askClang('-dM', '-E').matchAll(/^#define (SEAM_\w+) (\d+)$/gm)].map(
  ([, name, value]) => ({ name, value }),
);

export const functions = ofKind('FunctionDecl', declarations)
  .filter(({ name }) => name.startsWith('seam_'))
  .map(({ name, type, inner }) => ({
    name,
    result: type.qualType.slice(0, type.qualType.indexOf('(')).trim(),
    parameters: ofKind('ParmVarDecl', inner).map((each) => ({
      name: each.name,
      type: each.type.qualType,
    })),
  }));
