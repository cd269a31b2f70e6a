// The TypeScript of the manual passes a strict compiler against the packed package, and prints what
// its comments say. What needs a page is only compiled.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { installPackage, repository, scratch } from './browser.js';

const TABLE = 'docs/typescript-and-c.md';
const MARK = '// The column goes here.';
const NEEDS_PAGE = /from 'seam-web\/(three|babylon|pixi)'/;
const { folder } = scratch('manual');
copyFileSync(`${repository}examples/sounds/coin.wav`, `${folder}/coin.wav`);

const read = (page) => readFileSync(repository + page, 'utf8');

/** The blocks of a page, with the cells of a column of its table at their mark. */
function programsOf(page, language, column) {
  const text = read(page);
  const rows = page === TABLE ? text.split('\n').filter((line) => line.endsWith('` |')) : [];
  const cells = rows.map((row) => row.split('`')[2 * column + 1]);
  const blocks = text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'));
  return [...blocks].map(([, code]) => code.replace(MARK, () => cells.join('\n')));
}

const expectedOf = (code) =>
  [...code.matchAll(/console\.log\(.*; \/\/ (.*)$/gm)].map(([, line]) => `${line}\n`).join('');

function assertPrints(expected, program, ...words) {
  const env = { ...process.env, XDG_DATA_HOME: folder };
  const { status, stdout, stderr } = spawnSync(program, words, {
    cwd: folder,
    encoding: 'utf8',
    env,
  });
  assert.deepEqual({ status, stdout, stderr }, { status: 0, stdout: expected, stderr: '' });
}

const guides = readdirSync(`${repository}docs`).filter((name) => name.startsWith('typescript'));
const snippets = ['web/README.md', ...guides.map((name) => `docs/${name}`)].flatMap((page) =>
  programsOf(page, 'ts', 1).map((code, index) => ({
    code,
    name: `${page.replace(/\W/g, '-')}-${index + 1}`,
  })),
);

test('the snippets compile', () => {
  installPackage(folder, ['three']);
  snippets.forEach(({ name, code }) => writeFileSync(`${folder}/${name}.mts`, code));
  // Without skipLibCheck, so that the package's own declarations are checked too.
  const options = ['--strict', '--target', 'es2022', '--module', 'nodenext'];
  const files = snippets.map(({ name }) => `${name}.mts`);
  assertPrints('', `${repository}web/node_modules/.bin/tsc`, ...options, ...files);
});

for (const { name, code } of snippets.filter(({ code }) => !NEEDS_PAGE.test(code))) {
  test(`${name} prints what it says`, () => {
    assertPrints(expectedOf(code), process.execPath, `${name}.mjs`);
  });
}

test("the table's C prints what its TypeScript does", () => {
  const libraries = ['seam', 'seam_contract', 'seam_mock', 'seam_platform'].map(
    (name) => `-l${name}`,
  );
  const [include, lib] = [`${repository}include`, `${repository}build/lib`];
  const options = ['-std=c11', '-Werror', `-I${include}`, `-L${lib}`, `-Wl,-rpath,${lib}`];
  writeFileSync(`${folder}/table.c`, programsOf(TABLE, 'c', 0)[0]);
  execFileSync('cc', [...options, 'table.c', ...libraries, '-o', 'table'], { cwd: folder });
  const expected = expectedOf(programsOf(TABLE, 'ts', 1)[0]);
  assert.notEqual(expected, '');
  assertPrints(expected, './table');
});
