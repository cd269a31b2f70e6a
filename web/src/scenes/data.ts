// A scene as data. docs/scenes.md has the format.
import type { ReadyComponents } from '../generated/components.js';

/** Only the names of the fields are checked here, so that an imported JSON file fits as well. */
export type ComponentsData = {
  readonly [Name in keyof ReadyComponents]?:
    { readonly [Key in keyof ReadyComponents[Name]]?: unknown } | null;
} & Readonly<Record<string, object | null | undefined>>;

export interface EntityData {
  readonly components?: ComponentsData;
  readonly tags?: readonly string[];
  readonly parent?: string;
  readonly prefab?: string;
  readonly children?: Readonly<Record<string, EntityData>>;
  readonly active?: boolean;
  readonly disabled?: readonly string[];
}

export interface SceneData {
  readonly include?: readonly string[];
  readonly entities: Readonly<Record<string, EntityData>>;
  readonly name?: string;
  readonly prefabs?: Readonly<Record<string, EntityData>>;
  readonly worldEntity?: string;
  readonly clearColor?: string | readonly number[];
  readonly gameId?: string;
  readonly gameTitle?: string;
  readonly sceneTitle?: string;
  readonly controls?: readonly { readonly key: string; readonly label: string }[];
  readonly fonts?: readonly string[];
  readonly version?: number;
}
