// A geometry as the surface shaders take it. An engine keeps it, to outlive a lost context.
import type { TopologyName } from '../generated/port-types.js';
import type { GeometryData, VertexData } from './adapter.js';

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

export interface Vertices {
  attributes: Map<AttributeName, Float32Array>;
  vertexCount: number;
  indices: Uint32Array;
  topology: TopologyName;
}

const MOVED: readonly AttributeName[] = ['position', 'seamNormal'];
const MOVED_WITH_TANGENTS: readonly AttributeName[] = [...MOVED, 'seamTangent'];

export function verticesOf(data: GeometryData): Vertices {
  const { vertexCount, indices, topology } = data;
  const all: [AttributeName, Float32Array | undefined][] = [
    ['position', data.positions],
    ['seamNormal', data.normals],
    ['seamTangent', data.tangents],
    ['seamUv0', data.uvs[0]],
    ['seamUv1', data.uvs[1]],
    ['seamColor', data.colors],
  ];
  const attributes = new Map(all.flatMap(([name, values]) => (values ? [[name, values]] : [])));
  return { attributes, vertexCount, indices, topology };
}

/** Overwrites a geometry's arrays, and gives the names of those. */
export function move({ attributes }: Vertices, data: VertexData): readonly AttributeName[] {
  attributes.get('position')?.set(data.positions);
  attributes.get('seamNormal')?.set(data.normals);
  if (data.tangents) {
    attributes.get('seamTangent')?.set(data.tangents);
  }
  return data.tangents ? MOVED_WITH_TANGENTS : MOVED;
}
