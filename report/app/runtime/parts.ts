// Loads the files that build.py packed into scripts.

export type PartName = "engine" | "reader" | "model" | "example";

/** The build fills it in: for each file of each part, the scripts that hold its pieces. */
declare const MANIFEST: Record<PartName, Record<string, string[]>>;

const HOME = (document.currentScript as HTMLScriptElement).src;

/** `onProgress` is told the share that has arrived, from 0 to 1. */
export function loadPart(part: PartName, onProgress = (_share: number) => {}): Promise<File[]> {
  const files = Object.entries(MANIFEST[part]);
  const total = files.flatMap(([, scripts]) => scripts).length;
  let [arrived, hasFailed] = [0, false];
  const counted = async (script: string) => {
    const piece = await loadPiece(script).catch((error) => {
      hasFailed = true;
      throw error;
    });
    if (!hasFailed) onProgress(++arrived / total);
    return piece;
  };
  onProgress(0);
  return Promise.all(
    files.map(async ([name, scripts]) => {
      const packed = new Blob(await Promise.all(scripts.map(counted)));
      const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
      return new File([await new Response(unpacked).arrayBuffer()], name);
    }),
  );
}

async function loadPiece(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const script: HTMLScriptElement & { piece?: string } = document.createElement("script");
  await new Promise((settle) => {
    Object.assign(script, { src: new URL(path, HOME).href, onload: settle, onerror: settle });
    document.head.append(script);
  });
  script.remove();
  if (!script.piece) throw new Error("a part of this page could not be loaded");
  const text = atob(script.piece);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
