#!/bin/sh
# usage: environment.sh PREFIX FILE. Makes the conda environment that FILE pins, with whichever tool is there.
set -eu
prefix=$1
file=$2

echo "Fetching what $file names into $prefix"
if command -v micromamba >/dev/null; then
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --file "$file"
elif tool=$(command -v mamba || command -v conda); then
  rm -rf "$prefix"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$prefix" --file "$file"
else
  echo 'sleuth builds with micromamba, mamba or conda; get the first with: "${SHELL}" <(curl -L micro.mamba.pm/install.sh)' >&2
  exit 1
fi
