# cmake -DCHECKOUT=DIR -DSTAGE=DIR -P licenses.cmake
#
# Adds the licence of everything that the installation in STAGE bundles, and an index, to share/doc/sleuth/licenses.
cmake_minimum_required(VERSION 3.28)
set(environment "${CHECKOUT}/.deps/env")
set(licenses "${STAGE}/share/doc/sleuth/licenses")
# These are built into the programs, so no file of the installation points to them.
set(built_in aoo-mozilla-en-dict-us cli11 fast_float icu libhwy nlohmann_json)

function(add_license name version license origin)
  if(NOT ARGN)
    message(FATAL_ERROR "Found no licence for ${name}. If conda's package cache was cleaned, remove .deps and run make again.")
  endif()
  file(COPY ${ARGN} DESTINATION "${licenses}/${name}" NO_SOURCE_PERMISSIONS)
  file(APPEND "${licenses}/README.md" "| ${name} | ${version} | ${license} | ${origin} |\n")
endfunction()

function(add_conda_package record)
  foreach(key name version license extracted_package_dir)
    string(JSON ${key} GET "${record}" ${key})
  endforeach()
  file(GLOB texts "${extracted_package_dir}/info/licenses/*")
  if(license MATCHES "GCC-exception") # GCC's libraries come with the exception alone; binutils has the GPL's text.
    file(GLOB texts "${environment}/share/licenses/gcc-libs/*.EXCEPTION"
      "${extracted_package_dir}/../binutils_impl_*/info/licenses/COPYING3")
  endif()
  add_license(${name} ${version} "${license}" conda-forge ${texts})
endfunction()

file(WRITE "${licenses}/README.md" [[
# Bundled software

sleuth's own licence is in the folder above. Each folder here holds that of a library or program in `lib/sleuth`, or of
something that is built into sleuth. The recipe of each conda-forge package names its source. The libraries in
`lib/sleuth/lib` are linked dynamically, and can be replaced.

| Name | Version | Licence | From |
|---|---|---|---|
]])

file(GLOB bundled RELATIVE "${STAGE}/lib/sleuth" "${STAGE}/lib/sleuth/bin/*" "${STAGE}/lib/sleuth/lib/*.so*")
set(unclaimed ${bundled})
file(GLOB records "${environment}/conda-meta/*.json")
foreach(path IN LISTS records)
  file(READ "${path}" record)
  string(JSON name GET "${record}" name)
  set(owned "")
  foreach(file IN LISTS bundled)
    string(FIND "${record}" "\"${file}\"" place)
    if(place GREATER -1)
      list(APPEND owned "${file}")
    endif()
  endforeach()
  if(owned OR name IN_LIST built_in)
    add_conda_package("${record}")
    list(REMOVE_ITEM unclaimed ${owned})
  endif()
endforeach()

add_license(duckdb 1.5 MIT "its makers" "${CHECKOUT}/.deps/duckdb/LICENSE")
list(FILTER unclaimed EXCLUDE REGEX "^lib/libduckdb")
if(unclaimed)
  message(FATAL_ERROR "These came from outside ${environment}, so their licences are unknown: ${unclaimed}")
endif()

file(GLOB manifests "${CHECKOUT}/web/node_modules/*/package.json" "${CHECKOUT}/web/node_modules/@*/*/package.json")
list(FILTER manifests EXCLUDE REGEX "/node_modules/@?esbuild/")
foreach(path IN LISTS manifests)
  file(READ "${path}" manifest)
  foreach(key name version license)
    string(JSON ${key} GET "${manifest}" ${key})
  endforeach()
  cmake_path(GET path PARENT_PATH folder)
  file(GLOB texts "${folder}/LICEN[CS]E*")
  add_license(${name} ${version} "${license}" npm ${texts})
endforeach()
