cmake_minimum_required(VERSION 3.25)
project(topple VERSION 0.1.0 LANGUAGES C CXX)

set(TOPPLE_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF or AUTO")
option(TOPPLE_WERROR "Treat warnings as errors" OFF)
option(TOPPLE_CHECKED "Keep assertions and check indices, whatever the build type" OFF)
set(TOPPLE_SANITIZE "" CACHE STRING "The compiler's sanitizers for host code, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

# The same bits everywhere: no fused operation that the source does not spell out, and hardware for those that it does.
add_library(topple_options INTERFACE)
target_include_directories(topple_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(topple_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-march=x86-64-v3;-mtune=generic;-ffp-contract=off;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${TOPPLE_WERROR}>>:-Werror>")
# conda-forge's flags include -fPIC, which alone stops calls within a file from being inlined.
target_compile_options(topple_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>")
if(TOPPLE_CHECKED)
  target_compile_options(topple_options INTERFACE -UNDEBUG "$<$<COMPILE_LANGUAGE:CXX>:-D_GLIBCXX_ASSERTIONS>")
endif()
if(TOPPLE_SANITIZE)
  target_compile_options(topple_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${TOPPLE_SANITIZE};-fno-sanitize-recover=all;-fno-omit-frame-pointer>")
  target_link_options(topple_options INTERFACE -fsanitize=${TOPPLE_SANITIZE})
endif()

include(cuda/find_cuda.cmake)

add_subdirectory(engine)
add_subdirectory(cuda)
add_subdirectory(app)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
