// What is patched into an engine's stock material, whose own lighting cannot match the formulas of
// render_adapter.h. The letters are the same as there. Each engine adds a loop over its own lights.
import * as abi from '../generated/abi.js';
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
  return `${VARYINGS}
attribute vec3 seamNormal;
attribute vec4 seamTint;
${declare('vec2', 'seamUv0', '0.0')}
${declare('vec2', 'seamUv1', '0.0')}
${declare('vec4', 'seamTangent', '1.0')}
${declare('vec4', 'seamColor', '1.0')}
${declare('vec4', 'seamWindow', '0.0, 0.0, 1.0, 1.0')}

void seamVertex(mat4 model, vec3 point) {
  mat3 axes = mat3(model);
  // The cofactors are the inverse transpose times the determinant, whose sign alone matters.
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float hand = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  seamPlace = (model * vec4(point, 1.0)).xyz;
  seamFacing = cofactors * seamNormal * hand;
  seamAlong = vec4(axes * seamTangent.xyz, seamTangent.w * hand);
  seamUvs = vec4(seamWindow.xy + seamUv0 * seamWindow.zw, seamUv1);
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
  vec2 uv = rest.z > 0.5 ? seamUvs.zw : seamUvs.xy;
  return axes.xy * uv.x + axes.zw * uv.y + rest.xy;
}
${Array.from({ length: abi.MAP_KINDS }, (_, kind) => reader(kind)).join('\n')}`;
}

const COMMON = `
vec4 seamBase;
vec3 seamEmission, seamN, seamV, seamSky, seamDirect, seamHighlight;

vec3 seamUnit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-37)); }
vec3 seamSaturate(vec3 color) { return clamp(color, 0.0, 1.0); }

float seamSide() { return seamManner.w == 0.0 ? 1.0 : gl_FrontFacing ? seamManner.w : -seamManner.w; }
`;

const BLINN_PHONG = `
void seamPrepare() {}

void seamAddHighlight(vec3 l, vec3 specular) {
  float aim = clamp(dot(seamN, seamUnit(l + seamV)), 0.0, 1.0);
  seamHighlight += specular * pow(aim, seamSpecular.w) * clamp(8.0 * dot(seamN, l), 0.0, 1.0);
}

void seamAddLight(vec3 l, vec3 diffuse, vec3 specular, float s) {
  seamDirect += diffuse * s * max(dot(seamN, l), 0.0);
  seamAddHighlight(l, specular * s);
}

vec3 seamShade() {
  return min((seamSky + seamDirect) * seamBase.rgb + seamEmission, 1.0) + seamHighlight * seamSpecular.rgb;
}
`;

const BENT_NORMAL = `
  vec3 plain = seamUnit(seamFacing);
  vec3 along = seamUnit(seamAlong.xyz);
  vec3 bend = (seamRead${abi.MAP_NORMAL}().xyz * 2.0 - 1.0) * vec3(seamFinish.zz, 1.0);
  seamN = seamUnit(mat3(along, seamUnit(cross(plain, along) * seamAlong.w), plain) * bend) * seamSide();
`;

const metallicRoughness = ({ maps }: Features): string => `
vec3 seamMatt, seamF0;
float seamR, seamE, seamO;

float seamFifthPower(float x) { return x * x * x * x * x; }

void seamPrepare() {
  ${maps.includes(abi.MAP_NORMAL) ? BENT_NORMAL : ''}
  vec4 finish = seamRead${abi.MAP_ROUGHNESS}();
  float m = seamFinish.x * finish.b;
  seamR = clamp(seamFinish.y * finish.g, 0.05, 1.0);
  seamO = mix(1.0, seamRead${abi.MAP_OCCLUSION}().r, seamFinish.w);
  seamE = max(dot(seamN, seamV), 0.0001);
  seamMatt = seamBase.rgb * (1.0 - m);
  seamF0 = mix(vec3(0.04), seamBase.rgb, m);
}

void seamAddHighlight(vec3 l, vec3 specular) {}

void seamAddLight(vec3 l, vec3 diffuse, vec3 specular, float s) {
  vec3 h = seamUnit(l + seamV);
  float a = seamR * seamR;
  float c = max(dot(seamN, l), 0.0);
  float aim = clamp(dot(seamN, h), 0.0, 1.0);
  float spread = aim * aim * (a * a - 1.0) + 1.0;
  float dTimesG = 0.5 * a * a / (spread * spread * mix(2.0 * c * seamE, c + seamE, a));
  vec3 f = seamF0 + (1.0 - seamF0) * seamFifthPower(1.0 - clamp(dot(seamV, h), 0.0, 1.0));
  seamDirect += diffuse * s * c * (seamMatt * (1.0 - f) + f * dTimesG);
}

vec3 seamShade() {
  float y = 2.0 * dot(seamN, seamV) * seamN.y - seamV.y;
  vec3 pole = y > 0.0 ? seamZenith.rgb : seamGround.rgb;
  vec3 around = mix(seamHorizon.rgb, pole, min(abs(y) * mix(4.0, 1.0, seamR), 1.0));
  vec3 grazing = (max(vec3(1.0 - seamR), seamF0) - seamF0) * seamFifthPower(1.0 - seamE);
  return seamDirect + seamO * (seamMatt * seamSky + around * (seamF0 + grazing)) + seamEmission;
}
`;

const UNLIT = `
void seamPrepare() {}
vec3 seamShade() { return seamBase.rgb + seamEmission; }
`;

/** What an engine's loop calls, besides seamAddLight for a directional light. */
const LIGHTS = `
void seamAddSky(vec3 l, vec3 diffuse, vec3 ground, vec3 specular) {
  seamSky += mix(ground, diffuse, dot(seamN, l) * 0.5 + 0.5);
  seamAddHighlight(l, specular);
}

void seamAddLamp(vec3 place, float range, vec3 diffuse, vec3 specular, float cone) {
  vec3 way = place - seamPlace;
  seamAddLight(seamUnit(way), diffuse, specular, cone * max(1.0 - length(way) / range, 0.0));
}

float seamCone(vec3 place, vec3 toLight, float cosine, float exponent) {
  float k = dot(seamUnit(place - seamPlace), toLight);
  return pow(max(k, 1e-30), exponent) * clamp((k - cosine) / (0.1 * (1.0 - cosine)), 0.0, 1.0);
}

float seamShadowFactor(highp sampler2DShadow depths) {
  vec4 lifted = vec4(seamPlace + seamUnit(seamFacing) * seamSide() * seamShadow.x, 1.0);
  vec3 at = vec3(dot(seamShadowX, lifted), dot(seamShadowY, lifted), min(dot(seamShadowZ, lifted), 1.0) - seamShadow.y);
  // WebGL has no border colour, so the map's edge is tested here.
  vec4 corners = at.xyxy + vec4(-1.0, -1.0, 1.0, 1.0) * seamShadow.w;
  vec4 inside = step(abs(corners - 0.5), vec4(0.5));
  vec4 taps = vec4(textureLod(depths, vec3(corners.xy, at.z), 0.0), textureLod(depths, vec3(corners.zy, at.z), 0.0),
                   textureLod(depths, vec3(corners.xw, at.z), 0.0), textureLod(depths, vec3(corners.zw, at.z), 0.0));
  return mix(seamShadow.z, 1.0, 1.0 - dot((1.0 - taps) * inside.xzxz * inside.yyww, vec4(0.25)));
}
`;

const display = (isLinear: boolean): string => `
vec3 seamEncode(vec3 x) { return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, x * 12.92, lessThan(x, vec3(0.0031308))); }
vec3 seamDecode(vec3 y) { return mix(pow((y + 0.055) / 1.055, vec3(2.4)), y / 12.92, lessThan(y, vec3(0.04045))); }

vec3 seamDisplayed(vec3 rgb) {
  int curve = int(seamTone.x * seamAir.y);
  if (curve == ${abi.TONE_OFF}) {
    return ${isLinear ? 'seamEncode(seamSaturate(rgb))' : 'seamSaturate(rgb)'};
  }
  vec3 x = ${isLinear ? 'max(rgb, 0.0)' : 'seamDecode(seamSaturate(rgb))'} * seamTone.y;
  if (curve == ${abi.TONE_STANDARD}) {
    x = 1.0 - exp2(-1.590579 * x);
  } else if (curve == ${abi.TONE_ACES}) {
    x = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
  }
  return seamSaturate(0.5 + (seamEncode(seamSaturate(x)) - 0.5) * seamTone.z);
}

vec3 seamFogged(vec3 rgb) {
  int mode = int(seamFogColor.w * seamAir.x);
  float d = distance(seamPlace, seamEye.xyz);
  float depth = seamFog.x * d;
  float left = mode == ${abi.FOG_LINEAR} ? clamp((seamFog.y - d) * seamFog.z, 0.0, 1.0) : exp(mode == ${abi.FOG_EXP} ? -depth : -depth * depth);
  return mode == ${abi.FOG_NONE} ? rgb : mix(seamFogColor.rgb * (1.0 - seamManner.y), rgb, left);
}
`;

/** Defines `seamFragment()`, whose colour has its alpha multiplied in. `addLights` is a block of GLSL. */
export function fragmentDefinitions(features: Features, addLights: string): string {
  const lit = isLit(features);
  const isPhysical = features.shading === abi.SHADING_METALLIC_ROUGHNESS;
  const shading = isPhysical ? metallicRoughness(features) : BLINN_PHONG;
  return `${VARYINGS}
${nameVectors('seamFrame', FRAME_VECTORS)}
${nameVectors('seamMaterial', MATERIAL_VECTORS)}
${COMMON}
${mapReaders(features)}
${lit ? shading + LIGHTS : UNLIT}
${display(isPhysical || features.shading === abi.SHADING_UNLIT_LINEAR)}

vec4 seamFragment() {
  seamBase = seamPaint * seamRead${abi.MAP_ALBEDO}();
  seamEmission = seamEmissive.rgb * seamRead${abi.MAP_EMISSIVE}().rgb;
  seamN = seamUnit(seamFacing) * seamSide();
  seamV = seamUnit(seamEye.xyz - seamPlace);
  seamSky = seamDirect = seamHighlight = vec3(0.0);
  seamPrepare();
  ${features.cutsOut ? 'if (seamBase.a < seamEmissive.w) { discard; }' : ''}
  vec3 rgb;
  if (seamEye.w > 0.5) {
    rgb = seamSaturate(${lit ? 'seamEmission' : 'seamShade()'}) * seamManner.z;
  } else {
${lit ? addLights : ''}
    rgb = seamFogged(seamDisplayed(seamShade()));
  }
  float alpha = seamManner.x > 0.5 ? clamp(seamBase.a, 0.0, 1.0) : 1.0;
  return vec4(rgb * alpha, alpha * (1.0 - seamManner.y));
}
`;
}
