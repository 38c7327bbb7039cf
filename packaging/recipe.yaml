# The conda package holds the same files as the archive, libraries included. So it installs from a file, where conda
# solves no dependencies, and it pins nothing in the environment that it joins. `make conda` builds it.
package:
  name: sleuth
  version: ${{ env.get("SLEUTH_VERSION") }}

build:
  string: "0"
  script: cp -a "${{ env.get("SLEUTH_STAGE") }}/." "$PREFIX"
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.34

about:
  summary: Ask questions of CSV, Excel, JSON and Parquet files in plain English
  license: MIT
