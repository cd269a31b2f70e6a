// Babylon's standard material and textures, patched to shade as every other adapter does.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { type MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { type SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { type Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/core/Engines/Extensions/engine.rawTexture.js';
import { featureBits, isLit } from '../render/look.js';
import type { SamplerData, TextureData } from '../render/adapter.js';
import {
  fragmentDefinitions,
  vertexAttributes,
  vertexDefinitions,
} from '../render/surface-shaders.js';
import { createCaster } from './casters.js';
import { type Inputs } from './inputs.js';

const MOST_LIGHTS = 16;

const addLight = (i: number): string => `
#ifdef SHADOW${i}
seamAddLight(-vLightData${i}.xyz, vLightDiffuse${i}.rgb, vLightSpecular${i}.rgb, seamShadowFactor(shadowTexture${i}));
#elif defined(DIRLIGHT${i})
seamAddLight(-vLightData${i}.xyz, vLightDiffuse${i}.rgb, vLightSpecular${i}.rgb, 1.0);
#elif defined(HEMILIGHT${i})
seamAddHemisphericLight(vLightData${i}.xyz, vLightDiffuse${i}.rgb, vLightGround${i}, vLightSpecular${i}.rgb);
#elif defined(POINTLIGHT${i})
seamAddLocalLight(vLightData${i}.xyz, vLightDiffuse${i}.a, vLightDiffuse${i}.rgb, vLightSpecular${i}.rgb, 1.0);
#elif defined(SPOTLIGHT${i})
seamAddLocalLight(vLightData${i}.xyz, vLightDiffuse${i}.a, vLightDiffuse${i}.rgb, vLightSpecular${i}.rgb, seamCone(vLightData${i}.xyz, -vLightDirection${i}.xyz, vLightDirection${i}.w, vLightData${i}.w));
#endif`;

const ADD_LIGHTS = Array.from({ length: MOST_LIGHTS }, (_, index) => addLight(index)).join('\n');

class SeamShading extends MaterialPluginBase {
  private readonly featureBits: number;

  constructor(
    material: StandardMaterial,
    private readonly inputs: Inputs,
  ) {
    // It joins the material only once it has its look.
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- It is a Material through a mixin.
    super(material, 'SeamShading', 100, { SEAM_FEATURES: 0 }, false);
    this.featureBits = featureBits(inputs.look.features);
    this.registerForExtraEvents = true;
    this._pluginManager._addPlugin(this);
    this._enable(true);
  }

  override getClassName(): string {
    return 'SeamShading';
  }

  /** Babylon tells its shaders apart by their defines alone. */
  override prepareDefines(defines: MaterialDefines): void {
    defines.SEAM_FEATURES = this.featureBits;
  }

  override getAttributes(attributes: string[]): void {
    attributes.push(...vertexAttributes(this.inputs.look.features));
  }
  override getSamplers(samplers: string[]): void {
    samplers.push(...this.inputs.samplers);
  }
  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: this.inputs.uniforms };
  }

  override hardBindForSubMesh(
    _uniforms: unknown,
    _scene: unknown,
    _engine: unknown,
    { effect }: SubMesh,
  ): void {
    if (effect) {
      this.inputs.bind(effect);
    }
  }

  override getCustomCode(stage: string): Record<string, string> {
    const { features } = this.inputs.look;
    return stage === 'vertex'
      ? {
          CUSTOM_VERTEX_DEFINITIONS: vertexDefinitions(features),
          CUSTOM_VERTEX_MAIN_END: `seamVertex(finalWorld, positionUpdated);
${features.shader ? 'gl_Position = viewProjection * vec4(seamPlace, 1.0);' : ''}`,
        }
      : {
          CUSTOM_FRAGMENT_DEFINITIONS: fragmentDefinitions(features, ADD_LIGHTS),
          CUSTOM_FRAGMENT_MAIN_BEGIN: 'gl_FragColor = seamFragment(); return;',
        };
  }
}

const FILL_MODES = new Map([
  ['lines', Material.LineListDrawMode],
  ['points', Material.PointListDrawMode],
]);

export class Surface {
  readonly material: StandardMaterial;

  constructor(inputs: Inputs, scene: Scene, toShadowClip: Matrix) {
    const { look, textures } = inputs;
    const material = new StandardMaterial('surface', scene);
    material.backFaceCulling = !look.twoSided;
    material.sideOrientation =
      look.isClockwise && !look.twoSided
        ? Material.ClockWiseSideOrientation
        : Material.CounterClockWiseSideOrientation;
    this.material = material;
    if (look.pass === 'shadow' && look.features.shader) {
      material.shadowDepthWrapper = createCaster(inputs, scene.getEngine(), toShadowClip);
      return;
    }
    if (look.pass === 'shadow') {
      // Babylon's own shadow shader takes these from it.
      material.diffuseTexture = textures.at(0) ?? null;
      material.alphaCutOff = look.alphaCutoff;
      return;
    }
    material.fillMode = FILL_MODES.get(look.topology) ?? Material.TriangleFillMode;
    material.disableLighting = !isLit(look.features);
    material.maxSimultaneousLights = MOST_LIGHTS;
    material.transparencyMode =
      look.pass === 'blended' ? Material.MATERIAL_ALPHABLEND : Material.MATERIAL_OPAQUE;
    material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    material.depthFunction = look.isOnTop ? Constants.ALWAYS : Constants.LESS;
    new SeamShading(material, inputs);
  }

  /** Its compiled shader stays, for the next material like it. */
  dispose(): void {
    this.material.dispose();
  }
}

const WRAPS = new Map([
  ['repeat', Texture.WRAP_ADDRESSMODE],
  ['mirror', Texture.MIRROR_ADDRESSMODE],
]);

/** On WebGL Babylon takes only the first level, and has the others made from it. */
export function createTexture(
  { levels, srgb }: TextureData,
  map: SamplerData,
  scene: Scene,
): Texture {
  const [{ data, width, height }] = levels;
  const hasLevels = map.filter === 'smooth' && levels.length > 1;
  const plain = map.filter === 'nearest' ? Texture.NEAREST_NEAREST : Texture.LINEAR_LINEAR;
  const texture = new RawTexture(
    data,
    width,
    height,
    Constants.TEXTUREFORMAT_RGBA,
    scene,
    hasLevels,
    false,
    hasLevels ? Texture.TRILINEAR_SAMPLINGMODE : plain,
    Constants.TEXTURETYPE_UNSIGNED_BYTE,
    0,
    srgb,
  );
  texture.wrapU = WRAPS.get(map.wrapU) ?? Texture.CLAMP_ADDRESSMODE;
  texture.wrapV = WRAPS.get(map.wrapV) ?? Texture.CLAMP_ADDRESSMODE;
  texture.anisotropicFilteringLevel = 1;
  texture.hasAlpha = true;
  const [ux, uy, vx, vy, x, y] = map.placement;
  const placement = Matrix.FromValues(ux, uy, 0, 0, vx, vy, 0, 0, x, y, 1, 0, 0, 0, 0, 1);
  texture.getTextureMatrix = () => placement;
  return texture;
}
