// Copies of the resources in render_adapter.h. An engine keeps them, to outlive a lost context.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import { POINTER_SIZE, type Area, type Heap, type Triple } from '../heap.js';

/** By the name that the shaders give it, with the floats of each vertex. */
export const ATTRIBUTE_SIZES = {
  position: 3,
  seamNormal: 3,
  seamTangent: 4,
  seamUv0: 2,
  seamUv1: 2,
  seamColor: 4,
};
export type AttributeName = keyof typeof ATTRIBUTE_SIZES;
export type Attributes = Map<AttributeName, Float32Array>;

export interface GeometryData {
  attributes: Attributes;
  vertexCount: number;
  indices: Uint32Array;
  topology: number;
}

export interface TextureLevel {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface TextureData {
  levels: TextureLevel[];
  srgb: boolean;
}

export interface MapData {
  kind: number;
  texture: number;
  uvSet: number;
  /** The u axis, the v axis and the offset. */
  placement: number[];
  wrapU: number;
  wrapV: number;
  filter: number;
}

export interface MaterialData {
  shading: number;
  specular: Triple;
  specularPower: number;
  emissive: Triple;
  twoSided: boolean;
  metallic: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
  alphaCutoff: number;
  ignoresFog: boolean;
  ignoresToneMapping: boolean;
  /** Those that are used. */
  maps: MapData[];
}

function readAttributes(
  heap: Heap,
  count: number,
  members: [AttributeName, Pointer][],
): Attributes {
  const given = members.filter(([, member]) => heap.u32(member) !== 0);
  return new Map(
    given.map(([name, member]) => [
      name,
      heap.floats(heap.u32(member), count * ATTRIBUTE_SIZES[name]).slice(),
    ]),
  );
}

export function readGeometry(heap: Heap, at: Pointer): GeometryData {
  const layout = abi.geometryData;
  const vertexCount = heap.u32(at + layout.vertexCount);
  return {
    vertexCount,
    attributes: readAttributes(heap, vertexCount, [
      ['position', at + layout.positions],
      ['seamNormal', at + layout.normals],
      ['seamTangent', at + layout.tangents],
      ['seamUv0', at + layout.uvs],
      ['seamUv1', at + layout.uvs + POINTER_SIZE],
      ['seamColor', at + layout.colors],
    ]),
    indices: heap.words(heap.u32(at + layout.indices), heap.u32(at + layout.indexCount)).slice(),
    topology: heap.u32(at + layout.topology),
  };
}

/** Overwrites a geometry's arrays from a seam_vertex_data, and returns the names of those. */
export function moveVertices(heap: Heap, at: Pointer, geometry: GeometryData): AttributeName[] {
  const { positions, normals, tangents } = abi.vertexData;
  const members: [AttributeName, number][] = [
    ['position', positions],
    ['seamNormal', normals],
    ['seamTangent', tangents],
  ];
  return members.flatMap(([name, member]) => {
    const values = geometry.attributes.get(name);
    values?.set(heap.floats(heap.u32(at + member), values.length));
    return values ? [name] : [];
  });
}

export function readTexture(heap: Heap, at: Pointer): TextureData {
  const layout = abi.textureData;
  const pointers = [...heap.words(at + layout.levels, heap.u32(at + layout.levelCount))];
  const levels = pointers.map((pixels, level) => {
    const width = Math.max(heap.u32(at + layout.width) >> level, 1);
    const height = Math.max(heap.u32(at + layout.height) >> level, 1);
    return { width, height, data: heap.bytes(pixels, 4 * width * height).slice() };
  });
  return { levels, srgb: heap.bool(at + layout.srgb) };
}

export function updateLevel(
  heap: Heap,
  level: TextureLevel,
  area: Area,
  pixels: Pointer,
  stride: number,
): void {
  for (let row = 0; row < area.height; row++) {
    level.data.set(
      heap.bytes(pixels + row * stride, 4 * area.width),
      4 * ((area.y + row) * level.width + area.x),
    );
  }
}

function readMap(heap: Heap, at: Pointer, kind: number): MapData[] {
  const layout = abi.mapData;
  if (!heap.bool(at + layout.used)) {
    return [];
  }
  return [
    {
      kind,
      texture: heap.u32(at + layout.texture),
      uvSet: heap.u32(at + layout.uvSet),
      placement: [layout.uAxis, layout.vAxis, layout.offset].flatMap((member) => [
        ...heap.floats(at + member, 2),
      ]),
      wrapU: heap.u32(at + layout.wrapU),
      wrapV: heap.u32(at + layout.wrapV),
      filter: heap.u32(at + layout.filter),
    },
  ];
}

export function readMaterial(heap: Heap, at: Pointer): MaterialData {
  const layout = abi.materialData;
  const maps = heap.list(at + layout.maps, abi.MAP_KINDS, abi.mapData.SIZE, (map) => map);
  return {
    shading: heap.u32(at + layout.shading),
    specular: heap.triple(at + layout.specular),
    specularPower: heap.f32(at + layout.specularPower),
    emissive: heap.triple(at + layout.emissive),
    twoSided: heap.bool(at + layout.twoSided),
    metallic: heap.f32(at + layout.metallic),
    roughness: heap.f32(at + layout.roughness),
    normalScale: heap.f32(at + layout.normalScale),
    occlusionStrength: heap.f32(at + layout.occlusionStrength),
    alphaCutoff: heap.f32(at + layout.alphaCutoff),
    ignoresFog: heap.bool(at + layout.ignoresFog),
    ignoresToneMapping: heap.bool(at + layout.ignoresToneMapping),
    maps: maps.flatMap((map, kind) => readMap(heap, map, kind)),
  };
}
