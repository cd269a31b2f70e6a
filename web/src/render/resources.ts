// Reads the resources of render_adapter.h.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import {
  filterNames,
  mapKindNames,
  shadingNames,
  topologyNames,
  wrapNames,
} from '../generated/names.js';
import { POINTER_SIZE, type Heap } from '../heap.js';
import type {
  GeometryData,
  MapData,
  MaterialData,
  PixelArea,
  ShaderData,
  TextureData,
  TextureLevel,
  VertexData,
} from './adapter.js';
import { FloatView } from './reuse.js';

export type { TextureLevel };

export function readGeometry(heap: Heap, at: Pointer): GeometryData {
  const layout = abi.geometryData;
  const vertexCount = heap.u32(at + layout.vertexCount);
  const copy = (member: number, size: number): Float32Array =>
    heap.floats(heap.u32(at + member), vertexCount * size).slice();
  const ifGiven = (member: number, size: number): Float32Array | undefined =>
    heap.u32(at + member) ? copy(member, size) : undefined;
  return {
    vertexCount,
    positions: copy(layout.positions, 3),
    normals: ifGiven(layout.normals, 3) ?? new Float32Array(3 * vertexCount),
    tangents: ifGiven(layout.tangents, 4),
    uvs: [ifGiven(layout.uvs, 2), ifGiven(layout.uvs + POINTER_SIZE, 2)],
    colors: ifGiven(layout.colors, 4),
    indices: heap.words(heap.u32(at + layout.indices), heap.u32(at + layout.indexCount)).slice(),
    topology: topologyNames[heap.u32(at + layout.topology)],
    changesOften: heap.bool(at + layout.changesOften),
  };
}

/** Reads each seam_vertex_data of one geometry into the same object, since a skin has one a frame. */
export class VertexReader {
  private readonly positions = new FloatView();
  private readonly normals = new FloatView();
  private readonly tangents = new FloatView();
  private readonly data = {} as VertexData;

  constructor(private readonly count: number) {}

  read(heap: Heap, at: Pointer): VertexData {
    const { data, count } = this;
    const { buffer } = heap.view;
    const tangents = heap.u32(at + abi.vertexData.tangents);
    data.positions = this.positions.at(buffer, heap.u32(at + abi.vertexData.positions), 3 * count);
    data.normals = this.normals.at(buffer, heap.u32(at + abi.vertexData.normals), 3 * count);
    data.tangents = tangents ? this.tangents.at(buffer, tangents, 4 * count) : undefined;
    return data;
  }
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

/** The last row ends with the area, and not with the stride. */
export const readRows = (
  heap: Heap,
  area: PixelArea,
  pixels: Pointer,
  stride: number,
): Uint8Array => heap.bytes(pixels, area.height && (area.height - 1) * stride + 4 * area.width);

export function copyRows(
  level: TextureLevel,
  area: PixelArea,
  rows: Uint8Array,
  stride: number,
): void {
  for (let row = 0; row < area.height; row++) {
    level.data.set(
      rows.subarray(row * stride, row * stride + 4 * area.width),
      4 * ((area.y + row) * level.width + area.x),
    );
  }
}

export function updateLevel(
  heap: Heap,
  level: TextureLevel,
  area: PixelArea,
  pixels: Pointer,
  stride: number,
): void {
  copyRows(level, area, readRows(heap, area, pixels, stride), stride);
}

function readMap(heap: Heap, at: Pointer, kind: number): MapData[] {
  const layout = abi.mapData;
  if (!heap.bool(at + layout.used)) {
    return [];
  }
  const axes = [layout.uAxis, layout.vAxis, layout.offset];
  return [
    {
      kind: mapKindNames[kind],
      texture: heap.u32(at + layout.texture),
      uvSet: heap.u32(at + layout.uvSet),
      placement: Float32Array.from(axes.flatMap((member) => [...heap.floats(at + member, 2)])),
      wrapU: wrapNames[heap.u32(at + layout.wrapU)],
      wrapV: wrapNames[heap.u32(at + layout.wrapV)],
      filter: filterNames[heap.u32(at + layout.filter)],
    },
  ];
}

export function readShader(heap: Heap, at: Pointer): ShaderData {
  const { vertex, fragment } = abi.shaderProgram;
  const writes = (stage: number): bigint => heap.u64(at + stage + abi.shaderStage.writes);
  const statements = (stage: number): string =>
    writes(stage) ? heap.text(heap.u32(at + stage + abi.shaderStage.glsl)) : '';
  return {
    vertex: statements(vertex),
    fragment: statements(fragment),
    discards: ((writes(fragment) >> BigInt(abi.SHADER_DISCARD)) & 1n) === 1n,
  };
}

export function readMaterial(heap: Heap, at: Pointer): MaterialData {
  const layout = abi.materialData;
  const maps = heap.list(at + layout.maps, abi.MAP_KINDS, abi.mapData.SIZE, (map) => map);
  return {
    shading: shadingNames[heap.u32(at + layout.shading)],
    specular: heap.floats(at + layout.specular, 3).slice(),
    specularPower: heap.f32(at + layout.specularPower),
    emissive: heap.floats(at + layout.emissive, 3).slice(),
    twoSided: heap.bool(at + layout.twoSided),
    metallic: heap.f32(at + layout.metallic),
    roughness: heap.f32(at + layout.roughness),
    normalScale: heap.f32(at + layout.normalScale),
    occlusionStrength: heap.f32(at + layout.occlusionStrength),
    alphaCutoff: heap.f32(at + layout.alphaCutoff),
    ignoresFog: heap.bool(at + layout.ignoresFog),
    ignoresToneMapping: heap.bool(at + layout.ignoresToneMapping),
    maps: maps.flatMap((map, kind) => readMap(heap, map, kind)),
    shader: heap.bool(at + layout.hasShader) ? heap.u32(at + layout.shader) : undefined,
    shaderMaps: heap.list(
      at + layout.shaderMaps,
      abi.MAX_SHADER_TEXTURES,
      abi.mapData.SIZE,
      (map) => readMap(heap, map, 0).at(0),
    ),
  };
}
