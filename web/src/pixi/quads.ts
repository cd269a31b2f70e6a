// One batch of the canvas, as a mesh of which each quad is an instance.
import {
  Buffer,
  BufferUsage,
  Geometry,
  Mesh,
  Shader,
  Texture,
  UniformGroup,
  type GlProgram,
} from 'pixi.js';
import type { Batch, Shading } from '../canvas/engine.js';
import { canvasMatrix, canvasQuad, MAX_UNIFORM_FLOATS } from '../generated/abi.js';
import type { Table } from '../table.js';
import { MAP_NAMES } from './programs.js';
import type { TextureSet } from './textures.js';

const QUAD_FLOATS = canvasQuad.SIZE / Float32Array.BYTES_PER_ELEMENT;
const TEXTURE_NAMES = ['uTexture', ...MAP_NAMES];

/** The attributes are the members of seam_canvas_quad. */
function createGeometry(buffer: Buffer): Geometry {
  const member = (format: 'float32x2' | 'float32x4', offset: number) => ({
    buffer,
    format,
    offset,
    stride: canvasQuad.SIZE,
    instance: true,
  });
  return new Geometry({
    attributes: {
      aPosition: [0, 0, 1, 0, 1, 1, 0, 1],
      aAxes: member('float32x4', canvasQuad.place + canvasMatrix.xAxis),
      aOrigin: member('float32x2', canvasQuad.place + canvasMatrix.origin),
      aSource: member('float32x4', canvasQuad.source),
      aColor: member('float32x4', canvasQuad.color),
    },
    indexBuffer: [0, 1, 2, 0, 2, 3],
  });
}

export class QuadMesh {
  readonly mesh: Mesh<Geometry, Shader>;
  private readonly clip = new Float32Array(4);
  private readonly row = new Float32Array(MAX_UNIFORM_FLOATS);
  private readonly group = new UniformGroup({
    uClip: { value: this.clip, type: 'vec4<f32>' },
    uRow: { value: this.row, type: 'vec4<f32>', size: MAX_UNIFORM_FLOATS / 4 },
    uTime: { value: 0, type: 'f32' },
  });
  private readonly shader: Shader;
  private readonly buffer = new Buffer({
    data: new Float32Array(QUAD_FLOATS),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });

  constructor(readonly program: GlProgram) {
    const textures = TEXTURE_NAMES.map((name) => [name, Texture.WHITE.source] as const);
    this.shader = new Shader({
      glProgram: program,
      resources: { ...Object.fromEntries(textures), batch: this.group },
    });
    this.mesh = new Mesh({ geometry: createGeometry(this.buffer), shader: this.shader });
  }

  private shade({ uniforms, time, maps }: Shading, images: Table<TextureSet>): void {
    this.row.set(uniforms);
    this.group.uniforms.uTime = time;
    for (let index = 0; index < maps.length; index++) {
      const { isUsed, texture, isNearest, repeats } = maps[index];
      this.shader.resources[MAP_NAMES[index]] = isUsed
        ? images.get(texture).source(isNearest, repeats)
        : Texture.WHITE.source;
    }
  }

  show(batch: Batch, images: Table<TextureSet>): void {
    const { quads, clip, isAdditive, shading } = batch;
    const { buffer, mesh } = this;
    if (buffer.data.length < quads.length) {
      buffer.data = new Float32Array(2 * quads.length);
    }
    buffer.data.set(quads);
    buffer.update(quads.byteLength);
    this.clip.set(clip);
    this.shader.resources.uTexture = images.get(batch.texture).source(batch.isNearest, false);
    if (shading.isUsed) {
      this.shade(shading, images);
    }
    mesh.geometry.instanceCount = quads.length / QUAD_FLOATS;
    mesh.blendMode = isAdditive ? 'add' : 'normal';
    mesh.visible = true;
  }

  /** Pixi warns when a texture is destroyed while a shader still has it. */
  dropTexture(): void {
    for (const name of TEXTURE_NAMES) {
      this.shader.resources[name] = Texture.WHITE.source;
    }
  }

  dispose(): void {
    const { geometry } = this.mesh;
    this.mesh.destroy();
    this.shader.destroy();
    geometry.destroy(true);
  }
}
