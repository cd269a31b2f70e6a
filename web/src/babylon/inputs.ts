// The uniforms and textures that the surface shaders read.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { type Effect } from '@babylonjs/core/Materials/effect.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { type Scene } from '@babylonjs/core/scene.js';
import { FRAME_VECTORS, samplerNames, type Look } from '../render/look.js';
import { fillRows, heightOfRows, ROWS_WIDTH } from '../render/uniform-rows.js';

/** What all materials read. */
export class SharedInputs {
  readonly frame = new Float32Array(4 * FRAME_VECTORS.length);
  rows: RawTexture | null = null;
  tiles: Texture | null = null;
  private texels: Float32Array = new Float32Array();

  constructor(private readonly scene: Scene) {}

  setRows(rows: Float32Array): void {
    const texels = fillRows(this.texels, rows);
    if (this.rows && texels === this.texels) {
      this.rows.update(texels);
      return;
    }
    this.texels = texels;
    this.rows?.dispose();
    this.rows = RawTexture.CreateRGBATexture(
      texels,
      ROWS_WIDTH,
      heightOfRows(texels),
      this.scene,
      false,
      false,
      Texture.NEAREST_NEAREST,
      Constants.TEXTURETYPE_FLOAT,
    );
  }
}

/** What one look reads. */
export class Inputs {
  readonly uniforms = ['seamFrame', 'seamMaterial'];
  readonly samplers: string[];

  constructor(
    readonly look: Look,
    readonly textures: Texture[],
    private readonly shared: SharedInputs,
  ) {
    this.samplers = [...samplerNames(look.features), 'seamRows', 'seamTiles'];
  }

  bind(effect: Effect): void {
    effect.setFloatArray4('seamFrame', this.shared.frame);
    effect.setFloatArray4('seamMaterial', this.look.uniforms);
    for (let index = 0; index < this.textures.length; index++) {
      effect.setTexture(this.samplers[index], this.textures[index]);
    }
    effect.setTexture('seamTiles', this.shared.tiles);
    if (this.look.features.shader) {
      effect.setTexture('seamRows', this.shared.rows);
    }
  }
}
