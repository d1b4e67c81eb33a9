# The developers' build, through cmake-js: the same sources as binding.gyp, with warnings as errors.
#   npx cmake-js compile --out build-cmake [--CDSANITIZE=ON]
cmake_minimum_required(VERSION 3.15)
project(longhand LANGUAGES CXX)

option(SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The glob only makes CMake ask for the list again when a file is added or removed.
file(GLOB_RECURSE watched CONFIGURE_DEPENDS native/*.cc)
execute_process(
  COMMAND node scripts/native-sources.mjs
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  OUTPUT_VARIABLE sources
  OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "\n" ";" sources "${sources}")

find_package(Threads REQUIRED)
add_library(longhand SHARED ${sources} ${CMAKE_JS_SRC})
set_target_properties(longhand PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(longhand PRIVATE native)
target_include_directories(longhand SYSTEM PRIVATE ${CMAKE_JS_INC})
target_compile_definitions(longhand PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS
                                            NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_compile_options(longhand PRIVATE -Wall -Wextra -Werror)
target_link_libraries(longhand PRIVATE Threads::Threads ${CMAKE_JS_LIB})

if(SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(longhand PRIVATE ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  # Catches an index that is past a vector's size but inside its capacity.
  target_compile_definitions(longhand PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(longhand PRIVATE ${sanitizers})
endif()
