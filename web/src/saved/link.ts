// Links. `#game=NAME` names a game of the gallery. `#v=1&rules=DATA` carries an Enquiry: JSON, in
// zlib's format, in base64url. zlib's checksum shows up a link that a chat has cut or mangled.
import { deflate, Inflate } from "pako";
import * as v from "valibot";
import { galleryGame, stem } from "../games";
import type { Word } from "../words";
import { Enquiry, type Game, VERSION } from "./formats";

const MOST_BYTES = 1 << 18;

export const fromBase64 = (text: string): Uint8Array => {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
};

export const enquiryAbout = (game: Game): Enquiry => ({
  game,
  question: "odds",
  options: {},
  rivals: [],
});

/** Undefined if it is too large to be opened again. */
export function linkTo(enquiry: Enquiry): string | undefined {
  const address = location.href.replace(/#.*/, "");
  const json = JSON.stringify(v.parse(Enquiry, enquiry));
  // The short form makes a QR code that any camera can read.
  const named = `#game=${encodeURIComponent(stem(enquiry.game.name))}`;
  if (JSON.stringify(readLink(named)) === json) return address + named;
  const bytes = new TextEncoder().encode(json);
  if (bytes.length > MOST_BYTES) return undefined;
  const letters = Array.from(deflate(bytes, { level: 9 }), (byte) => String.fromCharCode(byte));
  const data = btoa(letters.join("")).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  return `${address}#v=${VERSION}&rules=${data}`;
}

function unpack(data: string): Enquiry {
  const inflater = new Inflate();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let json = "";
  let size = 0;
  inflater.onData = (piece) => {
    size += piece.byteLength;
    if (size > MOST_BYTES) throw new RangeError();
    json += decoder.decode(piece, { stream: true });
  };
  let isWhole = false as boolean;
  inflater.onEnd = (status) => (isWhole = status === 0);
  inflater.push(fromBase64(data.replace(/-/g, "+").replace(/_/g, "/")));
  return v.parse(Enquiry, isWhole ? JSON.parse(json) : undefined);
}

/** What the fragment asks for, or what is wrong with it; undefined if it is not a link of ours. */
export function readLink(fragment: string): Enquiry | Word | undefined {
  const fields = new URLSearchParams(fragment.slice(1));
  const name = fields.get("game");
  if (name !== null) {
    const game = galleryGame(name);
    return game ? enquiryAbout(game) : "linkUnknownGame";
  }
  if (!fields.has("v") && !fields.has("rules")) return undefined;
  if (Number(fields.get("v")) > VERSION) return "linkTooNew";
  try {
    return unpack(fields.get("rules") ?? "");
  } catch (error) {
    return error instanceof RangeError ? "linkTooLarge" : "linkBroken";
  }
}
