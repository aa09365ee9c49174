# The local model server and the reader's training. Kept apart so that torch stays out of CI.
name: roommap-model
channels:
  - conda-forge
dependencies:
  - python=3.13
  - cmake
  - pytorch-cpu=2.14.1
  - pip
  - pip:
      - ipykernel==7.4.0
      - matplotlib==3.11.2
      - onnx==1.24.0
      - onnxruntime==1.32.0
      - papermill==2.7.0
      - scikit-learn==1.10.0
      - sentencepiece==0.2.1
      - transformers==5.27.1
      - -e .
