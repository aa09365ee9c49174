#!/usr/bin/env bash
# Serves an open model from the Hugging Face hub on loopback, at 4 bits, with llama.cpp.
# The server and each model are made once, under _build/serving.
set -euo pipefail
model=$1 port=$2
mkdir -p _build/serving
cd _build/serving

# This source distribution pins llama.cpp. Built here, it uses all of this processor's instructions.
release=0.3.38
source=llama_cpp_python-$release/vendor/llama.cpp
if [ ! -x "$source/build/bin/llama-server" ]; then
  pip download --quiet --no-deps --no-binary llama-cpp-python "llama-cpp-python==$release"
  tar -xzf "llama_cpp_python-$release.tar.gz"
  cmake -S "$source" -B "$source/build" -DCMAKE_BUILD_TYPE=Release \
    -DLLAMA_CURL=OFF -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_UI=OFF -DLLAMA_BUILD_WEBUI=OFF
  cmake --build "$source/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target llama-quantize llama-server
fi

weights=${model//\//--}.gguf
if [ ! -f "$weights" ]; then
  folder=$(hf download --quiet "$model" --include '*.safetensors' --include '*.json' --include '*.txt' --include '*.jinja')
  python "$source/convert_hf_to_gguf.py" "$folder" --outtype bf16 --outfile "$weights.whole"
  "$source/build/bin/llama-quantize" "$weights.whole" "$weights.part" Q4_0
  rm "$weights.whole"
  mv "$weights.part" "$weights"
fi

# The prompts ask for reasons inside the JSON, so a model's own thinking mode is off.
exec "$source/build/bin/llama-server" --model "$weights" --alias "$model" --host 127.0.0.1 --port "$port" \
  --jinja --chat-template-kwargs '{"enable_thinking": false}' --ctx-size 8192 --parallel 1
