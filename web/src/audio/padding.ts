// Where a sound really ends. An encoder fills up its last packet, and a loop would have that filling
// as a gap. The demuxer leaves out what comes before the start, but not this.
import type { SoundFile } from './clip.js';

/** The most that a page of Ogg takes. */
const OGG_PAGE_SIZE = 65307;
const OGG = { flags: 5, granule: 6, serial: 14, headerSize: 27, lastPageFlag: 4 };
/** In Opus's first page: after the header, one length, and ten bytes of the packet. */
const OPUS_PRE_SKIP = OGG.headerSize + 1 + 10;

/** Enough for a frame's header, its side information, a Xing header and a LAME tag. */
const MP3_TAG_REACH = 192;
const LAME_PADDING = 22;
/** The frames by which every MP3 decoder is late, which the padding that a tag gives includes. */
const MP3_DECODER_DELAY = 529;

function part(file: SoundFile, start: number, end: number): { text: string; view: DataView } {
  const bytes = file.read(Math.max(start, 0), Math.min(end, file.size));
  return { text: new TextDecoder('latin1').decode(bytes), view: new DataView(bytes.buffer) };
}

/** How many frames an Ogg file has, by its last page. Undefined if that page is missing. */
export function oggFrameCount(file: SoundFile, isOpus: boolean): number | undefined {
  const first = part(file, 0, OPUS_PRE_SKIP + 2).view;
  const { text, view } = part(file, file.size - OGG_PAGE_SIZE, file.size);
  const last = text.lastIndexOf('OggS\0', text.length - OGG.headerSize);
  const endsStream =
    last >= 0 &&
    (view.getUint8(last + OGG.flags) & OGG.lastPageFlag) !== 0 &&
    view.getUint32(last + OGG.serial) === first.getUint32(OGG.serial);
  const skipped = isOpus ? first.getUint16(OPUS_PRE_SKIP, true) : 0;
  return endsStream ? Number(view.getBigInt64(last + OGG.granule, true)) - skipped : undefined;
}

/** How many frames an MP3 file decodes to after its end, by its LAME tag. 0 if it has none. */
export function mp3Padding(file: SoundFile): number {
  const { text, view } = part(file, 0, MP3_TAG_REACH);
  const tag = /(?<=(Xing|Info).*)(LAME|Lav[cf]).{20}/s.exec(text);
  const padding = tag ? view.getUint16(tag.index + LAME_PADDING) & 0xfff : 0;
  return Math.max(padding - MP3_DECODER_DELAY, 0);
}
