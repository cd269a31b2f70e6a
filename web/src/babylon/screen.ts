// Passes over an area of whatever is bound.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { type Engine } from '@babylonjs/core/Engines/engine.js';
import { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import { EffectRenderer } from '@babylonjs/core/Materials/effectRenderer.js';
import { type BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { PASS_VECTORS, type ScreenPass } from '../render/screen-shaders.js';

const VERTEX_SOURCE = `
attribute vec2 position;
void main() { gl_Position = vec4(position, 0.0, 1.0); }
`;

export class Screen {
  private readonly quad: EffectRenderer;
  private readonly wrappers = new Map<ScreenPass, DrawWrapper>();
  readonly values = new Float32Array(4 * PASS_VECTORS);

  constructor(private readonly engine: Engine) {
    this.quad = new EffectRenderer(engine);
  }

  run(pass: ScreenPass, source?: BaseTexture): void {
    const { engine, quad } = this;
    const wrapper = this.wrappers.get(pass) ?? new DrawWrapper(engine);
    this.wrappers.set(pass, wrapper);
    const effect = (wrapper.effect ??= engine.createEffect(
      { vertexSource: VERTEX_SOURCE, fragmentSource: pass.fragment },
      ['position'],
      ['values'],
      ['source'],
    ));
    engine.enableEffect(wrapper);
    engine.setState(false);
    engine.setAlphaMode(
      pass.blends ? Constants.ALPHA_PREMULTIPLIED_PORTERDUFF : Constants.ALPHA_DISABLE,
    );
    engine.setDepthBuffer(false);
    quad.bindBuffers(effect);
    effect.setFloatArray4('values', this.values);
    effect.setTexture('source', source ?? null);
    quad.draw();
    engine.setDepthBuffer(true);
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
  }

  dispose(): void {
    this.quad.dispose();
  }
}
