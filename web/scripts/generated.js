import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** A file that would stay as it is keeps its date, so that nothing is rebuilt for it. */
export function writeGenerated(path, script, lines) {
  const text = [`// Written by scripts/${script}.`, ...lines, ''].join('\n');
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
