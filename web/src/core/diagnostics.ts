// The engine's log, as a script gets it.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';
import { codeOf, withPlace, type ErrorCode, type Place } from './errors.js';

export interface Diagnostic {
  severity: 'note' | 'warning' | 'error';
  code: ErrorCode;
  message: string;
  place?: Place;
}

export type Logger = (diagnostic: Diagnostic) => void;

const SEVERITIES = ['note', 'warning', 'error'] as const;
const CONSOLE_METHODS = { note: 'info', warning: 'warn', error: 'error' } as const;

export function readDiagnostic(heap: Heap, at: Pointer): Diagnostic {
  const { severity, code, message, file, line, column } = abi.diagnostic;
  const named = heap.u32(at + file);
  return {
    severity: SEVERITIES[heap.u32(at + severity)],
    code: codeOf(heap.u32(at + code)),
    message: heap.text(heap.u32(at + message)),
    place: named
      ? { file: heap.text(named), line: heap.u32(at + line), column: heap.u32(at + column) }
      : undefined,
  };
}

export const logToConsole: Logger = ({ severity, message, place }) => {
  console[CONSOLE_METHODS[severity]](withPlace(`${severity}: ${message}`, place));
};
