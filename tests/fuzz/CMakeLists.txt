# Each fuzz_NAME.c is a libFuzzer program, fuzz-NAME; the other C files are their helpers. Without
# GOMOKUD_FUZZ they are only compiled, so that a change which breaks one is noticed at once.
file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
file(GLOB helpers CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/contrib/sparring/*.c)
list(FILTER helpers EXCLUDE REGEX "/(fuzz_[^/]*|main\\.c)$")

add_library(fuzz-helpers STATIC EXCLUDE_FROM_ALL ${helpers})
target_include_directories(fuzz-helpers PUBLIC ${PROJECT_SOURCE_DIR}/contrib)
target_link_libraries(fuzz-helpers PUBLIC cli)

if(NOT GOMOKUD_FUZZ)
  add_library(fuzz-objects OBJECT EXCLUDE_FROM_ALL ${targets})
  target_link_libraries(fuzz-objects PRIVATE fuzz-helpers)
  use_strict_warnings(fuzz-objects)
  add_dependencies(tests fuzz-objects)
  return()
endif()

add_custom_target(fuzz)
foreach(source IN LISTS targets)
  string(REGEX REPLACE ".*/fuzz_(.*)\\.c$" "fuzz-\\1" program ${source})
  add_executable(${program} EXCLUDE_FROM_ALL ${source} fuzz.c)
  target_link_libraries(${program} PRIVATE fuzz-helpers)
  target_link_options(${program} PRIVATE -fsanitize=fuzzer
                      LINKER:--wrap=file_read_text,--wrap=file_read_bytes)
  add_dependencies(fuzz ${program})
endforeach()
