cmake_minimum_required(VERSION 3.18)
project(gomokud VERSION 0.1.0 LANGUAGES C)

option(GOMOKUD_WERROR "Treat compiler warnings as errors" OFF)
option(GOMOKUD_FUZZ "Build the fuzz targets, with ASan and UBSan; needs clang" OFF)
set(GOMOKUD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
# Assertions guard results, so they stay on in every build.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
if(GOMOKUD_FUZZ)
  set(GOMOKUD_SANITIZE address,undefined)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(GOMOKUD_SANITIZE)
  add_compile_options(-fsanitize=${GOMOKUD_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GOMOKUD_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libevent REQUIRED IMPORTED_TARGET libevent>=2.1)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.35)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

include(contrib/cmake/layers.cmake)

# The layers, from the bottom up. Each sees only the headers of those that it names.
add_layer(arbiter USES m)
add_layer(daemon/base USES arbiter PkgConfig::libevent PkgConfig::sodium PkgConfig::utf8proc
                           Threads::Threads)
add_layer(schema)
add_layer(config USES base PkgConfig::inih)
add_layer(daemon/player USES base)
add_layer(daemon/store USES player config schema PkgConfig::sqlite)
add_layer(daemon/engine USES player config)
add_layer(daemon/report USES store PkgConfig::jansson)
add_layer(daemon/play USES engine store)
add_layer(daemon/cli USES play report)

file(GLOB migrations CONFIGURE_DEPENDS schema/*.sql)
embed_files(schema schema_migrations schema ${migrations})
target_compile_definitions(cli PRIVATE GOMOKUD_VERSION="${PROJECT_VERSION}")

add_program(gomokud SOURCES daemon/main.c USES cli)
file(GLOB sparring_sources CONFIGURE_DEPENDS contrib/sparring/*.c)
add_program(pbrain-sparring SOURCES ${sparring_sources} USES arbiter)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
