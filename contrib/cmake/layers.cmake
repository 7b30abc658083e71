# How a folder becomes a target.

function(use_strict_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wvla
                         -Wstrict-prototypes -Wmissing-prototypes
                         $<$<BOOL:${GOMOKUD_WERROR}>:-Werror>)
endfunction()

# add_layer(FOLDER USES target...) makes a library of the folder's C files, named after the folder.
# Its headers are reached through a directory that holds a link to this folder and nothing else,
# so including a layer that USES does not lead to fails to build.
function(add_layer folder)
  cmake_parse_arguments(layer "" "" "USES" ${ARGN})
  get_filename_component(name ${folder} NAME)
  set(window ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${window})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${window}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.h)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${name} PUBLIC ${window})
  target_link_libraries(${name} PUBLIC ${layer_USES})
  use_strict_warnings(${name})
endfunction()

function(add_program name)
  cmake_parse_arguments(program "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${program_SOURCES})
  target_link_libraries(${name} PRIVATE ${program_USES})
  use_strict_warnings(${name})
endfunction()

# embed_files(TARGET SYMBOL ROOT FILE...) compiles the files into TARGET as an array of
# EmbeddedFile (arbiter/support/embedded.h) called SYMBOL, each named by its path below ROOT.
function(embed_files target symbol root)
  set(output ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/contrib/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DSYMBOL=${symbol}
            -DROOT=${PROJECT_SOURCE_DIR}/${root} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_link_libraries(${target} PUBLIC arbiter)
endfunction()
