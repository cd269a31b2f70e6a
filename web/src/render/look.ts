// A material as one kind of batch uses it, with its uniforms.
import * as abi from '../generated/abi.js';
import { mapKindNames, shadingNames, topologyNames } from '../generated/names.js';
import type { TopologyName } from '../generated/port-types.js';
import type { Batch, MapData, MaterialData, SamplerData, ShaderData } from './adapter.js';
import type { Vertices } from './vertices.js';

const PASSES = ['shadow', 'opaque', 'blended'] as const;
export type Pass = (typeof PASSES)[number];

/** A game's shader. */
export interface Shader extends ShaderData {
  /** The same for equal texts, since an engine keeps its programs by number. */
  number: number;
}

const shaderNumbers = new Map<string, number>();

export function numbered(data: ShaderData): Shader {
  const text = `${data.vertex}/${data.fragment}`;
  const number = shaderNumbers.get(text) ?? shaderNumbers.size + 1;
  shaderNumbers.set(text, number);
  return { ...data, number };
}

/** All that a shader's text depends on. */
export interface Features {
  shading: number;
  /** The kinds of map that are read, as C numbers them, in the order of the look's maps. */
  maps: number[];
  hasColors: boolean;
  hasWindows: boolean;
  receivesShadow: boolean;
  cutsOut: boolean;
  /** A caster has it only if it changes the shadow. */
  shader?: Shader;
  /** Those of its textures that are there. They follow the maps. */
  shaderMaps: number[];
}

export interface Look {
  pass: Pass;
  features: Features;
  maps: SamplerData[];
  topology: TopologyName;
  twoSided: boolean;
  /** In the target, its front faces wind clockwise. */
  isClockwise: boolean;
  isOnTop: boolean;
  alphaCutoff: number;
  /** What the surface shaders read as seamMaterial. */
  uniforms: Float32Array;
}

// The vectors of the two arrays of uniforms, by the names that the shaders have for them.
export const FRAME_VECTORS = [
  'Eye',
  'Shadow',
  'ShadowX',
  'ShadowY',
  'ShadowZ',
  'Zenith',
  'Horizon',
  'Ground',
  'Environment',
  'FogColor',
  'Fog',
  'Tone',
] as const;
const PLACEMENT_VECTORS = Array.from({ length: 2 * abi.MAP_KINDS }, (_, index) => `Place${index}`);
export const MATERIAL_VECTORS = [
  'Specular',
  'Emissive',
  'Finish',
  'Manner',
  'Atmosphere',
  ...PLACEMENT_VECTORS,
];

function pack(
  names: readonly string[],
  vectors: Partial<Record<string, (number | boolean)[]>>,
): Float32Array {
  const packed = new Float32Array(4 * names.length);
  names.forEach((name, index) => {
    packed.set((vectors[name] ?? []).map(Number), 4 * index);
  });
  return packed;
}

function packMaterial(
  material: MaterialData,
  pass: Pass,
  batch: Batch,
  isClockwise: boolean,
): Float32Array {
  const placements = material.maps.flatMap(({ kind, placement, uvSet }): [string, number[]][] => [
    [`Place${2 * mapKindNames.indexOf(kind)}`, [...placement.slice(0, 4)]],
    [`Place${2 * mapKindNames.indexOf(kind) + 1}`, [...placement.slice(4), uvSet]],
  ]);
  const isBlended = pass === 'blended';
  // An engine makes a one-sided material's front its own; one that is two-sided it leaves as it is.
  const frontSign = material.twoSided && isClockwise ? -1 : 1;
  return pack(MATERIAL_VECTORS, {
    Specular: [...material.specular, material.specularPower],
    Emissive: [...material.emissive, material.alphaCutoff],
    Finish: [
      material.metallic,
      material.roughness,
      material.normalScale,
      material.occlusionStrength,
    ],
    Manner: [
      isBlended,
      isBlended && batch.isAdditive,
      batch.glows,
      material.twoSided ? frontSign : 0,
    ],
    Atmosphere: [!material.ignoresFog, !material.ignoresToneMapping],
    ...Object.fromEntries(placements),
  });
}

function mapsOf(material: MaterialData, geometry: Vertices, isBare: boolean): MapData[] {
  if (isBare) {
    return material.maps.filter(({ kind }) => kind === 'albedo' && material.alphaCutoff > 0);
  }
  return material.maps.filter(
    ({ kind }) => kind !== 'normal' || geometry.attributes.has('seamTangent'),
  );
}

/** Equal for two uses of one material that have the same look. */
export function lookKey({ attributes, topology }: Vertices, pass: Pass, batch: Batch): number {
  let key = topologyNames.length * PASSES.indexOf(pass) + topologyNames.indexOf(topology);
  key = 2 * key + Number(attributes.has('seamTangent'));
  key = 2 * key + Number(attributes.has('seamColor'));
  key = 2 * key + Number(batch.receivesShadow);
  key = 2 * key + Number(batch.isMirrored);
  key = 2 * key + Number(batch.glows);
  key = 2 * key + Number(batch.hasUvWindows);
  key = 2 * key + Number(batch.isAdditive);
  return 2 * key + Number(batch.isOnTop);
}

export function chooseLook(
  material: MaterialData,
  given: Shader | undefined,
  geometry: Vertices,
  pass: Pass,
  batch: Batch,
): Look {
  const changesShadow =
    given && (given.vertex !== '' || given.discards || material.alphaCutoff > 0);
  const shader = pass !== 'shadow' || changesShadow ? given : undefined;
  const shaderMaps = shader ? material.shaderMaps : [];
  const maps = mapsOf(material, geometry, pass === 'shadow' && !shader);
  const isClockwise = batch.isMirrored === (pass === 'shadow');
  return {
    pass,
    features: {
      shading: shadingNames.indexOf(material.shading),
      maps: maps.map(({ kind }) => mapKindNames.indexOf(kind)),
      hasColors: geometry.attributes.has('seamColor'),
      hasWindows: batch.hasUvWindows,
      receivesShadow: batch.receivesShadow,
      cutsOut: material.alphaCutoff > 0,
      shader,
      shaderMaps: shaderMaps.flatMap((map, index) => (map ? [index] : [])),
    },
    maps: [...maps, ...shaderMaps.flatMap((map) => map ?? [])],
    topology: geometry.topology,
    twoSided: material.twoSided,
    isClockwise,
    isOnTop: pass === 'blended' && batch.isOnTop,
    alphaCutoff: material.alphaCutoff,
    uniforms: packMaterial(material, pass, batch, isClockwise),
  };
}

export const isLit = ({ shading }: Features): boolean =>
  shading === abi.SHADING_BLINN_PHONG || shading === abi.SHADING_METALLIC_ROUGHNESS;

/** Whether the engine's own shadow shader draws it, which needs only its matrices. */
export const isStockCaster = ({ pass, features }: Look): boolean =>
  pass === 'shadow' && !features.shader;

/** What the surface shaders call the look's textures, in order. */
export const samplerNames = ({ maps, shaderMaps }: Features): string[] => [
  ...maps.map((kind) => `seamMap${kind}`),
  ...shaderMaps.map((index) => `seamShaderMap${index}`),
];

/** A number for each distinct shader. */
export function featureBits({
  shading,
  maps,
  hasColors,
  hasWindows,
  receivesShadow,
  cutsOut,
  shader,
  shaderMaps,
}: Features): number {
  const switches = [
    hasColors,
    hasWindows,
    receivesShadow,
    cutsOut,
    ...Array.from({ length: abi.MAP_KINDS }, (_, kind) => maps.includes(kind)),
    ...Array.from({ length: abi.MAX_SHADER_TEXTURES }, (_, index) => shaderMaps.includes(index)),
  ];
  return switches.reduce(
    (bits, isOn) => 2 * bits + Number(isOn),
    shadingNames.length * (shader?.number ?? 0) + shading,
  );
}
