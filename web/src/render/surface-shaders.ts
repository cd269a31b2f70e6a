// What is patched into an engine's stock material, whose own lighting cannot match the formulas of
// render_adapter.h. Those are in shaders/, and this gives them their inputs. Each engine adds a loop
// over its own lights.
import * as abi from '../generated/abi.js';
import * as glsl from '../generated/shaders.js';
import { FRAME_VECTORS, isLit, MATERIAL_VECTORS, type Features } from './look.js';
import { CONSTANTS } from './screen-shaders.js';
import { ROW_VECTORS, ROWS_WIDTH } from './uniform-rows.js';

const nameVectors = (array: string, names: readonly string[]): string =>
  [
    `uniform vec4 ${array}[${names.length}];`,
    ...names.map((name, index) => `#define seam${name} ${array}[${index}]`),
  ].join('\n');

/** What both stages start with. */
const shared = ({ shader }: Features): string => `${glsl.COMMON}${glsl.SHADED}
${nameVectors('seamFrame', FRAME_VECTORS)}
varying vec3 seamPlace;
varying vec3 seamFacing;
varying vec4 seamAlong;
varying vec4 seamUvs;
varying vec4 seamPaint;
${shader ? FOR_SHADERS : ''}`;

/** seamOrigin ends with the row of the uniforms. */
const FOR_SHADERS = `
varying vec4 seamShade;
varying vec4 seamPassed;
varying vec4 seamMore;
flat varying vec4 seamOrigin;
uniform highp sampler2D seamRows;

vec4 seam_uniforms(int index) {
  int texel = int(seamOrigin.w) * ${ROW_VECTORS} + index;
  return texelFetch(seamRows, ivec2(texel % ${ROWS_WIDTH}, texel / ${ROWS_WIDTH}), 0);
}
`;

/** Defines `seamStage(s)`, which runs the statements of a game's shader. */
function stage({ shaderMaps }: Features, statements: string): string {
  const reader = (index: number): string =>
    shaderMaps.includes(index)
      ? `uniform sampler2D seamShaderMap${index};
vec4 seam_texture${index}(vec2 uv) { return texture(seamShaderMap${index}, uv); }`
      : `vec4 seam_texture${index}(vec2 uv) { return vec4(1.0); }`;
  return `
${Array.from({ length: abi.MAX_SHADER_TEXTURES }, (_, index) => reader(index)).join('\n')}
void seamStage(inout SeamShaded s) {${statements}}`;
}

export const vertexAttributes = (features: Features): string[] => [
  'seamNormal',
  'seamTint',
  ...(features.maps.length > 0 || features.shader ? ['seamUv0', 'seamUv1'] : []),
  ...(features.maps.includes(abi.MAP_NORMAL) ? ['seamTangent'] : []),
  ...(features.hasColors ? ['seamColor'] : []),
  ...(features.hasWindows ? ['seamWindow'] : []),
  ...(features.shader ? ['seamInstance'] : []),
];

const RUN_VERTEX_STAGE = `
  seamOrigin = vec4(s.origin, seamInstance.w);
  seamStage(s);
  seamShade = s.color;
  seamPassed = s.passed;
  seamMore = s.more;`;

/** Defines `seamVertex(model, position)`, which leaves the vertex's place in `seamPlace`. */
export function vertexDefinitions(features: Features): string {
  const { shader } = features;
  const given = vertexAttributes(features);
  const declare = (type: string, name: string, otherwise: string): string =>
    given.includes(name)
      ? `attribute ${type} ${name};`
      : `const ${type} ${name} = ${type}(${otherwise});`;
  return `${shared(features)}${glsl.VERTEX}
attribute vec3 seamNormal;
attribute vec4 seamTint;
${declare('vec2', 'seamUv0', '0.0')}
${declare('vec2', 'seamUv1', '0.0')}
${declare('vec4', 'seamTangent', '1.0')}
${declare('vec4', 'seamColor', '1.0')}
${declare('vec4', 'seamWindow', '0.0, 0.0, 1.0, 1.0')}
${declare('vec4', 'seamInstance', '1.0')}
${shader ? stage(features, shader.vertex) : ''}

void seamVertex(mat4 model, vec3 point) {
  SeamShaded s = seam_shaded_vertex(mat4x3(model), point, seamNormal, vec4(seamUv0, seamUv1), seamColor, seamInstance.xyz, vec4(seamEye.xyz, seamTone.w));
  ${shader ? RUN_VERTEX_STAGE : ''}
  seamPlace = (model * vec4(s.position, 1.0)).xyz;
  seamFacing = seam_world_normal(mat3(model), s.normal);
  seamAlong = seam_world_tangent(mat3(model), seamTangent);
  seamUvs = vec4(seam_window_uv(s.uvs.xy, seamWindow), s.uvs.zw);
  seamPaint = seamTint * s.color;
  gl_PointSize = 1.0;
}
`;
}

// ---- Fragments ----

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

const RUN_FRAGMENT_STAGE = `
  s.uvs = seamUvs;
  s.color = seamShade;
  s.passed = seamPassed;
  s.more = seamMore;
  s.world = seamPlace;
  s.origin = seamOrigin.xyz;
  s.eye = vec4(seamEye.xyz, seamTone.w);
  seamStage(s);`;

/** Defines `seamFind()`, which gives what a fragment's shading takes, or discards the fragment. */
function surfaceDefinitions(features: Features): string {
  const { maps, shader, cutsOut } = features;
  return `${shared(features)}
${nameVectors('seamMaterial', MATERIAL_VECTORS)}
${mapReaders(features)}
${shader ? stage(features, shader.fragment) : ''}

float seamSide() { return seamManner.w == 0.0 ? 1.0 : gl_FrontFacing ? seamManner.w : -seamManner.w; }

SeamShaded seamFind() {
  SeamShaded s;
  s.base = seamPaint * seamRead${abi.MAP_ALBEDO}();
  s.emission = seamEmissive.rgb * seamRead${abi.MAP_EMISSIVE}().rgb;
  s.normal = seam_unit(seamFacing);
  ${maps.includes(abi.MAP_NORMAL) ? `s.normal = seam_mapped_normal(s.normal, seamAlong, seamRead${abi.MAP_NORMAL}(), seamFinish.z);` : ''}
  s.normal *= seamSide();
  s.view = seam_unit(seamEye.xyz - seamPlace);
  s.finish = seam_mapped_finish(seamFinish.x, seamFinish.y, seamFinish.w, seamRead${abi.MAP_ROUGHNESS}(), seamRead${abi.MAP_OCCLUSION}());
  ${shader ? RUN_FRAGMENT_STAGE : ''}
  ${cutsOut ? 'if (s.base.a < seamEmissive.w) { discard; }' : ''}
  ${shader?.discards ? 'if (s.finish.w > 0.0) { discard; }' : ''}
  return s;
}
`;
}

/** Defines `seamCast()`, the whole of a caster's fragment shader. */
export const casterDefinitions = (features: Features): string =>
  `${surfaceDefinitions(features)}\nvec4 seamCast() { seamFind(); return vec4(1.0); }`;

/** What the formulas need before them. GLSL ES gives a shadow sampler no precision of its own. */
const PREAMBLE = `
precision highp sampler2DShadow;
${CONSTANTS}
#define SEAM_FOG_NONE ${abi.FOG_NONE}
#define SEAM_FOG_LINEAR ${abi.FOG_LINEAR}
#define SEAM_FOG_EXP ${abi.FOG_EXP}
`;

/** What an engine's loop over its lights calls. */
const LIGHTS = `${glsl.ENVIRONMENT}
uniform highp sampler2D seamTiles;
SeamLightSums seamSums;

vec3 seamMattLight() {
  return seamEnvironment.w > 0.0 ? seam_environment_matt(seamTiles, seamEnvironment.xyz, seamSurface.n) : vec3(0.0);
}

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
  /** Its SeamSurface, from the SeamShaded `s`. */
  surface: string;
  /** Its colour, once the lights are summed. */
  color: string;
}

const UNLIT: Shading = {
  formulas: glsl.UNLIT,
  surface: 'SeamSurface(s.base.rgb, s.emission)',
  color: 'seam_shade(seamSurface)',
};

const BLINN_PHONG: Shading = {
  formulas: glsl.LIGHTS + glsl.SHADOW + glsl.BLINN_PHONG,
  surface:
    'SeamSurface(s.normal, s.view, s.base.rgb, s.emission, seamSpecular.rgb, seamSpecular.w)',
  color: 'seam_shade(seamSurface, seamSums)',
};

const METALLIC_ROUGHNESS: Shading = {
  formulas: glsl.LIGHTS + glsl.SHADOW + glsl.METALLIC_ROUGHNESS,
  surface: 'seam_surface(s)',
  color: `seam_shade(seamSurface, seamSums, seamEnvironment.w > 0.0
    ? seam_environment_mirrored(seamTiles, seamEnvironment.xyz, s.normal, s.view, seamSurface.r)
    : seam_around(seamSurface, seamZenith.rgb, seamHorizon.rgb, seamGround.rgb))`,
};

function shadingOf(features: Features): Shading {
  if (features.shading === abi.SHADING_METALLIC_ROUGHNESS) {
    return METALLIC_ROUGHNESS;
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
  const sky =
    features.shading === abi.SHADING_BLINN_PHONG ? 'sqrt(seamMattLight())' : 'seamMattLight()';
  const { formulas, surface, color } = shadingOf(features);
  return `${PREAMBLE}${surfaceDefinitions(features)}${formulas}${glsl.TONE_MAPPING}${glsl.FOG}
SeamSurface seamSurface;
${lit ? LIGHTS : ''}
${display(features)}

vec4 seamFragment() {
  SeamShaded s = seamFind();
  seamSurface = ${surface};
  vec3 rgb;
  if (seamEye.w > 0.5) {
    rgb = seam_saturate(${lit ? 's.emission' : color}) * seamManner.z;
  } else {
${lit ? `seamSums = SEAM_NO_LIGHT;\nseamSums.sky = ${sky};\n${addLights}` : ''}
    rgb = seamDisplayed(${color});
  }
  float alpha = seamManner.x > 0.5 ? clamp(s.base.a, 0.0, 1.0) : 1.0;
  return vec4(rgb * alpha, alpha * (1.0 - seamManner.y));
}
`;
}
