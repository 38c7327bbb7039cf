sleuth_module(serve USES base card ask render)

set(web "${PROJECT_SOURCE_DIR}/web")
set(page "${CMAKE_CURRENT_BINARY_DIR}/page")
find_program(npm npm REQUIRED)
add_custom_command(OUTPUT "${page}/packages.made"
  COMMAND "${npm}" install --prefix "${web}" --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel=error
  COMMAND "${CMAKE_COMMAND}" -E touch "${page}/packages.made"
  DEPENDS "${web}/package.json"
  COMMENT "Installing the page's packages")

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${web}/src/*")
add_custom_command(OUTPUT "${page}/page.js" "${page}/page.css" "${page}/page.woff2"
  COMMAND "${web}/node_modules/.bin/esbuild" page=src/main.tsx --bundle --minify --format=esm --target=es2023
    --loader:.woff2=file --asset-names=page "--outdir=${page}" --log-level=warning
  WORKING_DIRECTORY "${web}"
  DEPENDS "${page}/packages.made" "${web}/tsconfig.json" ${page_sources}
  COMMENT "Bundling the page")

sleuth_embed(sleuth_serve page_html "${web}/index.html")
sleuth_embed(sleuth_serve page_icon "${web}/icon.svg")
sleuth_embed(sleuth_serve page_script "${page}/page.js")
sleuth_embed(sleuth_serve page_style "${page}/page.css")
sleuth_embed(sleuth_serve page_font "${page}/page.woff2")
foreach(name sales customers expenses subscriptions)
  sleuth_embed(sleuth_serve sample_${name} "${PROJECT_SOURCE_DIR}/examples/${name}.csv")
endforeach()
