// Writes src/generated/abi.ts: the size and offsets of each public struct, and each enum's values,
// as clang lays them out for WebAssembly.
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

function* structs() {
  for (const dump of askClang('-fdump-record-layouts-complete').split('*** Dumping')) {
    const name = /\| struct seam_(\w+)$/m.exec(dump)?.[1];
    // No script needs seam_switch, whose name is a keyword here.
    if (name && name !== 'switch') {
      // A struct's own members are indented by three spaces, and those of its members by more.
      const members = [...dump.matchAll(/^ *(\d+) \| {3}\S.*?(\w+)$/gm)];
      const offsets = members.map(([, offset, member]) => `${camel(member)}: ${offset}`);
      const size = /sizeof=(\d+)/.exec(dump)[1];
      yield `export const ${camel(name)} = { SIZE: ${size}, ${offsets.join(', ')} } as const;`;
    }
  }
}

const valueOf = (node) =>
  node.kind === 'ConstantExpr' ? Number(node.value) : valueOf(node.inner[0]);

function* constants() {
  const enums = JSON.parse(askClang('-ast-dump=json')).inner.filter(
    (node) => node.kind === 'EnumDecl',
  );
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

mkdirSync('src/generated', { recursive: true });
const heading = '// Written by scripts/abi.js from the C headers.';
writeFileSync('src/generated/abi.ts', [heading, ...structs(), ...constants(), ''].join('\n'));
