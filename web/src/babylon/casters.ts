// Draws the shadow of a mesh whose shader moves its vertices or drops its pixels.
import { type AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import { type ShadowDepthWrapper } from '@babylonjs/core/Materials/shadowDepthWrapper.js';
import { type Matrix } from '@babylonjs/core/Maths/math.vector.js';
import {
  casterDefinitions,
  vertexAttributes,
  vertexDefinitions,
} from '../render/surface-shaders.js';
import { type Inputs } from './inputs.js';

const COLUMNS = ['world0', 'world1', 'world2', 'world3'];

/**
 * All that a ShadowGenerator asks of a ShadowDepthWrapper. Babylon's own cuts its shader out of the
 * one that the mesh is seen with, and a caster is never seen.
 */
export function createCaster(
  inputs: Inputs,
  engine: AbstractEngine,
  toClip: Matrix,
): ShadowDepthWrapper {
  const { features } = inputs.look;
  const wrapper = new DrawWrapper(engine);
  const effect = engine.createEffect(
    {
      vertexSource: `
attribute vec3 position;
${COLUMNS.map((name) => `attribute vec4 ${name};`).join('\n')}
uniform mat4 toClip;
${vertexDefinitions(features)}
void main() {
  seamVertex(mat4(${COLUMNS.join()}), position);
  gl_Position = toClip * vec4(seamPlace, 1.0);
}`,
      fragmentSource: `${casterDefinitions(features)}\nvoid main() { gl_FragColor = seamCast(); }`,
    },
    ['position', ...COLUMNS, ...vertexAttributes(features)],
    ['toClip', ...inputs.uniforms],
    inputs.samplers,
  );
  wrapper.effect = effect;
  return {
    standalone: true,
    isReadyForSubMesh: () => effect.isReady(),
    getEffect: () => wrapper,
    baseMaterial: {
      bindForSubMesh() {
        effect.setMatrix('toClip', toClip);
        inputs.bind(effect);
      },
    },
  } as unknown as ShadowDepthWrapper;
}
