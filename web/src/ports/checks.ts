// The checks of single arguments. `label` names the argument or the member in an error. Each is small
// enough to be inlined, since passing a fraction to a function that is not would box it.
import leven from 'leven';
import { SeamError } from '../core/errors.js';

export function describe(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value);
  }
  if (Array.isArray(value)) {
    return `a list of ${value.length}`;
  }
  const hasWords = typeof value === 'number' || typeof value === 'boolean' || value === undefined;
  return hasWords || value === null ? String(value) : `that ${typeof value}`;
}

export function refuse(label: string, wanted: string, value: unknown): never {
  throw new TypeError(`${label} must be ${wanted}, not ${describe(value)}`);
}

export function refuseMember(label: string, name: string, members: string): never {
  const names = members.split(' ');
  const near = names.find((each) => leven(each.toLowerCase(), name.toLowerCase()) <= 2);
  const advice = near ? `did you mean "${near}"?` : `it has ${names.join(', ')}`;
  throw new TypeError(`${label} has no member "${name}"; ${advice}`);
}

/** For a call that gave nothing although it did not fail. */
export function refuseNothing(): never {
  throw new SeamError('other', 'the engine gave no result');
}

const { isFinite } = Number;

export function float(value: number, label: string): number {
  return isFinite(value) ? value : refuseFloat(value, label);
}

const refuseFloat = (value: unknown, label: string): never =>
  refuse(label, 'a finite number', value);

export function integer(value: number, label: string): number {
  return value === (value | 0) ? value : refuse(label, 'a whole number of 32 bits', value);
}

export function unsigned(value: number, label: string): number {
  return value === value >>> 0 ? value : refuse(label, 'a whole number from 0 up', value);
}

export function bit(value: boolean, label: string): number {
  return typeof value === 'boolean' ? Number(value) : refuse(label, 'true or false', value);
}

export function choice(names: readonly string[], value: string, label: string): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(label, `one of ${names.join(', ')}`, value);
}

export function bits(
  table: Readonly<Record<string, number>>,
  names: readonly string[],
  label: string,
): number {
  if (!(names instanceof Object) || !(names.length > 0)) {
    refuse(label, `a list of some of ${Object.keys(table).join(', ')}`, names);
  }
  let sum = 0;
  for (let index = 0; index < names.length; index++) {
    const name = names[index];
    sum |= Object.hasOwn(table, name) ? table[name] : choice(Object.keys(table), name, label);
  }
  return sum;
}

export function object<Value>(value: Value, label: string): Value {
  const fits = typeof value === 'object' && value !== null && !Array.isArray(value);
  return fits ? value : refuse(label, 'an object', value);
}
