# The programs that `make bench` times sleuth against. It creates this environment in .deps/peers.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - pip
  - qsv=14.0.0
  - pip:
      - duckdb-cli==2.0.1
      - polars==2.2.0
      - python-calamine==0.12.0
      - xlsxwriter==3.3.8 # Writes the workbook.
