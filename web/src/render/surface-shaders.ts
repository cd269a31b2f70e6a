// What is patched into an engine's stock material, whose own lighting cannot match the formulas of
// render_adapter.h. Those are in shaders/, and this gives them their inputs. Each engine adds a loop
// over its own lights.
import * as abi from '../generated/abi.js';
import * as glsl from '../generated/shaders.js';
import { FRAME_VECTORS, isLit, MATERIAL_VECTORS, type Features } from './look.js';

const VARYINGS = `
varying vec3 seamPlace;
varying vec3 seamFacing;
varying vec4 seamAlong;
varying vec4 seamUvs;
varying vec4 seamPaint;
`;

export const vertexAttributes = (features: Features): string[] => [
  'seamNormal',
  'seamTint',
  ...(features.maps.length > 0 ? ['seamUv0', 'seamUv1'] : []),
  ...(features.maps.includes(abi.MAP_NORMAL) ? ['seamTangent'] : []),
  ...(features.hasColors ? ['seamColor'] : []),
  ...(features.hasWindows ? ['seamWindow'] : []),
];

/** Defines `seamVertex(model, position)`. */
export function vertexDefinitions(features: Features): string {
  const given = vertexAttributes(features);
  const declare = (type: string, name: string, otherwise: string): string =>
    given.includes(name)
      ? `attribute ${type} ${name};`
      : `const ${type} ${name} = ${type}(${otherwise});`;
  return `${glsl.VERTEX}${VARYINGS}
attribute vec3 seamNormal;
attribute vec4 seamTint;
${declare('vec2', 'seamUv0', '0.0')}
${declare('vec2', 'seamUv1', '0.0')}
${declare('vec4', 'seamTangent', '1.0')}
${declare('vec4', 'seamColor', '1.0')}
${declare('vec4', 'seamWindow', '0.0, 0.0, 1.0, 1.0')}

void seamVertex(mat4 model, vec3 point) {
  seamPlace = (model * vec4(point, 1.0)).xyz;
  seamFacing = seam_world_normal(mat3(model), seamNormal);
  seamAlong = seam_world_tangent(mat3(model), seamTangent);
  seamUvs = vec4(seam_window_uv(seamUv0, seamWindow), seamUv1);
  seamPaint = seamTint * seamColor;
  gl_PointSize = 1.0;
}
`;
}

// ---- Fragments ----

const nameVectors = (array: string, names: readonly string[]): string =>
  [
    `uniform vec4 ${array}[${names.length}];`,
    ...names.map((name, index) => `#define seam${name} ${array}[${index}]`),
  ].join('\n');

function mapReaders({ maps }: Features): string {
  const reader = (kind: number): string =>
    maps.includes(kind)
      ? `uniform sampler2D seamMap${kind};
vec4 seamRead${kind}() { return texture(seamMap${kind}, seamPlaceUv(seamPlace${2 * kind}, seamPlace${2 * kind + 1})); }`
      : `vec4 seamRead${kind}() { return vec4(1.0); }`;
  return `
vec2 seamPlaceUv(vec4 axes, vec4 rest) {
  return seam_place_uv(rest.z > 0.5 ? seamUvs.zw : seamUvs.xy, axes.xy, axes.zw, rest.xy);
}
${Array.from({ length: abi.MAP_KINDS }, (_, kind) => reader(kind)).join('\n')}`;
}

/** What the formulas need before them. GLSL ES gives a shadow sampler no precision of its own. */
const PREAMBLE = `
precision highp sampler2DShadow;
#define SEAM_TONE_OFF ${abi.TONE_OFF}
#define SEAM_TONE_STANDARD ${abi.TONE_STANDARD}
#define SEAM_TONE_ACES ${abi.TONE_ACES}
#define SEAM_FOG_NONE ${abi.FOG_NONE}
#define SEAM_FOG_LINEAR ${abi.FOG_LINEAR}
#define SEAM_FOG_EXP ${abi.FOG_EXP}
`;

/** What an engine's loop over its lights calls. */
const LIGHTS = `
SeamLightSums seamSums;

float seamSide() { return seamManner.w == 0.0 ? 1.0 : gl_FrontFacing ? seamManner.w : -seamManner.w; }

void seamAddLight(vec3 l, vec3 diffuse, vec3 specular, float s) {
  seamSums.direct += seam_direct(seamSurface, l, diffuse, s);
  seamSums.highlight += seam_highlight(seamSurface, l, specular, s);
}

void seamAddHemisphericLight(vec3 l, vec3 diffuse, vec3 ground, vec3 specular) {
  seamSums.sky += seam_hemispheric(seamSurface.n, l, diffuse, ground);
  seamSums.highlight += seam_highlight(seamSurface, l, specular, 1.0);
}

void seamAddLocalLight(vec3 place, float range, vec3 diffuse, vec3 specular, float cone) {
  vec3 way = place - seamPlace;
  vec3 l = seam_unit(way);
  seamAddLight(l, diffuse, specular, cone * seam_falloff(way, l, 1.0 / range));
}

float seamCone(vec3 place, vec3 toLight, float cosine, float exponent) {
  return seam_cone(seam_unit(place - seamPlace), toLight, cosine, seam_cone_sharpness(cosine), exponent);
}

float seamShadowFactor(sampler2DShadow depths) {
  vec4 lifted = seam_shadow_lift(seamPlace, seamFacing, seamSide(), seamShadow.x);
  vec3 place = vec3(dot(seamShadowX, lifted), dot(seamShadowY, lifted), dot(seamShadowZ, lifted));
  vec4 taps = seam_shadow_taps(depths, place, seamShadow.w, seamShadow.y);
  // WebGL has no border colour, so a tap outside the map is made lit here.
  vec4 outside = vec4(greaterThan(abs(seam_shadow_bounds(place, seamShadow.w) - 0.5), vec4(0.5)));
  return seam_shadow_factor(max(taps, max(outside.xzxz, outside.yyww)), seamShadow.z);
}
`;

/** The GLSL that differs between the shadings. */
interface Shading {
  formulas: string;
  /** Statements that set `seamSurface`, from `base` and `emission`. */
  prepare: string;
  /** Its colour, once the lights are summed. */
  color: string;
}

const UNLIT: Shading = {
  formulas: glsl.UNLIT,
  prepare: 'seamSurface = SeamSurface(base.rgb, emission);',
  color: 'seam_shade(seamSurface)',
};

const NORMAL_AND_VIEW = `
  vec3 n = seam_unit(seamFacing);
  vec3 v = seam_unit(seamEye.xyz - seamPlace);`;

const BLINN_PHONG: Shading = {
  formulas: glsl.LIGHTS + glsl.SHADOW + glsl.BLINN_PHONG,
  prepare: `${NORMAL_AND_VIEW}
  seamSurface = SeamSurface(n * seamSide(), v, base.rgb, emission, seamSpecular.rgb, seamSpecular.w);`,
  color: 'seam_shade(seamSurface, seamSums)',
};

const metallicRoughness = ({ maps }: Features): Shading => ({
  formulas: glsl.LIGHTS + glsl.SHADOW + glsl.METALLIC_ROUGHNESS,
  prepare: `${NORMAL_AND_VIEW}
  ${maps.includes(abi.MAP_NORMAL) ? `n = seam_mapped_normal(n, seamAlong, seamRead${abi.MAP_NORMAL}(), seamFinish.z);` : ''}
  SeamFinish finish = seam_mapped_finish(seamFinish.x, seamFinish.y, seamFinish.w, seamRead${abi.MAP_ROUGHNESS}(), seamRead${abi.MAP_OCCLUSION}());
  seamSurface = seam_surface(n * seamSide(), v, base.rgb, emission, finish);`,
  color:
    'seam_shade(seamSurface, seamSums, seam_around(seamSurface, seamZenith.rgb, seamHorizon.rgb, seamGround.rgb))',
});

function shadingOf(features: Features): Shading {
  if (features.shading === abi.SHADING_METALLIC_ROUGHNESS) {
    return metallicRoughness(features);
  }
  return isLit(features) ? BLINN_PHONG : UNLIT;
}

const display = ({ shading }: Features): string => `
vec3 seamDisplayed(vec3 rgb) {
  const bool isLinear = ${String(shading === abi.SHADING_METALLIC_ROUGHNESS || shading === abi.SHADING_UNLIT_LINEAR)};
  vec3 mapped = seam_tone_map(rgb, isLinear, int(seamTone.x * seamAtmosphere.y), seamTone.y, seamTone.z);
  SeamFog fog = SeamFog(int(seamFogColor.w * seamAtmosphere.x), seamFogColor.rgb, seamFog.x, seamFog.y, seamFog.z);
  return seam_fog(mapped, fog, distance(seamPlace, seamEye.xyz), seamManner.y > 0.5);
}
`;

/** Defines `seamFragment()`, whose colour has its alpha multiplied in. `addLights` is a block of GLSL. */
export function fragmentDefinitions(features: Features, addLights: string): string {
  const lit = isLit(features);
  const { formulas, prepare, color } = shadingOf(features);
  return `${PREAMBLE}${glsl.COMMON}${formulas}${glsl.TONE_MAPPING}${glsl.FOG}${VARYINGS}
${nameVectors('seamFrame', FRAME_VECTORS)}
${nameVectors('seamMaterial', MATERIAL_VECTORS)}
${mapReaders(features)}
SeamSurface seamSurface;
${lit ? LIGHTS : ''}
${display(features)}

vec4 seamFragment() {
  vec4 base = seamPaint * seamRead${abi.MAP_ALBEDO}();
  vec3 emission = seamEmissive.rgb * seamRead${abi.MAP_EMISSIVE}().rgb;
  ${prepare}
  ${features.cutsOut ? 'if (base.a < seamEmissive.w) { discard; }' : ''}
  vec3 rgb;
  if (seamEye.w > 0.5) {
    rgb = seam_saturate(${lit ? 'emission' : color}) * seamManner.z;
  } else {
${lit ? `seamSums = SEAM_NO_LIGHT;\n${addLights}` : ''}
    rgb = seamDisplayed(${color});
  }
  float alpha = seamManner.x > 0.5 ? clamp(base.a, 0.0, 1.0) : 1.0;
  return vec4(rgb * alpha, alpha * (1.0 - seamManner.y));
}
`;
}
