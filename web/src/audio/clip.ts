// Sound files. A short one is decoded whole, and a long one is left for a media element to stream.

/** A clip that lasts longer streams. Decoded, this much stereo takes 7.7 MB. */
const MOST_DECODED_SECONDS = 20;
/** A file this small is taken to be short, which spares effects the wait for a media element. */
const MOST_UNMEASURED_BYTES = 64 << 10;

export interface Stream {
  url: string;
  duration: number;
}

/** Undefined when the browser cannot decode it. */
export type Clip = AudioBuffer | Stream | undefined;

/** Lets go of an element's decoder at once, since a page may have only so many. */
export function unload(element: HTMLAudioElement): void {
  element.removeAttribute('src');
  element.load();
}

/** NaN when a media element cannot read it. */
async function durationOf(url: string): Promise<number> {
  const element = new Audio();
  element.preload = 'metadata';
  element.src = url;
  await new Promise((resolve) => (element.onloadedmetadata = element.onerror = resolve));
  const { duration } = element;
  unload(element);
  return duration;
}

async function streamOrDecode(decoder: BaseAudioContext, file: Blob): Promise<Clip> {
  const url = URL.createObjectURL(file);
  const duration = await durationOf(url);
  if (duration > MOST_DECODED_SECONDS) {
    return { url, duration };
  }
  URL.revokeObjectURL(url);
  return decoder.decodeAudioData(await file.arrayBuffer());
}

/** The bytes are copied before it returns. */
export async function loadClip(decoder: BaseAudioContext, bytes: Uint8Array): Promise<Clip> {
  try {
    return await (bytes.length > MOST_UNMEASURED_BYTES
      ? streamOrDecode(decoder, new Blob([bytes as Uint8Array<ArrayBuffer>]))
      : decoder.decodeAudioData(bytes.slice().buffer));
  } catch {
    console.warn('warning: this browser cannot decode one of the sounds');
    return undefined;
  }
}

export function releaseClip(clip: Clip): void {
  if (clip && 'url' in clip) {
    URL.revokeObjectURL(clip.url);
  }
}
