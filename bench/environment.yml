# The peers that `make bench` times beside roommap.
name: roommap-bench
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - datacompy==1.1.0
      - inspect-ai==0.3.298
      - openai==3.76.1
      - pandas==3.0.6
