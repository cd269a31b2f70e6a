// Which fields of a prefab a spawn changes.
import { valueOf } from '../ecs/component.js';
import type { Blueprint, World } from '../ecs/world.js';
import type { Pointer } from '../exports.js';
import { PARTS, type Field, type Type } from '../fields/type.js';
import { isPlain, type Plain } from '../fields/values.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE } from '../heap.js';

interface Path {
  fields: Field[];
  /** As in a seam_field_path. */
  part: number;
}

const canBeUnset = ({ presence, kind }: Field): boolean =>
  presence !== 0 ||
  [abi.KIND_STRING, abi.KIND_ASSET, abi.KIND_JSON, abi.KIND_ENTITY].includes(kind);

/** The way to each thing that is given. Null leaves a field alone, unless it can be unset. */
function pathsOf(type: Type, given: Plain, outer: Field[] = []): Path[] {
  return type.fields.flatMap((field) => {
    const value = given[field.name];
    const fields = [...outer, field];
    if (isPlain(value) && field.type && fields.length < abi.MAX_FIELD_DEPTH) {
      return pathsOf(field.type, value, fields);
    }
    if (isPlain(value) && PARTS.has(field.kind)) {
      return field.names.flatMap((name, index) =>
        value[name] === undefined ? [] : { fields, part: index + 1 },
      );
    }
    return value === undefined || (value === null && !canBeUnset(field)) ? [] : { fields, part: 0 };
  });
}

/** Makes a seam_spawn_desc merge the components that are written in it already. */
export function writeGivenFields(
  world: World,
  desc: Pointer,
  { components = [] }: Blueprint,
): void {
  const { heap, scratch } = world.core;
  const paths = components.map(valueOf).flatMap(({ component, fields }) => {
    const { type } = world.storeOf(component);
    return pathsOf(type, fields).map((path) => ({ type, ...path }));
  });
  const list = scratch.take(paths.length * abi.fieldPath.SIZE);
  paths.forEach(({ type, fields, part }, index) => {
    const at = list + index * abi.fieldPath.SIZE;
    heap.setU32(at + abi.fieldPath.type, type.at);
    heap.setU32(at + abi.fieldPath.part, part);
    fields.forEach((field, depth) => {
      heap.setU32(at + abi.fieldPath.fields + depth * POINTER_SIZE, field.at);
    });
  });
  heap.setBool(desc + abi.spawnDesc.merges, true);
  heap.setU32(desc + abi.spawnDesc.fields, list);
  heap.setU32(desc + abi.spawnDesc.fieldCount, paths.length);
}
