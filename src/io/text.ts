/** Bytes into text, however an editor, a shell or a spreadsheet saved it. */
import { isUtf8 } from 'node:buffer';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  // A crash may have cut the last character in half.
  const end = bytes.findLastIndex((byte) => byte < 0x80 && byte > 0) + 1;
  return isUtf8(bytes.subarray(0, end)) ? 'utf-8' : 'windows-1252';
}

/** Decodes, piece by piece, a file that begins with `opening`. */
export function decoderFor(opening: Uint8Array): (piece: Uint8Array) => string {
  const decoder = new TextDecoder(encodingOf(opening));
  // Files joined end to end have byte-order marks in the middle too.
  return (piece) => decoder.decode(piece, { stream: true }).replaceAll('\ufeff', '');
}

/** The text of a file in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoderFor(bytes)(bytes);
}
