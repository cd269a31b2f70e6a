// What the layers cost to draw.
import type { Pointer } from '../exports.js';
import * as abi from '../generated/abi.js';
import type { Heap } from '../heap.js';

export interface DrawCost {
  milliseconds: number;
  entities: number;
  drawCalls: number;
  domNodes: number;
}

export interface LayerStats extends DrawCost {
  order: number;
  visible: boolean;
}

/** Its figures are the sums of its layers'. */
export interface ServiceStats extends DrawCost {
  layers: Record<string, LayerStats>;
}

/** Each list has up to 60 frames, oldest first. */
export interface StatsHistory {
  /** From the start of one frame's drawing to that of the next. */
  frameMilliseconds: number[];
  drawMilliseconds: number[];
  drawCalls: number[];
}

/** Of the last frame. */
export interface FrameStats {
  total: DrawCost;
  services: Record<string, ServiceStats>;
  composeMilliseconds: number;
  /** Measured since stats were enabled. */
  frames: number;
  history: StatsHistory;
}

const readCost = (heap: Heap, at: Pointer): DrawCost => ({
  milliseconds: heap.f32(at + abi.drawCost.milliseconds),
  entities: heap.u32(at + abi.drawCost.entities),
  drawCalls: heap.u32(at + abi.drawCost.drawCalls),
  domNodes: heap.u32(at + abi.drawCost.domNodes),
});

function readLayer(heap: Heap, at: Pointer): [string, LayerStats] {
  const { name, order, visible, cost } = abi.layerStats;
  return [
    heap.text(heap.u32(at + name)),
    {
      ...readCost(heap, at + cost),
      order: heap.u32(at + order) | 0,
      visible: heap.bool(at + visible),
    },
  ];
}

function readService(heap: Heap, at: Pointer): [string, ServiceStats] {
  const { name, cost, layers, layerCount } = abi.serviceStats;
  const each = heap.list(
    heap.u32(at + layers),
    heap.u32(at + layerCount),
    abi.layerStats.SIZE,
    (layer) => readLayer(heap, layer),
  );
  return [
    heap.text(heap.u32(at + name)),
    { ...readCost(heap, at + cost), layers: Object.fromEntries(each) },
  ];
}

function readHistory(heap: Heap, at: Pointer, frames: number): StatsHistory {
  const length = Math.min(frames, abi.STATS_HISTORY);
  const oldest = heap.u32(at + abi.frameStats.head) + abi.STATS_HISTORY - length;
  const samples = Array.from(
    { length },
    (_, age) =>
      at + abi.frameStats.history + ((oldest + age) % abi.STATS_HISTORY) * abi.frameSample.SIZE,
  );
  return {
    frameMilliseconds: samples.map((sample) =>
      heap.f32(sample + abi.frameSample.frameMilliseconds),
    ),
    drawMilliseconds: samples.map((sample) => heap.f32(sample + abi.frameSample.drawMilliseconds)),
    drawCalls: samples.map((sample) => heap.u32(sample + abi.frameSample.drawCalls)),
  };
}

/** Reads a seam_frame_stats. */
export function readStats(heap: Heap, at: Pointer): FrameStats {
  const layout = abi.frameStats;
  const frames = Number(heap.u64(at + layout.frames));
  const services = heap.list(
    heap.u32(at + layout.services),
    heap.u32(at + layout.serviceCount),
    abi.serviceStats.SIZE,
    (service) => readService(heap, service),
  );
  return {
    total: readCost(heap, at + layout.total),
    services: Object.fromEntries(services),
    composeMilliseconds: heap.f32(at + layout.composeMilliseconds),
    frames,
    history: readHistory(heap, at, frames),
  };
}
