# Installs the build, moves what was installed, and builds and runs the project in this directory against that. All
# of it happens outside the checkout, in a path with a space.
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE work OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(prefix "${work}/moved prefix")

function(run_step)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    file(REMOVE_RECURSE ${work})
    message(FATAL_ERROR "This failed: ${ARGN}")
  endif()
endfunction()

# Naming the one component spares the manifest of a real installation, which may belong to root.
run_step(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix --component Unspecified)
file(RENAME ${work}/prefix ${prefix})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/ DESTINATION ${work}/source)
run_step(${CMAKE_COMMAND} -S ${work}/source -B ${work}/build -G ${GENERATOR} -D CMAKE_CXX_COMPILER=${COMPILER}
     -D CMAKE_PREFIX_PATH=${prefix} -D DOCUMENTS=${SOURCE})
run_step(${CMAKE_COMMAND} --build ${work}/build)
run_step(${CMAKE_CTEST_COMMAND} --test-dir ${work}/build --output-on-failure --no-tests=error)

# The C example, in a project without C++.
run_step(${CMAKE_COMMAND} -S ${SOURCE}/examples/c_api -B ${work}/c -G ${GENERATOR} -D CMAKE_PREFIX_PATH=${prefix}
         -D "CMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic -Wstrict-prototypes -Werror" -D CMAKE_NO_SYSTEM_FROM_IMPORTED=ON)
run_step(${CMAKE_COMMAND} --build ${work}/c)
run_step(${work}/c/run_model ${work}/source/model.onnx)
file(REMOVE_RECURSE ${work})
