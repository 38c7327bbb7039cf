sleuth_module(plan USES card reply PROGRAMS words/countries)

foreach(name abbreviations adjectives aliases cues opposites places synonyms units)
  sleuth_embed(sleuth_plan plan_${name} words/data/${name}.txt)
endforeach()

find_package(ICU REQUIRED COMPONENTS uc)
add_executable(list_countries words/countries/main.cpp words/tokens.cpp)
target_include_directories(list_countries PRIVATE "${PROJECT_BINARY_DIR}/include/sleuth/plan")
target_link_libraries(list_countries PRIVATE sleuth_card ICU::uc)
set(countries "${CMAKE_CURRENT_BINARY_DIR}/countries.txt")
add_custom_command(OUTPUT "${countries}" COMMAND list_countries "${countries}" DEPENDS list_countries)
sleuth_embed(sleuth_plan plan_countries "${countries}")
