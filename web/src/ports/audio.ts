import type { AudioClipHandle } from '../generated/port-types.js';
import { AudioMethods } from '../generated/ports.js';
import { useFile } from './files.js';

/** Clips, and the voices that play them. A game with no container is silent. */
export class GameAudio extends AudioMethods {
  /** Makes a clip of a sound file. */
  loadClip(source: string | URL): Promise<AudioClipHandle> {
    return useFile(this.marshal, source, false, (bytes) => this.createClip(bytes));
  }
}
