# `build/manual PAGE` prints a page that is made from the programs' own tables.
add_program(manual SOURCES main.c page.c USES cli)
set_target_properties(manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(manual PRIVATE GOMOKUD_VERSION="${PROJECT_VERSION}")

string(TIMESTAMP today %Y-%m-%d UTC)
set(man_pages gomokud.1 gomokud.ini.5 pbrain-sparring.1)
foreach(page IN LISTS man_pages)
  add_custom_command(OUTPUT ${page} COMMAND manual ${page} ${today} > ${page} DEPENDS manual)
endforeach()
add_custom_target(man-pages ALL DEPENDS ${man_pages})
