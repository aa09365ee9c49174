// The notes reader's model and tokenizer. engine/reader.py puts them where the package looks.

import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { named } from "./files.ts";

export type Inference = Awaited<ReturnType<typeof openInference>>;

export async function openInference(files: File[]) {
  env.wasm.wasmBinary = await named(files, "ort-wasm-simd-threaded.wasm").arrayBuffer();
  env.wasm.numThreads = 1; // Threads need headers that a static host may not send.
  const sessions = new Map<string, InferenceSession>();
  for (const file of files.filter(({ name }) => name.endsWith(".onnx"))) {
    sessions.set(file.name, await InferenceSession.create(await file.arrayBuffer()));
  }
  return {
    stages: [...sessions.keys()],

    tokenizer(json: string) {
      const tokenizer = new Tokenizer(JSON.parse(json), {});
      return (word: string): number[] => tokenizer.encode(word).ids;
    },

    async infer(stage: string, values: Float32Array | BigInt64Array, dims: number[]) {
      const session = sessions.get(stage) as InferenceSession;
      const type = values instanceof Float32Array ? "float32" : "int64";
      const outputs = await session.run({ given: new Tensor(type, values, dims) });
      return session.outputNames.map((name) => outputs[name]);
    },
  };
}
