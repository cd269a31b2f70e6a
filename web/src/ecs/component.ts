// Kinds of component. They belong to no game: each game makes its own table when it first meets one.
import type { Input, Shape, ValueOf } from '../fields/define.js';
import type { TypeOptions } from '../fields/tables.js';
import type { Plain } from '../fields/values.js';

/** A component with some of its fields, for `spawn` or a pool. */
export interface ComponentValue {
  readonly component: AnyComponent;
  readonly fields: Plain;
}

export interface AnyComponent {
  (): ComponentValue;
  /** As scenes spell it. */
  readonly name: string;
  /** A ready component has none, since its table is in the engine. */
  readonly definition?: { shape: Shape; options: TypeOptions };
}

/** Call it to give it fields, as in `Transform({ position: [0, 1, 0] })`. */
export interface Component<Fields> extends AnyComponent {
  (fields?: Input<Fields>): ComponentValue;
  /** Only a type. */
  readonly holds?: Fields;
}

/** The fields of a kind of component, as in `FieldsOf<typeof Velocity>`. */
export type FieldsOf<Kind> = Kind extends { readonly holds?: infer Fields } ? Fields : never;

function createComponent<Fields>(
  name: string,
  definition?: AnyComponent['definition'],
): Component<Fields> {
  const component: Component<Fields> = (fields = {}) => ({ component, fields: fields as Plain });
  return Object.defineProperties(component, {
    name: { value: name },
    definition: { value: definition },
  });
}

/** A component of your own. Its fields are given by their defaults, or by the functions of `field`. */
export function defineComponent<Given extends Shape>(
  name: string,
  shape: Given,
  options: TypeOptions = {},
): Component<{ -readonly [Name in keyof Given]: ValueOf<Given[Name]> }> {
  return createComponent(name, { shape, options });
}

export const readyComponent = <Fields>(name: string): Component<Fields> => createComponent(name);

export const valueOf = (given: AnyComponent | ComponentValue): ComponentValue =>
  typeof given === 'function' ? given() : given;
