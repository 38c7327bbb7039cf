# What sleuth is built from. `make` creates this environment in .deps/env.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
  - gxx=15.2.0 # Its standard library.
  - cmake=4.4.3
  - ninja=1.13.2
  - pkg-config
  - icu=78.3 # Country names, taken at build time.
  - nodejs=22
  - uv=0.12.21 # Finds DuckDB's source package, for its headers.
  - python=3.13 # uv needs one.
  - rattler-build=0.63.0 # Builds the conda package.
  - ollama=0.24.0=cpu*
  # Libraries
  - aoo-mozilla-en-dict-us=2024.03.01 # Tells a word from a misspelling.
  - cli11=2.6.2
  - fast_float=8.1.0
  - libcurl=8.22.0
  - libedit=3.1.20250104
  - libhwy=1.3.0
  - libseccomp=2.6.0
  - libutf8proc=2.11.3
  - nlohmann_json=3.12.0
  - simdjson=4.6.4
  - simdutf=8.2.0
  - uchardet=0.0.8
  - zlib-ng=2.3.3
  - zstd=1.5.7
  # Tests
  - cpp-httplib=0.43.2
  - gtest=1.17.0
  - rapidcheck=2023.4.13
