// Lets the page and the worker call each other's functions.

/** What the worker offers the page. */
export interface WorkerSide {
  start(engine: File[]): Promise<void>;
  call(name: string, given: string, folders: Folders): Promise<{ text: string; made: File[] }>;
}

/** What the page offers the worker, which has no network of its own. */
export interface PageSide {
  load(part: "reader" | "model"): Promise<File[]>;
  say(progress: string): Promise<void>;
  post(request: string): Promise<{ status: number; text: string }>;
}

export type Folders = Partial<Record<"exports" | "previous" | "outputs", File[]>>;

type Message =
  | { id: number; name: string; given: unknown[] }
  | { id: number; value: unknown }
  | { id: number; error: string };

type Port = Pick<Worker, "postMessage" | "addEventListener">;

/** Serves `own` over the port, and returns the other side's functions. */
export function connect<Own extends object, Other extends object>(port: Port, own: Own): Other {
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  let calls = 0;

  port.addEventListener("message", async ({ data }: MessageEvent<Message>) => {
    if ("name" in data) {
      try {
        const value = await Reflect.apply(
          own[data.name as keyof Own] as () => void,
          own,
          data.given,
        );
        port.postMessage({ id: data.id, value });
      } catch (error) {
        port.postMessage({ id: data.id, error: messageOf(error) });
      }
      return;
    }
    if ("error" in data) waiting.get(data.id)?.reject(new Error(data.error));
    else waiting.get(data.id)?.resolve(data.value);
    waiting.delete(data.id);
  });

  const send = (name: string | symbol, given: unknown[]) => {
    const [id, answer] = [calls++, Promise.withResolvers()];
    waiting.set(id, answer);
    port.postMessage({ id, name, given });
    return answer.promise;
  };
  return new Proxy({} as Other, {
    // Without a `then`, `await` does not mistake the other side for a promise.
    get: (_, name) => (name === "then" ? undefined : (...given: unknown[]) => send(name, given)),
  });
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
