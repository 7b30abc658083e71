# tests/AREA/test_NAME.c is a cmocka program and tests/e2e/test_NAME.py a unittest module; both are
# known to ctest as AREA.NAME. A large area sorts them into folders, which change no name.
# Other C files in an area are helpers for that area's programs.
pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
find_package(Python3 COMPONENTS Interpreter)
if(NOT cmocka_FOUND OR NOT Python3_FOUND)
  message(STATUS "The tests need cmocka and Python 3; contrib/test installs them")
  return()
endif()

# `cmake --build build` makes the programs alone; `--target tests` adds these.
add_custom_target(tests DEPENDS gomokud pbrain-sparring)
add_dependencies(tests bench man-pages)

# The tests expect English, also on a Vietnamese desktop.
set(environment GOMOKUD_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e
                LC_ALL=C.UTF-8)

function(register_test source)
  string(REGEX MATCH "^[^/]+" area ${source})
  get_filename_component(stem ${source} NAME_WE)
  string(REGEX REPLACE "^test_" "${area}." name ${stem})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${area} TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "${environment}")
endfunction()

function(add_unit_test source)
  string(REGEX MATCH "^[^/]+" area ${source})
  string(REGEX REPLACE "/(.*/)?test_(.*)\\.c$" "-\\2" program ${source})
  file(GLOB_RECURSE helpers CONFIGURE_DEPENDS ${area}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  if(helpers AND NOT TARGET ${area}-helpers)
    add_library(${area}-helpers STATIC EXCLUDE_FROM_ALL ${helpers})
    target_link_libraries(${area}-helpers PUBLIC cli PkgConfig::cmocka)
    target_include_directories(${area}-helpers PUBLIC . ${area})
  endif()
  add_executable(${program} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${program} PRIVATE .)
  target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:${area}-helpers> cli
                                           PkgConfig::cmocka)
  add_dependencies(tests ${program})
  register_test(${source} ${program})
endfunction()

file(GLOB unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */test_*.c */*/test_*.c)
foreach(source IN LISTS unit_tests)
  add_unit_test(${source})
endforeach()

# The simulation of commands watches each edit as the writer makes it, and keeps the log to itself.
target_link_options(play-commands PRIVATE
  LINKER:--wrap=tournament_apply,--wrap=log_sentence,--wrap=log_code
  LINKER:--wrap=store_begin,--wrap=store_commit)

# The scripts need only the standard library. A version manager's wrapper and the machine's own
# packages (-S) would add a tenth of a second to each.
execute_process(COMMAND ${Python3_EXECUTABLE} -c "import sys; print(sys.executable, end='')"
                OUTPUT_VARIABLE python)
file(GLOB script_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */test_*.py */*/test_*.py)
foreach(source IN LISTS script_tests)
  register_test(${source} ${python} -B -S ${CMAKE_CURRENT_SOURCE_DIR}/${source})
endforeach()

# The longest tests start first. Builds in the sandbox run at idle priority, so the tests that make
# any run alone, or last, where no busy test starves them for long.
set_tests_properties(e2e.shards e2e.quirks e2e.run play.commands heavy.bench heavy.write_faults
                     heavy.strength PROPERTIES COST 100)
set_tests_properties(e2e.submissions e2e.ladder e2e.guides engine.sandbox_command
                     PROPERTIES COST -1)
# contrib/test leaves these out, to stay under two minutes. CI runs them, under ASan too.
set_property(TEST play.commands e2e.shards e2e.file_forms e2e.input_limits APPEND PROPERTY LABELS long)
set_tests_properties(heavy.course heavy.installed_guides PROPERTIES RUN_SERIAL ON)
set_tests_properties(heavy.write_faults PROPERTIES TIMEOUT 1500) # 1,400 runs, beside browsers

# tests/browser/test_NAME.mjs is a node:test module that drives a browser.
find_program(NODE node)
file(GLOB browser_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} browser/test_*.mjs)
if(NODE)
  foreach(source IN LISTS browser_tests)
    register_test(${source} ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    string(REGEX REPLACE "/test_(.*)\\.mjs$" ".\\1" name ${source})
    set_tests_properties(${name} PROPERTIES LABELS heavy)
  endforeach()
  set_tests_properties(browser.author PROPERTIES RUN_SERIAL ON)
  # It holds the pages' renderer of sentences to the daemon's, and needs no browser.
  register_test(words/test_render.mjs ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/words/test_render.mjs)
  add_program(words-say SOURCES words/say.c USES words)
  set_target_properties(words-say PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(tests words-say)
endif()

add_subdirectory(fuzz)
