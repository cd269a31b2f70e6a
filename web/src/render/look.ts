// A material as one kind of batch uses it, and the uniforms of the surface shaders.
import * as abi from '../generated/abi.js';
import type { Frame } from './frame.js';
import type { GeometryData, MapData, MaterialData } from './resources.js';

export type Pass = 'shadow' | 'opaque' | 'blended';

/** All that a shader's text depends on. */
export interface Features {
  shading: number;
  /** The kinds of map that are read. */
  maps: number[];
  hasColors: boolean;
  hasWindows: boolean;
  receivesShadow: boolean;
  cutsOut: boolean;
}

export interface Look {
  pass: Pass;
  features: Features;
  maps: MapData[];
  topology: number;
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

/** One row of the matrix from the world to the shadow map, whose sides and depth run from 0 to 1. */
function shadowRow({ shadow }: Frame, row: number): number[] {
  const dot = (column: number): number =>
    [0, 1, 2, 3].reduce(
      (sum, k) => sum + (shadow ? shadow.projection[4 * k + row] * shadow.view[4 * column + k] : 0),
      0,
    );
  return [dot(0) / 2, dot(1) / 2, dot(2) / 2, (dot(3) + 1) / 2];
}

export function packFrame(frame: Frame, isGlowPass: boolean): Float32Array {
  const { shadow, fog, tone, surroundings } = frame;
  return pack(FRAME_VECTORS, {
    Eye: [...frame.camera.eye, isGlowPass],
    Shadow: shadow && [
      shadow.normalOffset,
      shadow.depthBias,
      shadow.keptLight,
      0.5 / shadow.mapSize,
    ],
    ShadowX: shadowRow(frame, 0),
    ShadowY: shadowRow(frame, 1),
    ShadowZ: shadowRow(frame, 2),
    Zenith: surroundings[0],
    Horizon: surroundings[1],
    Ground: surroundings[2],
    FogColor: [...fog.color, fog.mode],
    Fog: [fog.density, fog.end, fog.mode === abi.FOG_LINEAR ? 1 / (fog.end - fog.start) : 0],
    Tone: [tone.curve, tone.exposure, tone.contrast],
  });
}

function packMaterial(
  material: MaterialData,
  pass: Pass,
  flags: number,
  isClockwise: boolean,
): Float32Array {
  const placements = material.maps.flatMap(({ kind, placement, uvSet }): [string, number[]][] => [
    [`Place${2 * kind}`, placement.slice(0, 4)],
    [`Place${2 * kind + 1}`, [...placement.slice(4), uvSet]],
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
      isBlended && (flags & abi.BATCH_ADDITIVE) !== 0,
      (flags & abi.BATCH_GLOWS) !== 0,
      material.twoSided ? frontSign : 0,
    ],
    Atmosphere: [!material.ignoresFog, !material.ignoresToneMapping],
    ...Object.fromEntries(placements),
  });
}

function mapsOf(material: MaterialData, geometry: GeometryData, pass: Pass): MapData[] {
  if (pass === 'shadow') {
    return material.maps.filter(({ kind }) => kind === abi.MAP_ALBEDO && material.alphaCutoff > 0);
  }
  return material.maps.filter(
    ({ kind }) => kind !== abi.MAP_NORMAL || geometry.attributes.has('seamTangent'),
  );
}

/** Equal for two uses of one material that have the same look. */
export function lookKey(geometry: GeometryData, pass: Pass, flags: number): string {
  const { attributes, topology } = geometry;
  return [
    pass,
    flags & ~abi.BATCH_CLIPPED,
    topology,
    attributes.has('seamTangent'),
    attributes.has('seamColor'),
  ].join();
}

export function chooseLook(
  material: MaterialData,
  geometry: GeometryData,
  pass: Pass,
  flags: number,
): Look {
  const maps = mapsOf(material, geometry, pass);
  const isClockwise = ((flags & abi.BATCH_MIRRORED) !== 0) === (pass === 'shadow');
  return {
    pass,
    features: {
      shading: material.shading,
      maps: maps.map(({ kind }) => kind),
      hasColors: geometry.attributes.has('seamColor'),
      hasWindows: (flags & abi.BATCH_UV_WINDOWS) !== 0,
      receivesShadow: (flags & abi.BATCH_RECEIVES_SHADOW) !== 0,
      cutsOut: material.alphaCutoff > 0,
    },
    maps,
    topology: geometry.topology,
    twoSided: material.twoSided,
    isClockwise,
    isOnTop: pass === 'blended' && (flags & abi.BATCH_ON_TOP) !== 0,
    alphaCutoff: material.alphaCutoff,
    uniforms: packMaterial(material, pass, flags, isClockwise),
  };
}

export const isLit = ({ shading }: Features): boolean =>
  shading === abi.SHADING_BLINN_PHONG || shading === abi.SHADING_METALLIC_ROUGHNESS;

/** A number for each distinct shader. */
export function featureBits({
  shading,
  maps,
  hasColors,
  hasWindows,
  receivesShadow,
  cutsOut,
}: Features): number {
  const switches = [
    hasColors,
    hasWindows,
    receivesShadow,
    cutsOut,
    ...Array.from({ length: abi.MAP_KINDS }, (_, kind) => maps.includes(kind)),
  ];
  return switches.reduce((bits, isOn) => 2 * bits + Number(isOn), shading);
}
