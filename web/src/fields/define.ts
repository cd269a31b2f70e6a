// Describing the fields of a component or a payload of one's own, and the types that follow.
import type { Entity } from '../ecs/entity.js';
import * as abi from '../generated/abi.js';

export interface Vec2 {
  x: number;
  y: number;
}
export interface Vec3 extends Vec2 {
  z: number;
}
/** A quaternion. */
export interface Quat extends Vec3 {
  w: number;
}
export interface Rgb {
  r: number;
  g: number;
  b: number;
}
export interface Rgba extends Rgb {
  a: number;
}

export type Json =
  null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

type Leaf = null | undefined | boolean | number | string | Entity;
type Three = readonly [number, number, number];
type Four = readonly [number, number, number, number];
type IsJust<Value, Vector> = [keyof Value, keyof Vector] extends [keyof Vector, keyof Value]
  ? true
  : false;

/** The other ways to give a vector, a rotation or a colour, which are those of a scene. */
type Spellings<Value> =
  IsJust<Value, Vec2> extends true
    ? readonly [number, number]
    : IsJust<Value, Vec3> extends true
      ? Three
      : IsJust<Value, Quat> extends true
        ? Three | Four
        : IsJust<Value, Rgb> extends true
          ? Three | `#${string}`
          : IsJust<Value, Rgba> extends true
            ? Three | Four | `#${string}`
            : never;

/** What a field of this type may be given. */
export type FieldInput<Value> = Json extends Value
  ? Value
  : Value extends Leaf
    ? Value
    : Value extends readonly (infer Item)[]
      ? readonly FieldInput<Item>[]
      : Input<Value> | Spellings<Value>;

/** Any of the fields. Those that are left out have their defaults. */
export type Input<Fields> = { readonly [Name in keyof Fields]?: FieldInput<Fields[Name]> };

export type DeepReadonly<Value> = Json extends Value
  ? Value
  : Value extends Leaf
    ? Value
    : { readonly [Name in keyof Value]: DeepReadonly<Value[Name]> };

export interface FieldOptions {
  /** One line, for the inspector and the schema. */
  help?: string;
  /** The range that a scene or the inspector may give. */
  minimum?: number;
  maximum?: number;
}

interface FieldDetails extends FieldOptions {
  choices?: readonly string[];
  element?: FieldShape;
  asset?: number;
}

export class FieldKind<Value> {
  /** Only a type. */
  declare readonly holds: Value;

  constructor(
    readonly kind: number,
    readonly initial: unknown,
    readonly details: FieldDetails = {},
  ) {}
}

/** A field is given by its default, or by a function of `field`. An object is a struct. */
export type FieldShape = boolean | number | string | FieldKind<unknown> | Shape;

export interface Shape {
  readonly [name: string]: FieldShape;
}

export type ValueOf<Given> =
  Given extends FieldKind<infer Value>
    ? Value
    : Given extends boolean
      ? boolean
      : Given extends number
        ? number
        : Given extends string
          ? string
          : { -readonly [Name in keyof Given]: ValueOf<Given[Name]> };

const ASSET_KINDS = {
  data: abi.ASSET_DATA,
  image: abi.ASSET_IMAGE,
  model: abi.ASSET_MODEL,
  sound: abi.ASSET_SOUND,
};

type Maker<Value> = (initial?: FieldInput<Value>, options?: FieldOptions) => FieldKind<Value>;

const makerOf =
  <Value>(kind: number, usual: unknown): Maker<Value> =>
  (initial, options) =>
    new FieldKind(kind, initial ?? usual, options);

export const field = {
  boolean: makerOf<boolean>(abi.KIND_BOOL, false),
  /** A double, as a plain number is. */
  number: makerOf<number>(abi.KIND_DOUBLE, 0),
  /** 32 bits, as the numbers of the ready components are. */
  float: makerOf<number>(abi.KIND_FLOAT, 0),
  int: makerOf<number>(abi.KIND_INT, 0),
  string: makerOf<string>(abi.KIND_STRING, ''),
  vec2: makerOf<Vec2>(abi.KIND_VEC2, [0, 0]),
  vec3: makerOf<Vec3>(abi.KIND_VEC3, [0, 0, 0]),
  rotation: makerOf<Quat>(abi.KIND_ROTATION, [0, 0, 0, 1]),
  rgb: makerOf<Rgb>(abi.KIND_RGB, '#fff'),
  rgba: makerOf<Rgba>(abi.KIND_RGBA, '#fff'),
  json: makerOf<Json>(abi.KIND_JSON, null),

  /** A scene gives it by the entity's name. */
  entity: (options?: FieldOptions) => new FieldKind<Entity | null>(abi.KIND_ENTITY, null, options),

  /** The location of a file. A scene's own is resolved from the scene, and fetched with it. */
  asset: (kind: keyof typeof ASSET_KINDS = 'data', options?: FieldOptions) =>
    new FieldKind<string | null>(abi.KIND_ASSET, null, { ...options, asset: ASSET_KINDS[kind] }),

  /** One of some words. By default it is the first. */
  choice: <const Word extends string>(
    choices: readonly Word[],
    initial: NoInfer<Word> = choices[0],
    options?: FieldOptions,
  ) => new FieldKind<Word>(abi.KIND_ENUM, initial, { ...options, choices }),

  /** It reads as a frozen copy, so change it by assigning another. */
  list: <Element extends FieldShape>(
    element: Element,
    initial: readonly FieldInput<ValueOf<Element>>[] = [],
    options?: FieldOptions,
  ) =>
    new FieldKind<readonly DeepReadonly<ValueOf<Element>>[]>(abi.KIND_LIST, initial, {
      ...options,
      element,
    }),

  /** From strings to `element`, and read as a list is. */
  map: <Element extends FieldShape>(
    element: Element,
    initial: Readonly<Record<string, FieldInput<ValueOf<Element>>>> = {},
    options?: FieldOptions,
  ) =>
    new FieldKind<Readonly<Record<string, DeepReadonly<ValueOf<Element>>>>>(abi.KIND_MAP, initial, {
      ...options,
      element,
    }),
};
