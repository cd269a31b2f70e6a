// One batch of the canvas, as a mesh of which each quad is an instance.
import {
  Buffer,
  BufferUsage,
  Geometry,
  GlProgram,
  Mesh,
  Shader,
  Texture,
  UniformGroup,
  type TextureSource,
} from 'pixi.js';
import type { Batch } from '../canvas/engine.js';
import { canvasMatrix, canvasQuad } from '../generated/abi.js';

const QUAD_FLOATS = canvasQuad.SIZE / Float32Array.BYTES_PER_ELEMENT;

const vertex = `#version 300 es
in vec2 aPosition;
in vec4 aAxes;
in vec2 aOrigin;
in vec4 aSource;
in vec4 aColor;
uniform mat3 uProjectionMatrix;
out vec2 vPixel;
out vec2 vTexel;
out vec4 vColor;

void main() {
  vPixel = aOrigin + aPosition.x * aAxes.xy + aPosition.y * aAxes.zw;
  vTexel = aSource.xy + aPosition * aSource.zw;
  vColor = aColor;
  gl_Position = vec4((uProjectionMatrix * vec3(vPixel, 1.0)).xy, 0.0, 1.0);
}`;

const fragment = `#version 300 es
precision highp float;
in vec2 vPixel;
in vec2 vTexel;
in vec4 vColor;
uniform sampler2D uTexture;
uniform vec4 uClip;
out vec4 finalColor;

void main() {
  vec4 color = vColor * texture(uTexture, vTexel / vec2(textureSize(uTexture, 0)));
  vec2 inside = step(uClip.xy, vPixel) * step(vPixel, uClip.xy + uClip.zw);
  finalColor = vec4(color.rgb, 1.0) * color.a * inside.x * inside.y;
}`;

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
  private readonly shader = new Shader({
    glProgram: GlProgram.from({ vertex, fragment, name: 'seam-quads' }),
    resources: {
      uTexture: Texture.WHITE.source,
      batch: new UniformGroup({ uClip: { value: this.clip, type: 'vec4<f32>' } }),
    },
  });
  private readonly buffer = new Buffer({
    data: new Float32Array(QUAD_FLOATS),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });

  constructor() {
    this.mesh = new Mesh({ geometry: createGeometry(this.buffer), shader: this.shader });
  }

  show({ quads, clip, isAdditive }: Batch, source: TextureSource): void {
    const { buffer, mesh } = this;
    if (buffer.data.length < quads.length) {
      buffer.data = new Float32Array(2 * quads.length);
    }
    buffer.data.set(quads);
    buffer.update(quads.byteLength);
    this.clip.set(clip);
    this.shader.resources.uTexture = source;
    mesh.geometry.instanceCount = quads.length / QUAD_FLOATS;
    mesh.blendMode = isAdditive ? 'add' : 'normal';
    mesh.visible = true;
  }

  /** Pixi warns when a texture is destroyed while a shader still has it. */
  dropTexture(): void {
    this.shader.resources.uTexture = Texture.WHITE.source;
  }

  dispose(): void {
    const { geometry } = this.mesh;
    this.mesh.destroy();
    this.shader.destroy();
    geometry.destroy(true);
  }
}
