// The GLSL that draws quads, with or without a game's shader.
import { GlProgram } from 'pixi.js';
import * as abi from '../generated/abi.js';
import { COMMON, SHADED } from '../generated/shaders.js';
import type { ShaderData } from '../render/adapter.js';

export const MAP_NAMES = Array.from(
  { length: abi.MAX_SHADER_TEXTURES },
  (_, index) => `uMap${index}`,
);

/** Defines `stage(s)`, which runs the statements. */
const stage = (way: 'in' | 'out', statements: string): string => `${COMMON}${SHADED}
${way} vec2 vCorner;
${way} vec4 vShade;
${way} vec4 vPassed;
${way} vec4 vMore;
uniform vec4 uRow[${abi.MAX_UNIFORM_FLOATS / 4}];
uniform float uTime;
vec4 seam_uniforms(int index) { return uRow[index]; }
${MAP_NAMES.map(
  (name, index) => `uniform sampler2D ${name};
vec4 seam_texture${index}(vec2 uv) { return texture(${name}, uv); }`,
).join('\n')}
void stage(inout SeamShaded s) {${statements}}

SeamShaded start(vec2 corner) {
  vec4 uvs = vec4(corner, corner);
  vec4 eye = vec4(0.0, 0.0, 0.0, uTime);
  return seam_shaded_vertex(mat4x3(1.0), vec3(corner, 0.0), vec3(0.0), uvs, vec4(1.0), vec3(1.0), eye);
}`;

const RUN_VERTEX_STAGE = `
  SeamShaded s = start(corner);
  stage(s);
  vCorner = corner;
  corner = s.position.xy;
  vColor *= vShade = s.color;
  vPassed = s.passed;
  vMore = s.more;`;

const RUN_FRAGMENT_STAGE = `
  SeamShaded s = start(vCorner);
  s.color = vShade;
  s.passed = vPassed;
  s.more = vMore;
  s.base = color;
  stage(s);
  color = clamp(vec4(s.base.rgb + s.emission, s.finish.w > 0.0 ? 0.0 : s.base.a), 0.0, 1.0);`;

const vertex = (shader?: ShaderData): string => `#version 300 es
in vec2 aPosition;
in vec4 aAxes;
in vec2 aOrigin;
in vec4 aSource;
in vec4 aColor;
uniform mat3 uProjectionMatrix;
out vec2 vPixel;
out vec2 vTexel;
out vec4 vColor;
${shader ? stage('out', shader.vertex) : ''}

void main() {
  vec2 corner = aPosition;
  vTexel = aSource.xy + corner * aSource.zw;
  vColor = aColor;
  ${shader ? RUN_VERTEX_STAGE : ''}
  vPixel = aOrigin + corner.x * aAxes.xy + corner.y * aAxes.zw;
  gl_Position = vec4((uProjectionMatrix * vec3(vPixel, 1.0)).xy, 0.0, 1.0);
}`;

const fragment = (shader?: ShaderData): string => `#version 300 es
precision highp float;
in vec2 vPixel;
in vec2 vTexel;
in vec4 vColor;
uniform sampler2D uTexture;
uniform vec4 uClip;
out vec4 finalColor;
${shader ? stage('in', shader.fragment) : ''}

void main() {
  vec4 color = vColor * texture(uTexture, vTexel / vec2(textureSize(uTexture, 0)));
  ${shader ? RUN_FRAGMENT_STAGE : ''}
  vec2 inside = step(uClip.xy, vPixel) * step(vPixel, uClip.xy + uClip.zw);
  finalColor = vec4(color.rgb, 1.0) * color.a * inside.x * inside.y;
}`;

/** Pixi keeps each program by its source. */
export const programFor = (shader?: ShaderData): GlProgram =>
  GlProgram.from({ vertex: vertex(shader), fragment: fragment(shader), name: 'seam-quads' });
