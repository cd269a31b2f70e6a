// A C function as a method of its port.
import { camel, structs } from '../headers.js';
import * as hints from './hints.js';
import { declared, docOf } from './source.js';
import { countAfter, elementOf, listTypeOf, need, pointeeOf, typeOf } from './structs.js';
import { isHandle } from './types.js';

/** Longest first, since `canvas_texture` starts as `canvas` does. */
const objects = structs
  .filter(isHandle)
  .map(({ name }) => name)
  .sort((a, b) => b.length - a.length);

export function methodNameOf(name, port) {
  const withoutPort = (text) => text.replace(new RegExp(`^${port}_`), '');
  const object = objects.find((each) => name.startsWith(`${each}_`));
  if (hints.names[name] || !object) {
    return hints.names[name] ?? camel(withoutPort(name));
  }
  const [verb, ...rest] = name.slice(object.length + 1).split('_');
  const noun = withoutPort(object);
  return camel((verb === 'exists' ? [noun, verb] : [verb, noun, ...rest]).join('_'));
}

export const isSelf = (type) =>
  /^(const )?seam_(renderer|canvas|audio|input|physics|world) \*$/.test(type);
const outputOf = (type) => /^(?!const )(.*?) \*$/.exec(type)?.[1];

/** Each argument is `{ passed }`, and has `name` and `type` if the caller gives it. */
function arrayArgument({ name, type }, count, isFirst, label) {
  const element = elementOf(pointeeOf(type));
  return {
    name,
    type: listTypeOf(pointeeOf(type)),
    before: isFirst ? `const ${count} = m.count(${element}, ${name}, ${label});` : undefined,
    passed: `m.makeMany(${element}, ${name}, ${count}, ${label})`,
  };
}

function valueArgument({ name, type: declaredType, canBeNull }, method) {
  const held = pointeeOf(declaredType) ?? declaredType;
  const type = typeOf(held);
  const label = `'${method}: ${name}'`;
  if (pointeeOf(declaredType) && !type.isObject) {
    throw new Error(`the length of the array ${name} is not known`);
  }
  const given = type.isObject
    ? `m.make(${elementOf(held)}, ${name}, ${label})`
    : need(type, 'pass', name)(name, label);
  const orNull = type.passNullable?.(name, label) ?? `${name} == null ? 0 : ${given}`;
  return { name, type: type.input, passed: canBeNull ? orNull : given };
}

function argumentsOf(name, parameters, method) {
  const all = parameters.map((each) => ({
    ...each,
    name: camel(each.name),
    canBeNull: hints.nullable.has(`${name}.${each.name}`),
  }));
  const counts = all.map(({ type }, index) =>
    pointeeOf(type) && !isSelf(type) ? countAfter(all, index) : undefined,
  );
  return all.map((parameter, index) => {
    const { name, type, canBeNull } = parameter;
    const count = counts[index];
    if (isSelf(type)) {
      return { passed: type.includes('world') ? 'm.world.at' : 'this.at' };
    } else if (counts.includes(name)) {
      return { passed: name };
    } else if (outputOf(type)) {
      return outputArgument(name, typeOf(outputOf(type)));
    }
    const label = `'${method}: ${name}'`;
    return {
      canBeNull,
      ...(count
        ? arrayArgument(parameter, count, counts.indexOf(count) === index, label)
        : valueArgument(parameter, method)),
    };
  });
}

function outputArgument(name, type) {
  const at = `${name}At`;
  return {
    passed: at,
    before: `const ${at} = m.core.scratch.take(${need(type, 'size', name)});`,
    output: { name, at, type },
  };
}

/** Several outputs, such as a width and a height, are the members of one. */
function joined(outputs) {
  const assignments = (out) =>
    outputs.map(({ name, at, type }) => `${out}.${name} = ${type.read(at)}`);
  const type = {
    isObject: true,
    output: `{ ${outputs.map(({ name, type }) => `${name}: ${type.output}`).join('; ')} }`,
    read: (_, out) => `(out = ${out}, ${assignments('out').join(', ')}, out)`,
  };
  return outputs.length > 1 ? { type } : outputs[0];
}

/** For a result that lies at an address. An object is read into `out`, which makes no garbage. */
function resultAt({ at, type }) {
  const read = need(type, 'read', 'the result');
  if (!type.isObject) {
    return { type: type.output, value: read(at), isHandle: type.isHandle };
  }
  const held = type.outputs ? 'Out' : type.output;
  return {
    generic: type.outputs && `<Out extends ${type.outputs} = ${type.output}>`,
    type: held,
    out: `out?: ${held}`,
    value: read(at, `out ?? (${type.empty ? `${type.empty} as unknown` : 'blank()'} as ${held})`),
  };
}

/** `value` is an expression of `result`, and is not to be had unless `found` holds. */
function resultOf(name, result, outputs) {
  if (outputs.length > 0) {
    if (!['void', '_Bool'].includes(result)) {
      throw new Error('it has both a result and outputs');
    }
    return { ...resultAt(joined(outputs)), found: result === '_Bool' ? 'result !== 0' : undefined };
  } else if (result === 'void' || (result === '_Bool' && !hints.isQuestion(name))) {
    return { type: 'void' };
  } else if (pointeeOf(result)) {
    return {
      ...resultAt({ at: 'result', type: typeOf(pointeeOf(result)) }),
      found: 'result !== 0',
    };
  }
  const type = typeOf(result);
  return {
    type: type.output,
    value: need(type, 'take', 'the result')('result'),
    isHandle: type.isHandle,
  };
}

function endingOf({ value, found, isHandle }, call, misses) {
  if (!value) {
    return `${call};\nm.core.finish();`;
  }
  const got = found ? `${found} ? ${value} : null` : value;
  return [
    /\bresult\b/.test(got) ? `const result = ${call};` : `${call};`,
    `const value = ${got};`,
    'm.core.finish();',
    `return ${!misses && (found || isHandle) ? 'value ?? check.refuseNothing()' : 'value'};`,
  ].join('\n');
}

function parametersOf(given) {
  const lastRequired = given.findLastIndex(({ canBeNull }) => !canBeNull);
  return given.map(
    ({ name, type, canBeNull }, index) =>
      `${name}${index > lastRequired ? '?' : ''}: ${type}${canBeNull ? ' | null' : ''}`,
  );
}

export function methodOf({ name: fullName, result, parameters }, port) {
  const name = fullName.slice('seam_'.length);
  const method = methodNameOf(name, port);
  const all = argumentsOf(name, parameters, method);
  // scripts/calls.js gives such a result through a last argument.
  const isStruct = result !== 'void' && !result.endsWith('*') && typeOf(result).isObject;
  if (isStruct) {
    all.push(outputArgument('returned', typeOf(result)));
  }
  const outcome = resultOf(
    name,
    isStruct ? 'void' : result,
    all.flatMap(({ output }) => output ?? []),
  );
  const misses = hints.misses.has(name);
  const head = [
    ...parametersOf(all.filter((each) => each.name)),
    ...(outcome.out ? [outcome.out] : []),
  ];
  return [
    `${docOf(declared.get(name).comment)}${method}${outcome.generic ?? ''}(${head.join(', ')}): ${outcome.type}${misses ? ' | null' : ''} {`,
    'const m = this.marshal;',
    ...all.flatMap(({ before }) => before ?? []),
    endingOf(
      outcome,
      `m.core.c.${camel(name)}(${all.map(({ passed }) => passed).join(', ')})`,
      misses,
    ),
    '}',
  ].join('\n');
}
