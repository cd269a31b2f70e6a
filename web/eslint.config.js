// Run from the repository's root, so that it reaches the pages in examples/ and tests/ too.
import javascript from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['web/dist', 'web/src/generated'] },
  javascript.configs.recommended,
  { rules: { curly: 'error', eqeqeq: 'error' } },
  // A test's functions run in Node or in the page.
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['tests/**/*.ts', 'web/test/**/*.ts', '**/*.test.ts'],
    extends: [typescript.configs.strict],
  },
  {
    files: ['web/src/**/*.ts', 'examples/**/*.ts', 'cli/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: 'tsconfig.pages.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: { '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }] },
  },
);
