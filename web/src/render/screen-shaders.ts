// Shaders that fill an area of a target. Each reads `values`, and perhaps the image `source`.
import * as abi from '../generated/abi.js';
import * as glsl from '../generated/shaders.js';

export const PASS_VECTORS = 9;

export interface ScreenPass {
  fragment: string;
  /** Lays its colour, which has its alpha multiplied in, over what is there. */
  blends: boolean;
}

const pass = (blends: boolean, formulas: string[], body: string): ScreenPass => ({
  blends,
  fragment: `
precision highp sampler2D;
${formulas.join('')}
uniform vec4 values[${PASS_VECTORS}];
uniform sampler2D source;
void main() {
${body}
}
`,
});

/** Zenith, horizon, ground and sun; to the sun and its cosine; the halo; a ray and its two steps. */
export const SKY = pass(
  false,
  [glsl.SKY],
  `
  SeamSky sky = SeamSky(values[0].rgb, values[1].rgb, values[2].rgb, values[3].rgb, values[4].xyz, values[4].w, values[5].x);
  vec3 ray = values[6].xyz + values[7].xyz * gl_FragCoord.x + values[8].xyz * gl_FragCoord.y;
  gl_FragColor = vec4(seam_sky(sky, normalize(ray)), 1.0);`,
);

/** What the formulas of tone mapping and of the environment need before them. */
export const CONSTANTS = `
#define SEAM_TONE_OFF ${abi.TONE_OFF}
#define SEAM_TONE_STANDARD ${abi.TONE_STANDARD}
#define SEAM_TONE_ACES ${abi.TONE_ACES}
#define SEAM_ENVIRONMENT_LEVELS ${abi.ENVIRONMENT_LEVELS}
`;

/** The turn and the intensity; the tone mapping; and from the seventh the rays, as for the sky. */
export const BACKDROP = pass(
  false,
  [CONSTANTS, glsl.COMMON, glsl.ENVIRONMENT, glsl.TONE_MAPPING],
  `
  vec3 ray = values[6].xyz + values[7].xyz * gl_FragCoord.x + values[8].xyz * gl_FragCoord.y;
  vec3 light = seam_environment(source, values[0].xyz, ray, 0.0);
  gl_FragColor = vec4(seam_tone_map(light, true, int(values[1].x), values[1].y, values[1].z), 1.0);`,
);

/** The viewport; the side of a block. */
export const GATHER_GLOW = pass(
  false,
  [glsl.GLOW],
  'gl_FragColor = vec4(seam_gather_glow(source, ivec2(gl_FragCoord.xy), ivec4(values[0]), int(values[1].x)), 0.0);',
);

/** The step between two cells. */
export const BLUR_GLOW = pass(
  false,
  [glsl.GLOW],
  'gl_FragColor = vec4(seam_blur_glow(source, ivec2(gl_FragCoord.xy), ivec2(values[0].xy), textureSize(source, 0)), 0.0);',
);

/** The viewport; the side of a block, and the intensity. */
export const ADD_GLOW = pass(
  true,
  [glsl.GLOW],
  'gl_FragColor = seam_enlarge_glow(source, (gl_FragCoord.xy - values[0].xy) / values[1].x, values[1].y);',
);

export const LAY_OVER = pass(
  true,
  [],
  'gl_FragColor = texelFetch(source, ivec2(gl_FragCoord.xy), 0);',
);

export const TURN_UPRIGHT = pass(
  false,
  [],
  `
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  gl_FragColor = texelFetch(source, ivec2(pixel.x, textureSize(source, 0).y - 1 - pixel.y), 0);`,
);
