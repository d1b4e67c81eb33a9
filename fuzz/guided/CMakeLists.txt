# The libFuzzer targets, under AddressSanitizer and UBSan. fuzz/run.mjs builds and runs them; they need Clang.
cmake_minimum_required(VERSION 3.16)
project(longhand-fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(root ${PROJECT_SOURCE_DIR}/../..)
set(native ${root}/native)
include_directories(${native})

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer -Wall -Wextra)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})

file(GLOB_RECURSE text CONFIGURE_DEPENDS ${native}/text/*.cc)
file(GLOB_RECURSE decoding CONFIGURE_DEPENDS ${native}/*.cc)
list(FILTER decoding EXCLUDE REGEX "/native/(binding|embeddings|text|train|lm/runs)/")
list(FILTER decoding EXCLUDE REGEX "/(batch-decoder|gradients|trainer)\\.cc$")
add_library(text STATIC ${text})
add_library(decoding STATIC ${decoding})
target_link_libraries(decoding text)
# Tracing comparisons would make every target several times as slow. Dictionaries stand in for it.
foreach(library text decoding)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endforeach()

foreach(target tokenizer decoder loader)
  add_executable(${target} ${target}.cc)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(tokenizer text)
target_link_libraries(decoder decoding)
target_link_libraries(loader decoding)

# The ARPA reader is TypeScript. This is the part of the addon that takes what it reads, with libFuzzer.
file(GLOB_RECURSE lm CONFIGURE_DEPENDS ${native}/lm/*.cc)
list(FILTER lm EXCLUDE REGEX "/network/")
add_library(arpa MODULE binding.cc ${lm} ${native}/binding/napi/lm.cc ${native}/binding/napi/module.cc)
set_target_properties(arpa PROPERTIES PREFIX "" SUFFIX ".node")
target_include_directories(arpa SYSTEM PRIVATE ${root}/node_modules/node-addon-api
                                               ${root}/node_modules/node-api-headers/include)
target_compile_definitions(arpa PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS)
execute_process(
  COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
  OUTPUT_VARIABLE libfuzzer
  OUTPUT_STRIP_TRAILING_WHITESPACE)
target_link_libraries(arpa ${libfuzzer})
target_link_options(arpa PRIVATE -shared-libasan)
