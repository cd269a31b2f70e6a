// How the mock's log turns what an observer is told into a method's name and arguments.
import * as hints from './hints.js';
import { isSelf, methodNameOf } from './methods.js';
import { countAfter, pointeeOf, typeOf } from './structs.js';

/** Observers are told only of what makes, changes, destroys or draws something. */
const isObserved = ({ name, parameters }) =>
  parameters[0]?.type === 'seam_renderer *' &&
  !/_observer$/.test(name) &&
  parameters.slice(1).every(({ type }) => !/^(?!const ).*\*$/.test(type));

/** An array is logged as its count, which is the parameter after it. */
function formsOf(parameters) {
  return parameters.flatMap(({ type }, index) => {
    const isArray =
      pointeeOf(type) && (countAfter(parameters, index) || !typeOf(pointeeOf(type)).isObject);
    return isSelf(type) || isArray ? [] : [typeOf(pointeeOf(type) ?? type).logged];
  });
}

/** The entries of a table from the names of C functions to the Signatures of src/mock/log.ts. */
export function signaturesOf(functions) {
  return functions.filter(isObserved).map(({ name, result, parameters }) => {
    const short = name.slice('seam_'.length);
    const after = hints.observed.after[short];
    const parts = [
      `method: '${methodNameOf(short, 'renderer')}'`,
      `forms: [${formsOf(parameters).join(', ')}]`,
      ...(/_create/.test(name) ? [`makes: ${typeOf(result).logged}`] : []),
      ...(after ? [`after: ${typeOf(`seam_${after}`).logged}`] : []),
    ];
    return `${name}: { ${parts.join(', ')} },`;
  });
}
