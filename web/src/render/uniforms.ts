// Fills the uniforms that change with each frame: those of the surface shaders and of the sky.
import { fogModeNames, toneCurveNames } from '../generated/names.js';
import type { Frame, FrameEnvironment, FrameShadow, FrameSky, PixelArea } from './adapter.js';
import { FRAME_VECTORS } from './look.js';

/** Where each vector starts. */
const AT = Object.fromEntries(FRAME_VECTORS.map((name, index) => [name, 4 * index])) as Record<
  (typeof FRAME_VECTORS)[number],
  number
>;

/** Three rows of the matrix from the world to the shadow map, whose sides and depth run from 0 to 1. */
function packShadow(packed: Float32Array, shadow: FrameShadow): void {
  const { view, projection } = shadow;
  packed[AT.Shadow] = shadow.normalOffset;
  packed[AT.Shadow + 1] = shadow.depthBias;
  packed[AT.Shadow + 2] = shadow.keptLight;
  packed[AT.Shadow + 3] = 0.5 / shadow.mapSize;
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 4; column++) {
      let sum = column === 3 ? 1 : 0;
      for (let k = 0; k < 4; k++) {
        sum += projection[4 * k + row] * view[4 * column + k];
      }
      packed[AT.ShadowX + 4 * row + column] = sum / 2;
    }
  }
}

function packEnvironment(packed: Float32Array, at: number, given: FrameEnvironment): void {
  packed.set(given.turn, at);
  packed[at + 2] = given.intensity;
  packed[at + 3] = 1;
}

function packTone(packed: Float32Array, at: number, { toneMapping }: Frame): void {
  packed[at] = toneCurveNames.indexOf(toneMapping.curve);
  packed[at + 1] = toneMapping.exposure;
  packed[at + 2] = toneMapping.contrast;
}

export function packFrame(packed: Float32Array, frame: Frame, isGlowPass: boolean): void {
  const { shadow, fog, environment, surroundings } = frame;
  packed.fill(0);
  packed.set(frame.camera.eye, AT.Eye);
  packed[AT.Eye + 3] = Number(isGlowPass);
  if (shadow) {
    packShadow(packed, shadow);
  }
  packed.set(surroundings.zenith, AT.Zenith);
  packed.set(surroundings.horizon, AT.Horizon);
  packed.set(surroundings.ground, AT.Ground);
  packed.set(fog.color, AT.FogColor);
  packed[AT.FogColor + 3] = fogModeNames.indexOf(fog.mode);
  packed[AT.Fog] = fog.density;
  packed[AT.Fog + 1] = fog.end;
  packed[AT.Fog + 2] = fog.mode === 'linear' ? 1 / (fog.end - fog.start) : 0;
  if (environment) {
    packEnvironment(packed, AT.Environment, environment);
  }
  packTone(packed, AT.Tone, frame);
  packed[AT.Tone + 3] = frame.time;
}

/** Where each of the sky pass's values starts. */
const SKY = {
  zenith: 0,
  horizon: 4,
  ground: 8,
  sun: 12,
  toSun: 16,
  halo: 20,
  corner: 24,
  across: 28,
  down: 32,
};

/** The ray at the target's corner, and its change for a column and for a row. */
function packRays(
  packed: Float32Array,
  { view, projection }: Frame['camera'],
  area: PixelArea,
): void {
  const spread = projection[11] === 0 ? 0 : 2;
  for (let axis = 0; axis < 3; axis++) {
    const across = (view[4 * axis] * spread) / (projection[0] * area.width);
    const down = (view[4 * axis + 1] * -spread) / (projection[5] * area.height);
    packed[SKY.across + axis] = across;
    packed[SKY.down + axis] = down;
    packed[SKY.corner + axis] =
      -view[4 * axis + 2] - across * (area.x + area.width / 2) - down * (area.y + area.height / 2);
  }
}

export function packSky(packed: Float32Array, sky: FrameSky, frame: Frame, area: PixelArea): void {
  packed.set(sky.zenith, SKY.zenith);
  packed.set(sky.horizon, SKY.horizon);
  packed.set(sky.ground, SKY.ground);
  packed.set(sky.sun, SKY.sun);
  packed.set(sky.toSun, SKY.toSun);
  packed[SKY.toSun + 3] = sky.sunCosine;
  packed[SKY.halo] = sky.haloExponent;
  packRays(packed, frame.camera, area);
}

export function packBackdrop(
  packed: Float32Array,
  environment: FrameEnvironment,
  frame: Frame,
  area: PixelArea,
): void {
  packEnvironment(packed, 0, environment);
  packTone(packed, 4, frame);
  packRays(packed, frame.camera, area);
}

/** For the passes that gather and add the glow. */
export function packGlow(packed: Float32Array, { glow }: Frame, area: PixelArea): void {
  packed[0] = area.x;
  packed[1] = area.y;
  packed[2] = area.width;
  packed[3] = area.height;
  packed[4] = glow.block;
  packed[5] = glow.intensity;
}
