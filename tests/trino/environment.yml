# A real Trino for `make test-trino`, which creates this environment in .deps/trino.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - trino-server=434
  - openjdk=17
