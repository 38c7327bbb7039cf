# Both packages are made from one staged installation, to which the bundled software's licences are added.
set(packages "${PROJECT_BINARY_DIR}/packages")
set(name "sleuth-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(stage "${CMAKE_CURRENT_BINARY_DIR}/${name}")

add_custom_target(stage VERBATIM COMMENT "Staging ${name}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${stage}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${packages}"
  COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "${stage}"
  COMMAND "${CMAKE_COMMAND}" "-DCHECKOUT=${PROJECT_SOURCE_DIR}" "-DSTAGE=${stage}" -P "${CMAKE_CURRENT_SOURCE_DIR}/licenses.cmake")
add_dependencies(stage sleuth sleuth-reference)

add_custom_target(archive VERBATIM COMMENT "Packing ${packages}/${name}.tar.gz"
  COMMAND tar --create --gzip --owner=0 --group=0 --numeric-owner --sort=name "--file=${packages}/${name}.tar.gz" "${name}")
add_dependencies(archive stage)

add_custom_target(conda VERBATIM COMMENT "Packing a conda package into ${packages}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf channel
  COMMAND "${CMAKE_COMMAND}" -E env "SLEUTH_VERSION=${PROJECT_VERSION}" "SLEUTH_STAGE=${stage}"
    rattler-build build --recipe "${CMAKE_CURRENT_SOURCE_DIR}/recipe.yaml" --output-dir channel
    --channel conda-forge --package-format conda:9 --no-include-recipe --test skip --log-style plain -qq
  COMMAND find channel -name *.conda -exec install --mode=644 "--target-directory=${packages}" {} +)
add_dependencies(conda stage)
