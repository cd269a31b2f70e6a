// Three's stock materials and textures, patched to shade as every other adapter does.
import * as three from 'three';
import { featureBits, isLit, isStockCaster, samplerNames, type Look } from '../render/look.js';
import type { SamplerData, TextureData } from '../render/adapter.js';
import {
  casterDefinitions,
  fragmentDefinitions,
  vertexDefinitions,
} from '../render/surface-shaders.js';

export const OVER = {
  blending: three.CustomBlending,
  blendSrc: three.OneFactor,
  blendDst: three.OneMinusSrcAlphaFactor,
};

/** Three gives its lights in the camera's space, and has no specular colour for them. */
const addLights = (receivesShadow: boolean): string => `
mat3 toWorld = transpose(mat3(viewMatrix));
int next = 0;
#if NUM_DIR_LIGHTS > 0
  float shadow = 1.0;
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0 && ${Number(receivesShadow)}
    shadow = seamShadowFactor(directionalShadowMap[0]);
  #endif
  for (int i = 0; i < NUM_DIR_LIGHTS; i++) {
    seamAddLight(toWorld * directionalLights[i].direction, directionalLights[i].color, seamSpeculars[next++], i == 0 ? shadow : 1.0);
  }
#endif
#if NUM_HEMI_LIGHTS > 0
  for (int i = 0; i < NUM_HEMI_LIGHTS; i++) {
    HemisphereLight light = hemisphereLights[i];
    seamAddHemisphericLight(toWorld * light.direction, light.skyColor, light.groundColor, seamSpeculars[next++]);
  }
#endif
#if NUM_POINT_LIGHTS > 0
  for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
    PointLight light = pointLights[i];
    seamAddLocalLight(toWorld * light.position + seamEye.xyz, light.distance, light.color, seamSpeculars[next++], 1.0);
  }
#endif
#if NUM_SPOT_LIGHTS > 0
  for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
    SpotLight light = spotLights[i];
    vec3 place = toWorld * light.position + seamEye.xyz;
    seamAddLocalLight(place, light.distance, light.color, seamSpeculars[next++], seamCone(place, toWorld * light.direction, light.coneCos, light.decay));
  }
#endif
`;

const MAIN = 'void main() {';

export interface SharedUniforms {
  seamFrame: three.IUniform<Float32Array>;
  seamSpeculars: three.IUniform<Float32Array>;
  seamRows: three.IUniform<three.DataTexture | null>;
  seamTiles: three.IUniform<three.Texture | null>;
}

/** Three's own would draw the vertices where they rest. */
const MOVING_MAIN = `${MAIN}
  seamVertex(instanceMatrix, position);
  gl_Position = projectionMatrix * viewMatrix * vec4(seamPlace, 1.0);
}`;

function patch(shader: three.WebGLProgramParametersWithUniforms, { features }: Look): void {
  const declarations = shader.fragmentShader.slice(0, shader.fragmentShader.indexOf(MAIN));
  shader.vertexShader = features.shader
    ? vertexDefinitions(features) + MOVING_MAIN
    : shader.vertexShader.replace(
        MAIN,
        `${vertexDefinitions(features)}\n${MAIN} seamVertex(instanceMatrix, position);`,
      );
  shader.fragmentShader = `${declarations}
uniform vec3 seamSpeculars[16];
${fragmentDefinitions(features, addLights(features.receivesShadow))}
${MAIN} gl_FragColor = seamFragment(); }`;
}

function sideOf(look: Look): three.Side {
  if (look.twoSided) {
    return three.DoubleSide;
  }
  return look.isClockwise ? three.BackSide : three.FrontSide;
}

export function createMaterial(
  look: Look,
  textures: three.Texture[],
  shared: SharedUniforms,
): three.Material {
  const side = sideOf(look);
  if (isStockCaster(look)) {
    // Three's own depth material takes these from it.
    return new three.MeshBasicMaterial({
      shadowSide: side,
      map: textures.at(0) ?? null,
      alphaTest: look.alphaCutoff,
    });
  }
  const maps = samplerNames(look.features).map(
    (name, index) => [name, { value: textures[index] }] as const,
  );
  const uniforms = {
    ...shared,
    seamMaterial: { value: look.uniforms },
    ...Object.fromEntries(maps),
  };
  if (look.pass === 'shadow') {
    return new three.ShaderMaterial({
      shadowSide: side,
      uniforms,
      vertexShader: vertexDefinitions(look.features) + MOVING_MAIN,
      fragmentShader: `${casterDefinitions(look.features)}\n${MAIN} gl_FragColor = seamCast(); }`,
    });
  }
  const isBlended = look.pass === 'blended';
  const material = new (isLit(look.features) ? three.MeshPhongMaterial : three.MeshBasicMaterial)({
    side,
    forceSinglePass: true,
    transparent: isBlended,
    depthWrite: !isBlended,
    depthTest: !look.isOnTop,
    depthFunc: three.LessDepth,
    ...(isBlended ? OVER : { blending: three.NoBlending }),
  });
  material.customProgramCacheKey = () => String(featureBits(look.features));
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    patch(shader, look);
  };
  return material;
}

const WRAPS = new Map([
  ['repeat', three.RepeatWrapping],
  ['mirror', three.MirroredRepeatWrapping],
]);

export function createTexture({ levels, srgb }: TextureData, map: SamplerData): three.Texture {
  const texture = new three.DataTexture(levels[0].data, levels[0].width, levels[0].height);
  const hasLevels = map.filter === 'smooth' && levels.length > 1;
  const [ux, uy, vx, vy, x, y] = map.placement;
  texture.mipmaps = hasLevels ? levels : [];
  texture.magFilter = map.filter === 'nearest' ? three.NearestFilter : three.LinearFilter;
  texture.minFilter = hasLevels ? three.LinearMipmapLinearFilter : texture.magFilter;
  texture.wrapS = WRAPS.get(map.wrapU) ?? three.ClampToEdgeWrapping;
  texture.wrapT = WRAPS.get(map.wrapV) ?? three.ClampToEdgeWrapping;
  texture.colorSpace = srgb ? three.SRGBColorSpace : three.NoColorSpace;
  texture.matrixAutoUpdate = false;
  texture.matrix.set(ux, vx, x, uy, vy, y, 0, 0, 1);
  texture.needsUpdate = true;
  return texture;
}
